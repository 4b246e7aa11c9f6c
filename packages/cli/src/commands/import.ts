import { importPersonas } from '@agentworkforce/packs/formats/import';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { count, print, printable, printDiagnostics, printJson, say, shortPath } from '../output.js';

interface Flags {
  overwrite?: boolean;
  user?: boolean;
  state: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function define(command: Command, exit: Exit): void {
  command
    .argument('[path...]', "files, folders or zips; the default is the project's native agents")
    .option('--overwrite', 'replace personas and state that are in the way')
    .option('--user', 'import into your own layer, for every project')
    .option('--no-state', "leave a pack's state and memories behind")
    .option('--dry-run', 'say what would be imported, and write nothing')
    .option('--json', 'print JSON')
    .action(async (paths: string[], { json, ...options }: Flags) => {
      const result = await importPersonas(paths, options);
      const { imported, skipped, problems } = result;
      exit(problems.length > 0 ? 1 : 0);
      if (json) return printJson(result);
      for (const { id, format, from, notes } of imported) {
        const lines = [
          `${id}: ${format}, from ${shortPath(from)}`,
          ...notes.map(({ field, message }) => `  ${field}: ${message}`),
        ];
        print(printable(lines.join('\n')));
      }
      for (const { path, reason } of skipped) say(`Skipped ${shortPath(path)}: ${reason}`);
      printDiagnostics(problems);
      const verb = options.dryRun ? 'Would import' : 'Imported';
      print(printable(`${verb} ${count(imported.length, 'persona')} into ${shortPath(result.dir)}`));
      if (imported[0] && !options.dryRun) say(`Launch with: agentworkforce agent ${imported[0].id}`);
    });
}
