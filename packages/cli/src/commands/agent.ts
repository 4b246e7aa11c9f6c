import { launch, planLaunch } from '@agentworkforce/session';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { orActive, withHandoff } from '../launching/active.js';
import { attend } from '../launching/attend.js';
import { addLaunchFlags, type LaunchFlags, launchOptions, splitOperands } from '../launching/flags.js';
import { printPlan } from '../launching/print-plan.js';

export function define(command: Command, exit: Exit): void {
  addLaunchFlags(command)
    .usage('[options] [persona[@tier]] [prompt] [-- harness arguments]')
    .argument(
      '[persona]',
      'an id, an intent or ./an/agent/file, with @best, @best-value or @minimum; @ or none is the active one',
    )
    .argument('[prompt]', 'the opening message')
    .allowExcessArguments()
    .option('--json', 'with --dry-run, print the plan as JSON')
    .action(async () => {
      const flags = command.opts<LaunchFlags>();
      const {
        own: [written, prompt],
        harnessArgs,
      } = splitOperands(command, 2);
      if (flags.json && !flags.dryRun)
        command.error('error: --json needs --dry-run; for a result as JSON, use "run --json"');
      const { selector, preset } = await orActive(written);
      const options = { preset, ...launchOptions(flags), prompt, harnessArgs };
      if (flags.dryRun) return printPlan(await planLaunch(selector, await withHandoff(selector, options)), flags);
      const result = await attend(
        async (attended) => launch(selector, await withHandoff(selector, { ...options, ...attended })),
        {
          trust: flags.trust,
          interactive: true,
        },
      );
      exit(result.exitCode);
    });
}
