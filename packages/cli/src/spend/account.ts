import {
  type Account,
  type AccountEntry,
  accountPath,
  formatUsd,
  hasSurvivalPolicy,
  keepsAccount,
  type Locations,
  loadCatalog,
  type Resolution,
  readAccount,
  resolveSelector,
  type Vitality,
  vitalityOf,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { count, warn } from '../output.js';

/** A resolved persona with its account and vitality. */
export interface AccountStatus extends Account {
  resolution: Resolution;
  path: string;
  vitality: Vitality;
}

export function loadAccountStatus(selector: string): AccountStatus {
  const catalog = loadCatalog();
  const resolution = resolveSelector(catalog, selector);
  const status = readAccountStatus(resolution, catalog.locations);
  if (status) return status;
  throw new WorkforceError('no-economy', `"${resolution.persona.id}" has no account`, {
    hint: 'Add "economy": {"enabled": true} to the persona.',
  });
}

/** Returns `undefined` if the persona's economy is disabled. */
export function readAccountStatus(resolution: Resolution, locations: Locations): AccountStatus | undefined {
  if (!keepsAccount(resolution.persona.economy)) return undefined;
  const path = accountPath(resolution.persona.id, resolution.chain, locations);
  const account = readAccount(path);
  if (account.damagedLines > 0) warn(`skipped ${count(account.damagedLines, 'corrupt line')} in ${path}`);
  return { ...account, resolution, path, vitality: vitalityOf(account.entries) };
}

/** Maps each applicable recommendation's ID to its text. */
export function getRecommendations({ vitality, resolution: { persona } }: AccountStatus): Record<string, string> {
  const { tier, trend, unknownCosts } = vitality;
  const isLow = tier === 'optimizing' || tier === 'critical';
  return {
    ...(tier !== 'normal' && { add_funds: `Add funds: agentworkforce economy deposit ${persona.id} <usd>` }),
    ...(isLow &&
      !hasSurvivalPolicy(persona.economy) && {
        use_cheaper_tier: 'Launch at a cheaper tier, or set economy.survivalPolicy to lower the tier automatically.',
      }),
    ...(trend === 'increasing' && { review_spending: 'The last 7 launches spent over 20% faster than the 7 before.' }),
    ...(unknownCosts > 0 && {
      check_unknown_costs: `The balance excludes ${count(unknownCosts, 'cost')} that the harness did not report.`,
    }),
  };
}

/** Prefixes `~` if the balance includes estimated costs. */
export function formatBalance({ balanceUsd, estimatedCosts }: Vitality): string {
  return formatEstimatedUsd(balanceUsd, estimatedCosts > 0);
}

export function formatAmount(entry: AccountEntry): string {
  return entry.usd === null ? 'unknown' : formatEstimatedUsd(getSignedAmount(entry), entry.estimated);
}

function formatEstimatedUsd(usd: number, isEstimate = false): string {
  return (isEstimate ? (usd < 0 ? '~ ' : '~') : '') + formatUsd(usd);
}

export function getSignedAmount({ type, usd }: AccountEntry): number {
  return (type === 'cost' || type === 'withdrawal' ? -1 : 1) * (usd ?? 0);
}

export function formatPercent(ratio: number): string {
  return `${(ratio * 100).toFixed(1)}%`;
}

/** Formats an ISO time as `YYYY-MM-DD HH:mm` in UTC. */
export function formatTime(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}
