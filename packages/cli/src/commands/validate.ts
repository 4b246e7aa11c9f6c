import { existsSync } from 'node:fs';
import { ruleFault } from '@agentworkforce/harness-kit';
import { type Catalog, loadCatalog, validateCatalog, validateFiles } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { count, print, printDiagnostics, printJson } from '../output.js';

export function define(command: Command, exit: Exit): void {
  command
    .argument(
      '[file...]',
      'files, folders or ids; the default is every layer, with the config and the routing profiles',
    )
    .option('--json', 'print JSON')
    .action((paths: string[], flags: { json?: boolean }) => {
      const catalog = loadCatalog();
      const { files, problems } = paths.length
        ? validateFiles(
            catalog,
            paths.flatMap((word) => filesNamed(word, catalog)),
            ruleFault,
          )
        : validateCatalog(catalog, ruleFault);
      const errors = problems.filter((problem) => problem.severity === 'error').length;
      if (flags.json) {
        printJson({ valid: errors === 0, files, problems });
      } else {
        printDiagnostics(problems);
        print(`${count(files.length, 'file')} checked: ${errors ? count(errors, 'problem') : 'all valid'}`);
      }
      exit(errors ? 1 : 0);
    });
}

/** A word that is no path stands for the files that have it as their id. */
function filesNamed(word: string, { layers }: Catalog): string[] {
  const entries = existsSync(word) ? [] : layers.filter((layer) => layer.dir).flatMap((layer) => layer.entries);
  const paths = entries.filter(({ ids }) => ids.includes(word)).map(({ path }) => path);
  return paths.length > 0 ? paths : [word];
}
