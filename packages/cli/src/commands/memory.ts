import {
  type MemoryEntry,
  type MemoryStore,
  rankMemories,
  readMemories,
  type SoulPersona,
  selectScope,
} from '@agentworkforce/soul';
import { maskData, WorkforceError } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { print, printJson, say } from '../output.js';
import { openMemories } from '../soul/memories.js';
import { findSoul, parsePositiveInteger } from '../soul/operands.js';
import { printTable } from '../table.js';

interface Flags {
  json?: boolean;
  global?: boolean;
  all?: boolean;
  limit?: number;
  type?: string;
  tags?: string[];
  importance?: number;
}

export function define(command: Command): void {
  const addSubcommand = (usage: string, description: string): Command =>
    command.command(usage).description(description).option('--json', 'print JSON');

  addMemoryOptions(
    addSubcommand('store <persona> <text>', 'store a memory for this repository, and print its id'),
  ).action(async (selector: string, content: string, { json, global, ...details }: Flags) => {
    printEntry(await (await openStore(selector, global)).store({ content, ...details }), json);
  });
  addSubcommand('search <persona> <words...>', 'find memories by words, in any order')
    .option('--limit <n>', 'maximum number of results', parsePositiveInteger, 10)
    .action(async (selector: string, words: string[], { json, limit = 10 }: Flags) => {
      const persona = findSoul(selector, 'memory');
      const { memories } = await (await openMemories(selector, persona)).search(words.join(' '), limit);
      printEntries(memories, persona, json);
    });
  addSubcommand('list <persona>', "list this repository's and the global memories, the important and recent ones first")
    .option('--limit <n>', 'maximum number of results', parsePositiveInteger)
    .action((selector: string, { json, limit }: Flags) => {
      const persona = findSoul(selector, 'memory');
      printEntries(rankMemories(readMemories(persona)).slice(0, limit), persona, json);
    });
  addMemoryOptions(addSubcommand('supersede <persona> <id> <text>', 'replace a memory that is no longer true')).action(
    async (selector: string, id: string, content: string, { json, global, ...details }: Flags) => {
      printEntry(await (await openStore(selector, global)).supersede({ id, content, ...details }), json);
    },
  );
  addSubcommand('forget <persona> <id>', 'delete a memory and its earlier versions permanently').action(
    async (selector: string, id: string, { json }: Flags) => {
      const result = await (await openStore(selector)).forget({ id });
      if (json) printJson(result);
      else print(`Forgot ${result.forgotten.join(', ')}`);
    },
  );
  addSubcommand('move <persona> [id...]', 'restrict global memories to this repository')
    .option('--global', "make this repository's memories global instead")
    .option('--all', 'move every memory')
    .action(moveMemories);
  addSubcommand('sync <persona>', 'sync local memories to Mem0 or Zep').action(
    async (selector: string, { json }: Flags) => {
      const { sent, removed } = await (await openStore(selector)).sync();
      if (json) printJson({ sent, removed });
      else print(`Sent ${sent}, removed ${removed}`);
    },
  );
}

function openStore(selector: string, isGlobal?: boolean): Promise<MemoryStore> {
  const persona = findSoul(selector, 'memory');
  return openMemories(selector, isGlobal ? selectScope(persona, 'global') : persona);
}

async function moveMemories(selector: string, ids: string[], { json, global, all = false }: Flags): Promise<void> {
  if (all === ids.length > 0) throw new WorkforceError('usage', 'expected either memory ids or --all');
  const persona = selectScope(findSoul(selector, 'memory'), global ? 'global' : 'repository');
  const store = await openMemories(selector, persona);
  const result = await store.move(all ? readMemories(persona).map(({ id }) => id) : ids);
  if (json) printJson(result);
  else print(`Moved ${result.moved.length} to ${global ? 'the global store' : persona.repository.path}`);
}

function addMemoryOptions(command: Command): Command {
  const toTags = (list: string): string[] => list.split(',').flatMap((tag) => tag.trim() || []);
  return command
    .option('--global', 'for every repository')
    .option('--type <type>', 'preference, personal_fact, interest_signal, emotional_moment, milestone or general')
    .option('--tags <tags>', 'comma-separated tags', toTags)
    .option('--importance <n>', 'from 0 to 1; the default is 0.5', Number);
}

function printEntry(memory: MemoryEntry, json: boolean | undefined): void {
  if (json) printJson(maskData(memory));
  else print(memory.id);
}

function printEntries(memories: MemoryEntry[], persona: SoulPersona, json: boolean | undefined): void {
  if (json) printJson({ memories: maskData(memories) });
  else if (memories.length === 0) {
    const globalStore =
      persona.projectScope && persona.scope !== 'global' ? "project personas' global store" : 'global store';
    say(`No memories found in the store of ${persona.repository.path} or in the ${globalStore}.`);
  } else {
    printTable(
      ['ID', 'DATE', 'SCOPE', 'AUTHOR', 'MEMORY'],
      memories.map(({ id, timestamp, scope = '', origin, content }) => [
        id,
        timestamp.slice(0, 10),
        scope,
        origin?.author ?? '-',
        maskData(content),
      ]),
    );
  }
}
