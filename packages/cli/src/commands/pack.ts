import { checkPack, initPack } from '@agentworkforce/packs';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { printJson, shortPath } from '../output.js';
import { printPackCheck } from '../packs/print-check.js';
import { printLines } from '../packs/report.js';

export function define(command: Command, exit: Exit): void {
  command
    .command('init [dir]')
    .description('initialize a pack in a directory')
    .option('--name <name>', 'the npm package name; the default is the directory name')
    .option('--json', 'print JSON')
    .action(async (dir: string | undefined, { name, json }: { name?: string; json?: boolean }) => {
      const result = await initPack(dir, { name });
      if (json) return printJson(result);
      const { pack, isNew, written } = result;
      const existingPackMessage = `${pack} is already a pack; ${written.length > 0 ? 'wrote' : 'nothing changed'}`;
      printLines([
        isNew ? `Initialized the pack ${pack}` : existingPackMessage,
        ...written.map((path) => `  ${shortPath(path)}`),
      ]);
    });
  command
    .command('check [dir]')
    .description('check that a pack loads, is complete and contains no secrets')
    .option('--json', 'print JSON')
    .action(async (dir: string | undefined, { json }: { json?: boolean }) => {
      const result = await checkPack(dir);
      if (json) printJson(result);
      else printPackCheck(result);
      exit(result.valid ? 0 : 1);
    });
}
