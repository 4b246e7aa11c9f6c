import { detectHarnesses } from '@agentworkforce/harness-kit';
import { detectGuard } from '@agentworkforce/sandbox';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { print, printJson } from '../output.js';
import { printTable } from '../table.js';

export function define(command: Command, exit: Exit): void {
  command
    .command('check', { isDefault: true })
    .description("show each harness's version and path, and the sandbox's guard; exits 1 when no harness runs")
    .option('--json', 'print JSON')
    .action(async (flags: { json?: boolean }) => {
      const [harnesses, guard] = await Promise.all([detectHarnesses(), detectGuard(process.env)]);
      exit(harnesses.some((harness) => harness.available) ? 0 : 1);
      if (flags.json) return printJson({ harnesses, guard });
      const rows = harnesses.map(({ harness, available, version, path, error }) => [
        harness,
        available ? 'ok' : path ? 'broken' : 'missing',
        version ?? '-',
        [path, error].filter(Boolean).join(': '),
      ]);
      printTable(['HARNESS', 'STATUS', 'VERSION', 'PATH'], rows);
      print(`\nGuard: ${guard}`);
    });
}
