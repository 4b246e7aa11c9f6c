import { TIERS_BY_COST } from '../tiers.js';
import type { EvalSubject, PlannedSubject, TrialRecord } from './records.js';
import { computePassRate, mean, median, type PassCount, type PassRate, sum } from './statistics.js';
import { type EvalResults, getSubjectKey, getTrialKey } from './store.js';

export interface EvalReport {
  version: 1;
  suites: string[];
  rows: ReportRow[];
  /** One record per trial of a current case version. */
  trials: TrialRecord[];
  /** Total cost of those trials, including retried attempts. `unknown` counts launches with no known cost. */
  spent: { usd: number; estimated: boolean; unknown: number };
  /** Number of trials excluded because their case was changed or removed. */
  outdated: number;
  warnings: string[];
}

/** One subject's results, over all suites. */
export interface ReportRow extends EvalSubject, PassCount {
  /** The persona changed after these trials ran. */
  stale: boolean;
  errors: number;
  /** Number of planned trials with no record. */
  missing: number;
  cases: { judged: number; planned: number };
  /** `null` if no run has a verdict. */
  quality: PassRate | null;
  /** Mean cost per run, or `null` if any cost is unknown. */
  costUsd: number | null;
  costEstimated: boolean;
  /** Median duration per run. */
  durationMs: number | null;
}

interface SubjectGroup {
  subject: EvalSubject;
  /** Keyed by suite name. */
  planned: Map<string, PlannedSubject>;
  trials: Map<string, TrialRecord>;
}

/** Merges runs and shards. Each suite's latest plan determines the current version of each case. */
export function summarizeResults(
  results: EvalResults,
  getPersonaVersion: (persona: string) => string | undefined,
): EvalReport {
  const latestPlans = new Map(results.plans.map((plan) => [plan.suite, plan]));
  const groups = new Map<string, SubjectGroup>();
  const latestVersions = new Map<string, string>();
  for (const { suite, subjects } of results.plans) {
    const caseVersions = latestPlans.get(suite)?.cases ?? {};
    for (const { cases, repeats, ...subject } of subjects) {
      const group = groups.get(getSubjectKey(subject)) ?? { subject, planned: new Map(), trials: new Map() };
      group.planned.set(suite, { ...subject, repeats, cases: cases.filter((id) => Object.hasOwn(caseVersions, id)) });
      groups.set(getSubjectKey(subject), group);
      latestVersions.set(subject.persona, subject.personaVersion);
    }
  }
  const currentTrials = results.trials.filter((trial) => {
    const group = groups.get(getSubjectKey(trial));
    if (!group || latestPlans.get(trial.suite)?.cases[trial.case] !== trial.caseVersion) return false;
    const previousTrial = group.trials.get(getTrialKey(trial));
    if (!previousTrial || previousTrial.verdict === 'error' || trial.verdict !== 'error')
      group.trials.set(getTrialKey(trial), trial);
    return true;
  });
  const plannedSubjectKeys = new Set([...latestPlans.values()].flatMap(({ subjects }) => subjects.map(getSubjectKey)));
  const reportedGroups = [...groups].flatMap(([key, group]) =>
    group.trials.size > 0 || plannedSubjectKeys.has(key) ? group : [],
  );
  const currentVersions = new Map(
    [...latestVersions].map(([persona, latest]) => [persona, getPersonaVersion(persona) ?? latest]),
  );
  return {
    version: 1,
    suites: [...latestPlans.keys()],
    rows: reportedGroups.map((group) => buildRow(group, currentVersions.get(group.subject.persona))).sort(compareRows),
    trials: reportedGroups.flatMap(({ trials }) => [...trials.values()]),
    spent: {
      usd: sum(currentTrials.map(({ costUsd }) => costUsd ?? 0)),
      estimated: currentTrials.some(({ costEstimated }) => costEstimated),
      unknown: currentTrials.filter(({ costUsd }) => costUsd === null).length,
    },
    outdated: results.trials.length - currentTrials.length,
    warnings: results.warnings,
  };
}

function buildRow({ subject, planned, trials }: SubjectGroup, currentVersion: string | undefined): ReportRow {
  const allTrials = [...trials.values()];
  const judgedTrials = allTrials.filter(({ verdict }) => verdict !== 'error');
  const getCaseKey = (suite: string, id: string): string => `${id} ${suite}`;
  const passCounts = new Map<string, PassCount>();
  for (const trial of judgedTrials) {
    const { passed, runs } = passCounts.get(getCaseKey(trial.suite, trial.case)) ?? { passed: 0, runs: 0 };
    passCounts.set(getCaseKey(trial.suite, trial.case), {
      passed: passed + Number(trial.verdict === 'pass'),
      runs: runs + 1,
    });
  }
  const repeatsByCase = new Map(
    [...planned].flatMap(([suite, { cases, repeats }]) => cases.map((id) => [getCaseKey(suite, id), repeats] as const)),
  );
  const plannedTrials = allTrials.filter(
    (trial) => trial.repeat <= (repeatsByCase.get(getCaseKey(trial.suite, trial.case)) ?? 0),
  );
  const costs = judgedTrials.flatMap(({ costUsd }) => costUsd ?? []);
  const hasRuns = judgedTrials.length > 0;
  return {
    ...subject,
    stale: subject.personaVersion !== currentVersion,
    passed: judgedTrials.filter(({ verdict }) => verdict === 'pass').length,
    runs: judgedTrials.length,
    errors: allTrials.length - judgedTrials.length,
    missing: sum([...repeatsByCase.values()]) - plannedTrials.length,
    cases: { judged: passCounts.size, planned: new Set([...repeatsByCase.keys(), ...passCounts.keys()]).size },
    quality: hasRuns ? computePassRate([...passCounts.values()]) : null,
    costUsd: hasRuns && costs.length === judgedTrials.length ? mean(costs) : null,
    costEstimated: judgedTrials.some(({ costEstimated }) => costEstimated),
    durationMs: hasRuns ? median(judgedTrials.map(({ durationMs }) => durationMs)) : null,
  };
}

function compareRows(a: ReportRow, b: ReportRow): number {
  return (
    a.persona.localeCompare(b.persona) ||
    Number(a.stale) - Number(b.stale) ||
    TIERS_BY_COST.indexOf(a.tier) - TIERS_BY_COST.indexOf(b.tier)
  );
}
