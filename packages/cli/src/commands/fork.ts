import { type ForkOptions, forkPersona } from '@agentworkforce/soul';
import type { Command } from 'commander';
import { print, printJson, shortPath } from '../output.js';

export function define(command: Command): void {
  command
    .argument('<persona>', 'the parent')
    .requiredOption('--as <id>', "the new persona's id")
    .option('--name <name>', "the new persona's name")
    .option('--bio <text>', "override the parent's bio")
    .option('--personality <traits>', "override the parent's personality")
    .option('--reason <text>', 'reason to record in the lineage')
    .option('--json', 'print JSON')
    .action(async (selector: string, { as, json, ...options }: ForkOptions & { as: string; json?: boolean }) => {
      const fork = await forkPersona(selector, as, options);
      if (json) return void printJson(fork);
      const { parentSlug, generation } = fork.lineage;
      const memories = fork.memoriesCopied ? ', with a copy of its memories' : '';
      print(`Forked ${parentSlug} as ${fork.id}, generation ${generation}${memories}: ${shortPath(fork.path)}`);
    });
}
