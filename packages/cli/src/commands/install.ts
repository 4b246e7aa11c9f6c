import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type InstallResult, installPack } from '@agentworkforce/packs';
import type { Diagnostic } from '@agentworkforce/workload-router';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { count, printDiagnostics, printJson, shortPath } from '../output.js';
import { formatLoosenings } from '../packs/loosenings.js';
import { formatRevision, printLines } from '../packs/report.js';

interface Flags {
  persona?: string[];
  overwrite?: boolean;
  user?: boolean;
  json?: boolean;
}

export function define(command: Command, exit: Exit): void {
  command
    .argument('<pack>', 'core, souls, an npm package, ./directory, a tarball, a git URL or owner/repo')
    .argument('[id...]', 'the same as --persona')
    .option('--persona <id>', 'install only this persona and its parents (repeatable)', (id, all: string[] = []) => [
      ...all,
      id,
    ])
    .option('--overwrite', 'overwrite conflicting files')
    .option('--user', 'install in the user layer, for every project')
    .option('--json', 'print JSON')
    .action(async (pack: string, ids: string[], { persona = [], json, ...options }: Flags) => {
      if (/^[\w@]/.test(pack) && existsSync(join(pack, 'personas'))) {
        const message = `"${pack}" is not read as a path; to install from that directory, write ./${pack}`;
        printDiagnostics([{ severity: 'warning', message }]);
      }
      const personas = [...persona, ...ids];
      const compare = options.overwrite
        ? (await import('@agentworkforce/session/loosenings')).listLoosenings
        : undefined;
      const result = await installPack(pack, { ...options, compare, ...(personas.length > 0 && { personas }) });
      if (result.builtIn) {
        const { trustBuiltInPersonas: trustBuiltIn } = await import('../packs/trust-built-in.js');
        trustBuiltIn(result.installed.map(({ file }) => join(result.dir, file)));
      }
      if (json) printJson(result);
      else printInstallResult(result);
      exit(result.conflicts.length > 0 ? 1 : 0);
    });
}

function printInstallResult(result: InstallResult): void {
  const { pack, dir, installed, conflicts, loosenings, warnings } = result;
  const from = `${pack} ${formatRevision(result)}`.trim();
  const heading = `Installed ${count(installed.length, 'persona')} from ${from} in ${shortPath(dir)}`;
  printLines([heading, ...installed.map(({ id }) => `  ${id}`), ...formatLoosenings(loosenings)]);
  const skipped = conflicts.map(
    ({ id, file }, index): Diagnostic => ({
      severity: 'error',
      message: `conflict: ${id} is skipped, since ${shortPath(join(dir, file))} exists`,
      ...(index === conflicts.length - 1 && {
        hint: 'Replace with --overwrite, or merge a new version with "agentworkforce update".',
      }),
    }),
  );
  printDiagnostics([...warnings, ...skipped]);
}
