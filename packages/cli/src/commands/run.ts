import { planLaunch, run } from '@agentworkforce/session';
import type { Command } from 'commander';
import type { Exit } from '../command.js';
import { orActive, withHandoff } from '../launching/active.js';
import { attend } from '../launching/attend.js';
import { addLaunchFlags, type LaunchFlags, launchOptions, splitOperands } from '../launching/flags.js';
import { printPlan } from '../launching/print-plan.js';
import { printResult } from '../launching/print-result.js';
import { readPrompt } from '../launching/stdin.js';

interface RunFlags extends LaunchFlags {
  timeout?: number;
  check?: string;
  checkTimeout?: number;
  escalate?: boolean;
  budget?: number;
}

export function define(command: Command, exit: Exit): void {
  addLaunchFlags(command)
    .usage('[options] <persona>[@tier] <prompt|-> [-- harness arguments]')
    .argument(
      '<persona>',
      'an id, an intent or ./an/agent/file, with @best, @best-value or @minimum; @ is the active one',
    )
    .argument('<prompt>', 'the task, to which piped input is appended; - is stdin alone')
    .allowExcessArguments()
    .option('--timeout <seconds>', "use this in place of the persona's timeoutSeconds", Number)
    .option('--check <command>', 'let the work reach the project only if this command passes in the sandbox')
    .option('--check-timeout <seconds>', 'how long the check may take (default: 600)', Number)
    .option('--escalate', 'start at the cheapest tier, and go up one after each failed check')
    .option('--budget <usd>', 'the most to spend on all attempts', Number)
    .option('--json', 'print the result, or the plan, as JSON')
    .action(async () => {
      const { timeout, check, checkTimeout, escalate, budget, ...flags } = command.opts<RunFlags>();
      if (check === undefined && [checkTimeout, escalate, budget].some((value) => value !== undefined))
        return command.error('error: --escalate, --budget and --check-timeout go with --check <command>');
      const {
        own: [named, written],
        harnessArgs,
      } = splitOperands(command, 2);
      if (named === undefined || written === undefined)
        return command.error("error: missing required argument 'prompt'");
      const prompt = await readPrompt(written);
      const { selector, preset } = await orActive(named);
      const options = { preset, ...launchOptions(flags), harnessArgs, timeoutSeconds: timeout };
      if (check !== undefined) {
        const { runWithCheck } = await import('../evals/checked-run.js');
        const checked = { check, checkTimeoutSeconds: checkTimeout, escalate, budgetUsd: budget };
        return exit(await runWithCheck(selector, prompt, { ...options, ...checked }, flags));
      }
      if (flags.dryRun)
        return printPlan(
          await planLaunch(selector, await withHandoff(selector, { ...options, prompt, headless: true })),
          flags,
        );
      const result = await attend(
        async (attended) => run(selector, prompt, await withHandoff(selector, { ...options, ...attended })),
        {
          trust: flags.trust,
          interactive: false,
        },
      );
      exit(printResult(result, flags.json));
    });
}
