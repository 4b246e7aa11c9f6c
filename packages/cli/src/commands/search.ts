import { searchPersonasAndPacks } from '@agentworkforce/packs';
import { maskData } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import { printDiagnostics, printJson, say } from '../output.js';
import { printTable } from '../table.js';

export function define(command: Command): void {
  command
    .argument('<words...>', 'all of them must appear in a name, description, intent, tag or keyword')
    .option('--offline', 'do not search npm')
    .option('--json', 'print JSON')
    .action(async (words: string[], { offline, json }: { offline?: boolean; json?: boolean }) => {
      const { personas, packs, warnings } = maskData(await searchPersonasAndPacks(words, { offline }));
      printDiagnostics(warnings);
      if (json) return printJson({ personas, packs });
      const rows = [
        ...personas.map(({ id, source, installed, description }) => [
          id,
          installed ? source : `install ${source}`,
          description,
        ]),
        ...packs.map(({ name, version, description }) => [name, `npm ${version}`, description]),
      ];
      if (rows.length > 0) printTable(['NAME', 'FROM', 'DESCRIPTION'], rows);
      else say('No matches.');
    });
}
