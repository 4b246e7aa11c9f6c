import {
  addReminder,
  readReminders,
  removeReminder,
  type ScopedReminder,
  type SoulPersona,
  selectScope,
  toLocalTime,
} from '@agentworkforce/soul';
import { maskData } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { printJson } from '../output.js';
import { findSoul } from '../soul/operands.js';
import { printTable } from '../table.js';

interface Flags {
  json?: boolean;
  global?: boolean;
}

export function define(command: Command): void {
  const addSubcommand = (usage: string, description: string): Command =>
    command.command(usage).description(description).option('--json', 'print JSON');

  addSubcommand('list <persona>', 'list pending reminders').action((selector: string, flags: Flags) => {
    const persona = findSoul(selector);
    printReminders(readReminders(persona), persona, flags);
  });
  addSubcommand('add <persona> <time> <text>', 'add a reminder, due at a time such as 2030-05-01T09:00')
    .option('--global', 'for a heartbeat in any repository')
    .action(async (selector: string, dueAt: string, text: string, flags: Flags) => {
      const persona = findSoul(selector);
      printReminders(
        [await addReminder(flags.global ? selectScope(persona, 'global') : persona, { dueAt, text })],
        persona,
        flags,
      );
    });
  addSubcommand('remove <persona> <id>', 'remove a reminder').action(
    async (selector: string, id: string, flags: Flags) => {
      const persona = findSoul(selector);
      printReminders([await removeReminder(persona, id)], persona, flags);
    },
  );
}

function printReminders(stored: ScopedReminder[], { rhythm }: SoulPersona, { json }: Flags): void {
  const reminders = maskData(stored);
  if (json) return void printJson({ reminders });
  const rows = reminders.map(({ id, dueAt, scope, text }) => [
    id,
    toLocalTime(new Date(dueAt), rhythm?.timezone).text,
    scope,
    text,
  ]);
  printTable(['ID', 'DUE', 'SCOPE', 'REMINDER'], rows);
}
