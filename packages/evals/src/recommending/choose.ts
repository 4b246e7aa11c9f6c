import type { PersonaTier } from '@agentworkforce/workload-router';
import { formatUsd } from '@agentworkforce/workload-router';
import type { TrialRecord } from '../results/records.js';
import { computeMinRunCount, mean } from '../results/statistics.js';
import { getSubjectKey } from '../results/store.js';
import type { ReportRow } from '../results/summarize.js';
import { TIERS_BY_COST } from '../tiers.js';

/** Fewer distinct cases are not representative of an intent, regardless of the repeat count. */
const MIN_CASE_COUNT = 3;

export type TierChoice =
  | { outcome: 'recommended'; tier: PersonaTier; reason: string }
  | { outcome: 'too-few-runs' | 'none-meets' | 'stale'; reason: string };

interface CandidateRow extends ReportRow {
  /** Cases that have a verdict for another tier of this persona, but not for this tier. */
  untestedCases: string[];
}

interface TierAssessment {
  tier: PersonaTier;
  verdict: 'meets' | 'below' | 'inconclusive';
  costUsd: number | null;
  summary: string;
}

/** Suites can list different tiers, so a tier may have run only the easy cases. Records the cases each row lacks. */
export function addUntestedCases(rows: ReportRow[], trials: TrialRecord[]): CandidateRow[] {
  const judged = new Map(rows.map((row) => [getSubjectKey(row), new Set<string>()]));
  for (const trial of trials)
    if (trial.verdict !== 'error') judged.get(getSubjectKey(trial))?.add(`"${trial.case}" of ${trial.suite}`);
  const getJudgedCases = (row: ReportRow): Set<string> => judged.get(getSubjectKey(row)) ?? new Set();
  return rows.map((row) => {
    const rowCases = getJudgedCases(row);
    const personaCases = rows.flatMap((other) => (other.persona === row.persona ? [...getJudgedCases(other)] : []));
    return { ...row, untestedCases: [...new Set(personaCases)].filter((name) => !rowCases.has(name)) };
  });
}

/** Returns the cheapest tier at which every persona in `rows` meets `minPassRate`. */
export function chooseTier(rows: CandidateRow[], minPassRate: number): TierChoice {
  const personas = [...new Set(rows.map(({ persona }) => persona))];
  const assessments = TIERS_BY_COST.flatMap(
    (tier) =>
      assessTier(
        tier,
        rows.filter((row) => row.tier === tier),
        personas,
        minPassRate,
      ) ?? [],
  );
  const candidates = assessments.filter(({ verdict }) => verdict !== 'below');
  if (candidates.every(({ costUsd }) => costUsd !== null))
    candidates.sort((a, b) => (a.costUsd ?? 0) - (b.costUsd ?? 0));
  const [cheapest] = candidates;
  const joinSummaries = (list: TierAssessment[]): string => list.map(({ summary }) => summary).join('; ');
  if (!cheapest)
    return {
      outcome: 'none-meets',
      reason: `no tier meets the minimum pass rate of ${formatPassRate(minPassRate)}: ${joinSummaries(assessments)}`,
    };
  if (cheapest.verdict === 'inconclusive')
    return { outcome: 'too-few-runs', reason: `too few runs: ${cheapest.summary}` };

  const lowerTierSummaries = TIERS_BY_COST.slice(0, TIERS_BY_COST.indexOf(cheapest.tier)).map(
    (tier) => assessments.find((other) => other.tier === tier)?.summary ?? `${tier} was not run`,
  );
  const reason = `the cheapest tier that meets the minimum pass rate of ${formatPassRate(minPassRate)}: ${[cheapest.summary, ...lowerTierSummaries].join('; ')}`;
  return { outcome: 'recommended', tier: cheapest.tier, reason };
}

function assessTier(
  tier: PersonaTier,
  rows: CandidateRow[],
  personas: string[],
  minPassRate: number,
): TierAssessment | undefined {
  if (rows.length === 0) return undefined;
  const judged = personas.map((persona) => {
    const { verdict, summary } = assessRow(
      rows.find((row) => row.persona === persona),
      minPassRate,
    );
    return { verdict, account: `${personas.length > 1 ? `${persona}@` : ''}${tier} ${summary}` };
  });
  const costs = rows.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    tier,
    verdict:
      (['below', 'inconclusive'] as const).find((worst) => judged.some(({ verdict }) => verdict === worst)) ?? 'meets',
    // Round off floating-point error, so that equal costs tie and tier order breaks the tie.
    costUsd: costs.length === rows.length ? Number(mean(costs).toPrecision(9)) : null,
    summary: judged.map(({ account: summary }) => summary).join('; '),
  };
}

function assessRow(row: CandidateRow | undefined, minPassRate: number): Pick<TierAssessment, 'verdict' | 'summary'> {
  if (!row?.quality) return { verdict: 'inconclusive', summary: 'has no run with a verdict' };
  const { passed, runs, cases, quality, costUsd, costEstimated, model, untestedCases } = row;
  const costText = costUsd === null ? '' : `, ${costEstimated ? 'about ' : ''}${formatUsd(costUsd)} a run`;
  const summary = `passed ${passed} of ${runs} on ${model} (95% interval ${formatPassRate(quality.low)} to ${formatPassRate(quality.high)}${costText})`;
  const createInconclusive = (reason: string): ReturnType<typeof assessRow> => ({
    verdict: 'inconclusive',
    summary: `${summary}, and ${reason}`,
  });
  if (cases.judged < cases.planned)
    return createInconclusive(`only ${cases.judged} of its ${cases.planned} cases have a verdict`);
  if (cases.judged < MIN_CASE_COUNT)
    return createInconclusive(`at least ${MIN_CASE_COUNT} different cases are required`);
  if (quality.low >= minPassRate && untestedCases.length > 0) {
    const suffix = untestedCases.length > 1 ? ` and ${untestedCases.length - 1} more` : '';
    return createInconclusive(`it was not run on the case ${untestedCases[0]}${suffix}, as another tier was`);
  }
  if (quality.low >= minPassRate) return { verdict: 'meets', summary };
  if (quality.high < minPassRate || (runs >= computeMinRunCount(minPassRate) && quality.rate < minPassRate))
    return { verdict: 'below', summary };
  return createInconclusive(
    runs < computeMinRunCount(minPassRate)
      ? `a minimum pass rate of ${formatPassRate(minPassRate)} requires at least ${computeMinRunCount(minPassRate)} runs`
      : `that interval still contains the minimum pass rate of ${formatPassRate(minPassRate)}`,
  );
}

/** Rounds to a whole percentage. Returns 0% or 100% only if `rate` is exactly 0 or 1. */
export function formatPassRate(rate: number): string {
  const rounded = Math.round(rate * 100);
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}
