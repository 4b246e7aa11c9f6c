import { formatUsd } from '@agentworkforce/workload-router';
import type { EvalSubject, TrialRecord } from '../results/records.js';
import { sum } from '../results/statistics.js';
import { getSubjectKey } from '../results/store.js';

/** Tolerance for floating-point error in sums of costs. */
const EPSILON_USD = 1e-9;

/** Start the trial with `remainingUsd`, wait for a running trial to finish, or stop the run. */
export type BudgetDecision = { remainingUsd: number } | 'wait' | { stop: string };

/** Enforces a run's budget. A trial's expected cost is the highest cost seen for its subject. */
export class BudgetTracker {
  private knownUsd = 0;
  private unknownCostCount = 0;
  private readonly maxCostBySubject = new Map<string, number>();
  private unknownCostReason: string | undefined;

  /** `previousTrials` are the records of the run being resumed. */
  constructor(
    private readonly budgetUsd: number,
    previousTrials: TrialRecord[],
  ) {
    for (const trial of previousTrials) this.addCost(trial);
  }

  recordTrial(trial: TrialRecord): void {
    this.addCost(trial);
    if (trial.costUsd === null && (trial.verdict === 'pass' || !this.maxCostBySubject.has(getSubjectKey(trial))))
      this.unknownCostReason ??= `the cost of a run of ${trial.model} on ${trial.harness} is unknown, so the budget cannot be enforced`;
  }

  admitTrial(next: EvalSubject, running: EvalSubject[]): BudgetDecision {
    if (this.unknownCostReason) return { stop: this.unknownCostReason };
    const expectedCosts = [next, ...running].map((subject) => this.maxCostBySubject.get(getSubjectKey(subject)));
    if (running.length > 0 && expectedCosts.includes(undefined)) return 'wait';
    const [nextUsd = 0, ...runningUsd] = expectedCosts.map((usd) => usd ?? 0);
    // An interrupted launch reports no cost, so count it at the highest known cost.
    const spentUsd = this.knownUsd + this.unknownCostCount * Math.max(0, ...this.maxCostBySubject.values());
    const remainingUsd = this.budgetUsd - spentUsd - sum(runningUsd);
    if (remainingUsd > EPSILON_USD && remainingUsd + EPSILON_USD >= nextUsd) return { remainingUsd };
    if (running.length > 0) return 'wait';
    return {
      stop: `${formatUsd(spentUsd)} of the budget of ${formatUsd(this.budgetUsd)} is spent; the remainder does not cover the next trial`,
    };
  }

  private addCost(trial: TrialRecord): void {
    const key = getSubjectKey(trial);
    if (trial.costUsd === null) this.unknownCostCount++;
    else this.knownUsd += trial.costUsd;
    // A zero-cost provider error does not predict the cost of the next trial.
    if (trial.costUsd !== null && (trial.verdict !== 'error' || trial.costUsd > 0))
      this.maxCostBySubject.set(key, Math.max(trial.costUsd, this.maxCostBySubject.get(key) ?? 0));
  }
}
