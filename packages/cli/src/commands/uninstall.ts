import { uninstallPack } from '@agentworkforce/packs';
import type { Command } from 'commander';
import { count, printJson, say } from '../output.js';
import { printLines } from '../packs/report.js';

export function define(command: Command): void {
  command
    .argument('<pack>', "the pack's name")
    .option('--force', 'also remove the files that you edited or that other personas need')
    .option('--user', 'uninstall from the user layer')
    .option('--json', 'print JSON')
    .action(async (name: string, { json, ...options }: { force?: boolean; user?: boolean; json?: boolean }) => {
      const result = await uninstallPack(name, options);
      if (json) return printJson(result);
      const { pack, removed, kept } = result;
      printLines([
        `Removed ${count(removed.length, 'file')} of ${pack}`,
        ...kept.map(({ file, reason }) => `  kept ${file}: ${reason}`),
      ]);
      if (kept.length > 0) say('Remove these too with --force.');
    });
}
