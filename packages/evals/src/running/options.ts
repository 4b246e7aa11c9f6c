import type { LaunchOptions } from '@agentworkforce/session';
import { type PersonaTier, WorkforceError } from '@agentworkforce/workload-router';
import { validateBudget } from '../budget.js';
import type { TrialRecord } from '../results/records.js';

type ForwardedLaunchOption =
  'cwd' | 'env' | 'harness' | 'model' | 'profile' | 'installed' | 'trust' | 'guard' | 'signal';

export interface EvalOptions extends Pick<LaunchOptions, ForwardedLaunchOption> {
  /** Overrides the suite's `personas`. A case with its own `personas` runs only those also listed here. */
  personas?: string[];
  tiers?: PersonaTier[];
  /** IDs of the cases to run. Defaults to all. */
  cases?: string[];
  repeats?: number;
  /** Maximum number of concurrent trials. Defaults to 4. */
  jobs?: number;
  /** Maximum total cost, including earlier runs of the same trials. */
  budgetUsd?: number;
  /** `index` starts at 1. */
  shard?: { index: number; count: number };
  /** Path of the results file. Defaults to a file in the user's workforce directory. */
  out?: string;
  /** Renames the existing results file to `.old` instead of resuming from it. */
  fresh?: boolean;
  onEvent?: (event: EvalEvent) => void;
}

export type EvalEvent =
  /** `outdated` counts the trials that rerun because their case changed. */
  | { type: 'planned'; total: number; done: number; outdated: number }
  | { type: 'trial'; trial: TrialRecord; total: number; done: number };

export function validateEvalOptions({ repeats, jobs, shard, budgetUsd, fresh, out }: EvalOptions): void {
  const throwUsageError = (message: string): never => {
    throw new WorkforceError('usage', message);
  };
  const isPositiveInteger = (value = 1): boolean => Number.isInteger(value) && value >= 1;
  validateBudget(budgetUsd);
  if (!isPositiveInteger(repeats)) throwUsageError(`expected repeats to be a positive integer, got ${repeats}`);
  if (!isPositiveInteger(jobs)) throwUsageError(`expected jobs to be a positive integer, got ${jobs}`);
  if (shard && !(isPositiveInteger(shard.index) && isPositiveInteger(shard.count) && shard.index <= shard.count))
    throwUsageError(`expected shard i/n with 1 <= i <= n, got ${shard.index}/${shard.count}`);
  if (out !== undefined && !out.endsWith('.jsonl'))
    throwUsageError(`expected the results file name to end in .jsonl, got "${out}"`);
  if (shard && fresh && !out)
    throwUsageError("--fresh with --shard requires --out: it would also rename the other shards' results");
}
