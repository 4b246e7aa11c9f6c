import { roundUsd } from '@agentworkforce/workload-router';
import type { ModelCost } from './costs.js';
import { type LaunchRecord, readLaunches } from './ledger.js';
import { estimateCost, type UserPrices } from './prices.js';
import { addTokens, type TokenCounts } from './tokens.js';

export const GROUPINGS = ['persona', 'tier', 'model', 'day'] as const;

export interface SummaryOptions {
  by?: (typeof GROUPINGS)[number];
  since?: Date;
  /** User prices, applied to launches that were recorded without a cost. */
  prices?: UserPrices;
}

export interface UsageTotals {
  launches: number;
  durationMs: number;
  /** `null` if no launch has known usage. */
  usage: TokenCounts | null;
  /** The sum of the known costs, or `null` if there are none. */
  costUsd: number | null;
  /** `costUsd` includes at least one estimate. */
  costEstimated: boolean;
  /** Number of launches whose cost is fully or partly missing from `costUsd`. */
  unknownCosts: number;
}

export interface UsageSummary {
  /** Sorted by date when grouped by day, otherwise by descending cost. */
  rows: (UsageTotals & { key: string })[];
  total: UsageTotals;
  unpricedModels: string[];
  damagedLines: number;
}

/** Aggregates the ledger. Grouped by model, a launch that used several models counts once in each model's row. */
export function summarizeUsage(home: string, { by = 'persona', since, prices }: SummaryOptions = {}): UsageSummary {
  const groups = new Map<string, UsageTotals>();
  const total = createEmptyTotals();
  const unpriced = new Set<string>();
  const from = since?.toISOString() ?? '';
  const getLocalDay = createLocalDayFormatter();
  const addToGroup = (key: string, launch: LaunchRecord, spent = launch.spent): void => {
    if (!groups.has(key)) groups.set(key, createEmptyTotals());
    addLaunch(groups.get(key) as UsageTotals, launch, spent);
  };

  const damagedLines = readLaunches(home, (launch) => {
    const { startedAt, spent, tags } = launch;
    if (startedAt < from) return;
    for (const part of spent) {
      if (part.costUsd !== null || unpriced.has(part.model)) continue;
      part.costUsd = estimateCost(part.model, part, prices);
      part.estimated = part.costUsd !== null;
      if (!part.estimated) unpriced.add(part.model);
    }
    addLaunch(total, launch, spent);
    if (by !== 'model')
      addToGroup(by === 'day' ? getLocalDay(startedAt) : by === 'tier' ? tags.personaTier : tags.persona, launch);
    else if (spent.length < 2) addToGroup(spent[0]?.model ?? launch.model, launch);
    else {
      for (const model of new Set(spent.map((part) => part.model))) {
        const modelCosts = spent.filter((part) => part.model === model);
        addToGroup(model, launch, modelCosts);
      }
    }
  });
  const rows = [...groups].map(([key, totals]) => ({ key, ...roundTotals(totals) }));
  rows.sort((a, b) => (by === 'day' ? 0 : (b.costUsd ?? -1) - (a.costUsd ?? -1)) || (a.key < b.key ? -1 : 1));
  return { rows, total: roundTotals(total), unpricedModels: [...unpriced].sort(), damagedLines };
}

function createEmptyTotals(): UsageTotals {
  return { launches: 0, durationMs: 0, usage: null, costUsd: null, costEstimated: false, unknownCosts: 0 };
}

function addLaunch(totals: UsageTotals, { durationMs }: LaunchRecord, spent: ModelCost[]): void {
  let isUnknown = spent.length === 0;
  totals.launches++;
  totals.durationMs += durationMs;
  for (const part of spent) {
    totals.usage ??= { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
    addTokens(totals.usage, part);
    if (part.costUsd === null) isUnknown = true;
    else totals.costUsd = (totals.costUsd ?? 0) + part.costUsd;
    if (part.estimated) totals.costEstimated = true;
  }
  if (isUnknown) totals.unknownCosts++;
}

function roundTotals(totals: UsageTotals): UsageTotals {
  return { ...totals, costUsd: totals.costUsd === null ? null : roundUsd(totals.costUsd) };
}

/** Returns a function from an ISO time to its local date. It caches the last day, as the ledger is nearly sorted. */
function createLocalDayFormatter(): (time: string) => string {
  let [start, end, day] = ['', '', ''];
  return (time) => {
    if (time >= start && time < end) return day;
    const date = new Date(time);
    if (Number.isNaN(date.getTime())) return 'unknown';
    const [year, month, dayOfMonth] = [date.getFullYear(), date.getMonth(), date.getDate()];
    start = new Date(year, month, dayOfMonth).toISOString();
    end = new Date(year, month, dayOfMonth + 1).toISOString();
    day = new Date(Date.UTC(year, month, dayOfMonth)).toISOString().slice(0, 10);
    return day;
  };
}
