// OpenPersona's financial health score, on a persona's account.
import type { AccountEntry } from './account.js';

const HOUR_MS = 3_600_000;
const WEEK = 7;
const TREND_SCORES = { increasing: 0.3, stable: 0.6, decreasing: 0.9 };
const DIAGNOSES = {
  uninitialized: 'no_funds',
  suspended: 'balance_depleted',
  critical: 'critically_low_runway',
  optimizing: 'low_runway',
  normal: 'healthy',
} as const;

export type VitalityTier = keyof typeof DIAGNOSES;

export interface Vitality {
  tier: VitalityTier;
  /** From 0 to 1. */
  score: number;
  diagnosis: (typeof DIAGNOSES)[VitalityTier];
  balanceUsd: number;
  /** The mean daily rate of the last 14 launches. */
  dailyBurnUsd: number;
  /** null while nothing is being spent. */
  runwayDays: number | null;
  /** Of the daily rate. */
  trend: keyof typeof TREND_SCORES;
  /** The parts of the score, each from 0 to 1. */
  parts: Record<keyof typeof VITALITY_WEIGHTS, number>;
  /** This UTC day's. */
  today: { incomeUsd: number; costUsd: number };
  totals: { depositsUsd: number; incomeUsd: number; withdrawalsUsd: number; costUsd: number };
  /** Launches whose cost is an estimate. */
  estimatedCosts: number;
  /** Launches whose cost is not known. With any, the true balance may be lower. */
  unknownCosts: number;
}

export const VITALITY_WEIGHTS = { liquidity: 0.4, profitability: 0.3, efficiency: 0.15, trend: 0.15 } as const;

export function vitalityOf(entries: AccountEntry[], now: Date = new Date()): Vitality {
  const totals = {
    depositsUsd: total(entries, 'deposit'),
    incomeUsd: total(entries, 'income'),
    withdrawalsUsd: total(entries, 'withdrawal'),
    costUsd: total(entries, 'cost'),
  };
  const balanceUsd = roundUsd(totals.depositsUsd + totals.incomeUsd - totals.withdrawalsUsd - totals.costUsd);
  const day = now.toISOString().slice(0, 10);
  const todays = entries.filter(({ at }) => at.startsWith(day));
  const today = { incomeUsd: total(todays, 'income'), costUsd: total(todays, 'cost') };
  const costs = entries.filter(({ type }) => type === 'cost');
  const known = costs.filter(({ usd }) => usd !== null);
  const rates = known.slice(-2 * WEEK).map(dailyRate);
  const burn = mean(rates);
  const runway = balanceUsd <= 0 ? 0 : balanceUsd / burn;
  const trend = trendOf(rates);
  const parts = {
    liquidity: balanceUsd <= 0 ? 0 : sigmoid((runway - 30) / 15),
    ...earningParts(today.incomeUsd, today.costUsd),
    trend: TREND_SCORES[trend],
  };
  const names = Object.keys(VITALITY_WEIGHTS) as (keyof typeof parts)[];
  const score = Number(names.reduce((sum, name) => sum + VITALITY_WEIGHTS[name] * parts[name], 0).toFixed(4));
  const isFunded = totals.depositsUsd + totals.incomeUsd > 0;
  const tier = isFunded ? tierOf(balanceUsd, score, runway) : 'uninitialized';
  return {
    tier,
    score: isFunded ? score : 0,
    diagnosis: DIAGNOSES[tier],
    balanceUsd,
    dailyBurnUsd: roundUsd(burn),
    runwayDays: burn > 0 ? Number(runway.toFixed(2)) : null,
    trend,
    parts,
    today,
    totals,
    estimatedCosts: known.filter(({ estimated }) => estimated).length,
    unknownCosts: costs.length - known.length,
  };
}

/** Drops the error of adding binary fractions, which would leave an empty account a trace above zero. */
export function roundUsd(usd: number): number {
  return Math.round(usd * 1e9) / 1e9 + 0;
}

function tierOf(balance: number, score: number, runway: number): VitalityTier {
  if (balance <= 0) return 'suspended';
  if (score < 0.2 || runway < 3) return 'critical';
  return score < 0.5 || runway < 14 ? 'optimizing' : 'normal';
}

function earningParts(income: number, cost: number): { profitability: number; efficiency: number } {
  if (cost === 0) return { profitability: income > 0 ? 1 : 0.5, efficiency: income > 0 ? 1 : 0.5 };
  const margin = sigmoid(income / cost - 1);
  return { profitability: margin, efficiency: income > 0 ? margin : 0.5 };
}

function trendOf(rates: number[]): Vitality['trend'] {
  if (rates.length < 2 * WEEK) return 'stable';
  const [before, latest] = [mean(rates.slice(0, WEEK)), mean(rates.slice(WEEK))];
  if (latest > before * 1.2) return 'increasing';
  return latest < before * 0.9 ? 'decreasing' : 'stable';
}

function dailyRate({ usd, durationMs }: AccountEntry): number {
  return ((usd ?? 0) / Math.max(Number(durationMs) || 0, HOUR_MS)) * 24 * HOUR_MS;
}

function total(entries: AccountEntry[], type: AccountEntry['type']): number {
  return roundUsd(entries.reduce((sum, entry) => sum + (entry.type === type ? (entry.usd ?? 0) : 0), 0));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value / values.length, 0);
}

function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
