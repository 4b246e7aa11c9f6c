import { type EvalReport, formatPassRate, type ReportRow, type TrialRecord } from '@agentworkforce/evals';
import { formatUsd } from '@agentworkforce/workload-router';
import { count } from '../output.js';

/** `~` marks an estimate. */
export function formatCost({ costUsd, costEstimated }: Pick<ReportRow, 'costUsd' | 'costEstimated'>): string {
  return costUsd === null ? 'unknown' : `${costEstimated ? '~' : ''}${formatUsd(costUsd)}`;
}

export function formatSeconds(ms: number | null): string {
  return ms === null ? '-' : `${(ms / 1000).toFixed(ms < 100_000 ? 1 : 0)} s`;
}

export function formatInterval({ quality }: ReportRow): string {
  return quality ? `${formatPassRate(quality.low)}–${formatPassRate(quality.high)}` : '-';
}

export function listRowNotes({ stale, errors, missing }: ReportRow): string[] {
  return [stale && 'stale', errors > 0 && count(errors, 'error'), missing > 0 && `${missing} not run`].filter(
    (note) => note !== false,
  );
}

/** Returns the first line of the first failed check's name. */
export function getFirstFailedCheck({ checks }: TrialRecord): string | undefined {
  const lines = checks
    .find(({ passed }) => !passed)
    ?.name.trim()
    .split('\n');
  return lines && `${lines[0]}${lines.length > 1 ? ' …' : ''}`;
}

export function formatTotalCost({ spent: { usd, estimated, unknown } }: EvalReport): string {
  const known = formatCost({ costUsd: usd, costEstimated: estimated });
  if (unknown === 0) return known;
  return usd === 0 ? 'unknown' : `${known} and ${unknown} unknown`;
}

export function listReportWarnings({ outdated, warnings }: EvalReport): string[] {
  return [
    ...warnings,
    ...(outdated > 0 ? [`${count(outdated, 'trial')} excluded: the case or its starting files have changed`] : []),
  ];
}
