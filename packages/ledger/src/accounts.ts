import { type AccountEntry, appendLines } from '@agentworkforce/workload-router';
import { computeLaunchCost } from './costs.js';
import type { LaunchRecord } from './ledger.js';
import { computeTokenCost } from './prices.js';

/** OpenPersona's fallback prices, in USD per million tokens. Without them an unpriced model would never be charged. */
const FALLBACK_PRICES = { input: 3, output: 15 } as const;

export function appendAccountEntry(path: string, entry: Omit<AccountEntry, 'at'>): void {
  appendLines(path, [{ at: new Date().toISOString(), ...entry }]);
}

export function chargeAccount(path: string, { spent, sessionId, model, durationMs }: Omit<LaunchRecord, 'tags'>): void {
  const { costUsd, costEstimated } = computeLaunchCost(
    spent.map((part) =>
      part.costUsd === null ? { ...part, costUsd: computeTokenCost(FALLBACK_PRICES, part), estimated: true } : part,
    ),
  );
  appendAccountEntry(path, { type: 'cost', usd: costUsd, estimated: costEstimated, durationMs, sessionId, model });
}
