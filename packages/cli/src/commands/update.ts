import { join } from 'node:path';
import { type PackUpdate, updatePacks } from '@agentworkforce/packs';
import { listLoosenings } from '@agentworkforce/session/loosenings';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { count, printDiagnostics, printJson } from '../output.js';
import { formatLoosenings } from '../packs/loosenings.js';
import { formatRevision, printLines } from '../packs/report.js';

interface Flags {
  check?: boolean;
  to?: string;
  user?: boolean;
  json?: boolean;
}

export function define(command: Command, exit: Exit): void {
  command
    .argument('[pack...]', 'the default is every installed pack')
    .option('--check', 'list outdated packs without updating; exit 1 if there are any')
    .option('--to <source>', 'update one pack from this source, such as @acme/personas@2.0.0')
    .option('--user', 'update the packs in the user layer')
    .option('--json', 'print JSON')
    .action(async (names: string[], { json, ...options }: Flags) => {
      const result = await updatePacks(names, { ...options, compare: listLoosenings });
      const { dir, packs, problems } = result;
      const builtIn = packs.flatMap((pack) => (pack.builtIn && !options.check ? pack.files : []));
      const uneditedFiles = builtIn.filter(({ outcome }) => outcome === 'added' || outcome === 'updated');
      if (uneditedFiles.length > 0) {
        const { trustBuiltInPersonas: trustBuiltIn } = await import('../packs/trust-built-in.js');
        trustBuiltIn(uneditedFiles.map(({ file }) => join(dir, file)));
      }
      if (json) printJson(result);
      else if (packs.length + problems.length === 0)
        printLines([
          `No packs are installed${options.user ? ' in the user layer.' : ' here. For packs in the user layer, pass --user.'}`,
        ]);
      else printLines(packs.flatMap((pack) => formatPackUpdate(pack, options)));
      if (!json) printDiagnostics(problems);
      const needsAttention = ({ outdated, files, unresolved }: PackUpdate): boolean =>
        options.check ? outdated || unresolved.length > 0 : files.some(({ outcome }) => outcome === 'conflict');
      exit(problems.length > 0 || packs.some(needsAttention) ? 1 : 0);
    });
}

function formatPackUpdate(
  { pack, from, to, outdated, files, loosenings, unresolved }: PackUpdate,
  { check }: Flags,
): string[] {
  const [before, after] = [formatRevision(from), formatRevision(to)];
  const versions = before === after ? before : `${before} → ${after}`;
  const current = unresolved.length > 0 ? `has ${count(unresolved.length, 'unresolved conflict')}` : 'is up to date';
  const state = outdated ? (check ? 'is outdated' : 'is updated') : current;
  return [
    `${pack} ${state}${versions && `: ${versions}`}`,
    ...files.map(({ file, outcome, detail }) => `  ${outcome.padEnd(9)}${file}${detail ? ` (${detail})` : ''}`),
    ...formatLoosenings(loosenings),
    ...unresolved.map((copy) => `  left     ${copy} (merge it manually, then delete it)`),
  ];
}
