import {
  type Attempt,
  type CheckedOptions,
  getFirstAttemptOptions,
  runChecked,
  withEscalationRationale,
} from '@agentworkforce/evals/escalate';
import { planLaunch } from '@agentworkforce/session';
import { withHandoff } from '../launching/active.js';
import { attend } from '../launching/attend.js';
import type { LaunchFlags } from '../launching/flags.js';
import { printPlan } from '../launching/print-plan.js';
import { printResult } from '../launching/print-result.js';
import { say } from '../output.js';
import { formatCost, formatSeconds } from './format.js';

export async function runWithCheck(
  selector: string,
  prompt: string,
  options: CheckedOptions,
  flags: LaunchFlags,
): Promise<number> {
  if (flags.dryRun) {
    const plan = await planLaunch(
      selector,
      await withHandoff(selector, { ...getFirstAttemptOptions(options), prompt, headless: true }),
    );
    printPlan(options.escalate ? withEscalationRationale(plan) : plan, flags);
    return 0;
  }
  const attempts: Attempt[] = [];
  const onAttempt = (attempt: Attempt): void => {
    const { tier, verdict, detail, durationMs } = attempt;
    const outcomeText = { pass: 'passed the check', fail: `failed the check: ${detail}`, error: 'was not checked' }[
      verdict
    ];
    say(
      `Attempt ${attempts.push(attempt)} at ${tier} (${formatCost(attempt)}, ${formatSeconds(durationMs)}) ${outcomeText}`,
    );
  };
  const result = await attend(
    async (attended) =>
      runChecked(selector, prompt, await withHandoff(selector, { ...options, ...attended, onAttempt })),
    {
      trust: flags.trust,
      interactive: false,
    },
  );
  if (attempts.length > 1) say(`Cost of ${attempts.length} attempts: ${formatCost(result)}`);
  return printResult(result, flags.json, { attempts });
}
