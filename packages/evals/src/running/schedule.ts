import type { TrialRecord } from '../results/records.js';
import type { BudgetTracker } from './budget-tracker.js';
import type { Trial } from './plan.js';

interface SchedulerLimits {
  jobs: number;
  budget: BudgetTracker | undefined;
  signal: AbortSignal | undefined;
}

/**
 * Runs up to `jobs` trials concurrently, and returns the reason if it stopped early. Always awaits running trials,
 * since their cost is already incurred.
 */
export async function scheduleTrials(
  trials: Trial[],
  { jobs, budget, signal }: SchedulerLimits,
  executeTrial: (trial: Trial, remainingUsd: number | undefined) => Promise<TrialRecord>,
): Promise<string | undefined> {
  const running = new Map<Trial, Promise<void>>();
  const failures: unknown[] = [];
  let stopReason: string | undefined;
  let nextIndex = 0;
  while (nextIndex < trials.length && failures.length === 0 && !signal?.aborted && !stopReason) {
    const trial = trials[nextIndex] as Trial;
    const runningSubjects = [...running.keys()].map(({ subject }) => subject);
    const decision =
      running.size >= jobs
        ? 'wait'
        : (budget?.admitTrial(trial.subject, runningSubjects) ?? { remainingUsd: undefined });
    if (decision === 'wait') await Promise.race(running.values());
    else if ('stop' in decision) stopReason = decision.stop;
    else {
      nextIndex++;
      const completion = executeTrial(trial, decision.remainingUsd)
        .then((record) => budget?.recordTrial(record))
        .catch((error: unknown) => void failures.push(error))
        .finally(() => running.delete(trial));
      running.set(trial, completion);
    }
  }
  await Promise.all(running.values());
  if (signal?.aborted) return 'the run was interrupted';
  if (failures.length > 0) throw failures[0];
  return stopReason;
}
