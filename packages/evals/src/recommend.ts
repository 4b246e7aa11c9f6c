import {
  loadCatalog,
  type Place,
  type RoutingOptions,
  type RoutingRule,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { addUntestedCases, chooseTier, type TierChoice } from './recommending/choose.js';
import { type ProfileUpdate, updateProfile } from './recommending/write-profile.js';
import { readReport } from './report.js';
import { getSubjectKey } from './results/store.js';
import type { ReportRow } from './results/summarize.js';
import { tryResolveSubject } from './subjects.js';

export const DEFAULT_MIN_PASS_RATE = 0.8;

export interface RecommendOptions extends Place, Pick<RoutingOptions, 'harness' | 'installed'> {
  /** Minimum pass rate: the lower bound of the confidence interval must reach it. */
  bar?: number;
  dryRun?: boolean;
}

export interface Recommendation {
  bar: number;
  intents: (TierChoice & { intent: string })[];
  /** `null` if no intent has a recommendation; nothing is written in that case. */
  profile: ProfileUpdate | null;
  warnings: string[];
}

/** Routes each intent to the cheapest tier that meets the minimum pass rate. `sources` is as in `readReport`. */
export function recommend(sources: string[] = [], options: RecommendOptions = {}): Recommendation {
  const { bar: minPassRate = DEFAULT_MIN_PASS_RATE, dryRun = false } = options;
  if (!(minPassRate > 0 && minPassRate < 1))
    throw new WorkforceError('usage', `expected bar to be a pass rate in (0, 1), such as 0.8, got ${minPassRate}`);
  const report = readReport(sources, options);
  const catalog = loadCatalog(options);
  const isCurrent = (row: ReportRow): boolean => {
    const currentSubject = tryResolveSubject(catalog, `${row.persona}@${row.tier}`, options);
    return currentSubject !== undefined && getSubjectKey(currentSubject) === getSubjectKey(row);
  };
  const rules: [string, RoutingRule][] = [];
  const intents = [...new Set(report.rows.map(({ intent }) => intent))].sort().map((intent) => {
    const intentRows = report.rows.filter((row) => row.intent === intent);
    const rows = intentRows.filter(isCurrent);
    const choice =
      rows.length > 0
        ? chooseTier(addUntestedCases(rows, report.trials), minPassRate)
        : createStaleChoice(intentRows[0] as ReportRow);
    if (choice.outcome === 'recommended') {
      const evidence = Object.fromEntries(rows.map(({ persona, personaVersion }) => [persona, personaVersion]));
      rules.push([intent, { tier: choice.tier, rationale: choice.reason, evidence }]);
    }
    return { intent, ...choice };
  });
  const profile = rules.length > 0 ? updateProfile(catalog, rules, dryRun) : null;
  return { bar: minPassRate, intents, profile, warnings: [...report.warnings, ...(profile?.warnings ?? [])] };
}

function createStaleChoice({ stale, persona, tier, harness, model }: ReportRow): TierChoice {
  const reason = stale
    ? `the evidence is stale: "${persona}" has changed since ${tier} was run`
    : `the evidence is stale: it was measured with ${model} on ${harness}, but ${persona}@${tier} now resolves to another model or harness`;
  return { outcome: 'stale', reason };
}
