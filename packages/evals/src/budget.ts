import { WorkforceError } from '@agentworkforce/workload-router';

export function validateBudget(budgetUsd: number | undefined): void {
  if (budgetUsd !== undefined && !(budgetUsd > 0 && Number.isFinite(budgetUsd)))
    throw new WorkforceError('usage', `the budget must be a number of US dollars above 0, got ${budgetUsd}`);
}

/** Only Claude Code can enforce a spending limit during a run (`--max-budget-usd`). */
export function getBudgetArguments(harness: string, remainingUsd: number | undefined): string[] {
  return harness === 'claude' && remainingUsd !== undefined
    ? ['--max-budget-usd', Math.max(remainingUsd, 1e-6).toFixed(6)]
    : [];
}
