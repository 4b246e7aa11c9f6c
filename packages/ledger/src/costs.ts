import { roundUsd } from '@agentworkforce/workload-router';
import { estimateCost, type UserPrices } from './prices.js';
import { addTokens, type TokenCounts } from './tokens.js';

/** A launch's tokens and cost for one model. */
export interface ModelCost extends TokenCounts {
  model: string;
  /** `null` if the harness reported no cost and the model has no price. */
  costUsd: number | null;
  estimated: boolean;
}

/** Usage that a harness reported for one request, or for several if `isSum` is set. */
export interface UsageReport {
  model: string;
  usage: TokenCounts;
  costUsd: number | null;
  isSum?: boolean;
}

/** Estimates missing costs and sums by model. Reported and estimated costs get separate entries. */
export function computeModelCosts(reports: UsageReport[], userPrices?: UserPrices): ModelCost[] {
  const sums = new Map<string, ModelCost>();
  for (const { model, usage, costUsd: reportedUsd, isSum } of reports) {
    const promptTokens = isSum ? 0 : usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
    const costUsd = reportedUsd ?? estimateCost(model, usage, userPrices, promptTokens);
    const estimated = reportedUsd === null && costUsd !== null;
    const key = `${reportedUsd === null} ${model}`;
    const sum = sums.get(key);
    if (sum) addTokens(sum, usage);
    const total = costUsd === null ? null : roundUsd(costUsd + (sum?.costUsd ?? 0));
    sums.set(key, { model, ...(sum ?? usage), costUsd: total, estimated });
  }
  return [...sums.values()];
}

/** Sums `spent`. `costUsd` is `null` if `spent` is empty or any of its costs is unknown. */
export function computeLaunchCost(spent: ModelCost[]): { costUsd: number | null; costEstimated: boolean } {
  if (spent.length === 0 || spent.some(({ costUsd }) => costUsd === null))
    return { costUsd: null, costEstimated: false };
  return {
    costUsd: roundUsd(spent.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)),
    costEstimated: spent.some(({ estimated }) => estimated),
  };
}
