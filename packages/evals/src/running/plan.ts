import { digest } from '@agentworkforce/session';
import { type Catalog, didYouMean, WorkforceError } from '@agentworkforce/workload-router';
import { type ResolvedSubject, resolveSubject } from '../subjects.js';
import type { EvalCase, EvalSuite } from '../suite/read-suite.js';
import { TIERS_BY_COST } from '../tiers.js';
import type { EvalOptions } from './options.js';

const MAX_TRIALS = 100_000;

/** A subject and the cases to run it on. */
export interface SubjectAssignment extends ResolvedSubject {
  cases: EvalCase[];
}

export interface Trial extends ResolvedSubject {
  case: EvalCase;
  repeat: number;
}

/** Assigns cases to each persona and tier. Names that resolve to the same persona are deduplicated. */
export function assignCases(suite: EvalSuite, catalog: Required<Catalog>, options: EvalOptions): SubjectAssignment[] {
  const tiers = options.tiers ?? suite.tiers;
  const resolved = new Map<string, ResolvedSubject[]>();
  const resolveTiers = (name: string): ResolvedSubject[] => {
    if (/.@/.test(name))
      throw new WorkforceError('usage', `expected a persona without a tier, got "${name}"`, {
        hint: 'Select tiers with `tiers` or --tier.',
      });
    const match = resolved.get(name) ?? tiers.map((tier) => resolveSubject(catalog, `${name}@${tier}`, options));
    resolved.set(name, match);
    return match;
  };
  const requested = options.personas?.flatMap(resolveTiers).map(({ subject }) => subject.persona);
  const assignments = new Map<string, SubjectAssignment>();
  for (const evalCase of suite.cases) {
    const names = evalCase.personas ?? options.personas ?? suite.personas;
    if (names.length === 0) {
      throw new WorkforceError('invalid-suite', `the case "${evalCase.id}" has no persona`, {
        hint: `List \`personas\` in ${suite.path}, or pass --persona.`,
      });
    }
    // Filter before resolving: a persona that was not requested may not be installed.
    const selectedNames = requested
      ? names.filter((name) => isRequestedPersona(name, requested, options.personas ?? [], resolved))
      : names;
    for (const match of selectedNames.flatMap(resolveTiers)) {
      const { persona, tier } = match.subject;
      if (evalCase.checks.some(({ drift }) => drift) && Object.keys(match.driftRules ?? {}).length === 0)
        throw new WorkforceError(
          'invalid-suite',
          `the case "${evalCase.id}" checks drift, and "${persona}" has no drift.rules`,
        );
      const assignment = assignments.get(`${persona}@${tier}`) ?? { ...match, cases: [] };
      if (assignment.cases.at(-1) !== evalCase) assignment.cases.push(evalCase);
      assignments.set(`${persona}@${tier}`, assignment);
    }
  }
  const getTierRank = ({ subject }: SubjectAssignment): number => TIERS_BY_COST.indexOf(subject.tier);
  return [...assignments.values()].sort((a, b) => getTierRank(a) - getTierRank(b));
}

function isRequestedPersona(
  name: string,
  ids: string[],
  requested: string[],
  resolved: Map<string, ResolvedSubject[]>,
): boolean {
  return ids.includes(name) || requested.some((other) => resolved.get(other)?.[0]?.subject.intent === name);
}

/** Lists this shard's trials in repeat order, so that a run that stops early samples all subjects evenly. */
export function listTrials(
  suite: EvalSuite,
  assignments: SubjectAssignment[],
  repeats: number,
  options: EvalOptions,
): Trial[] {
  const ids = suite.cases.map(({ id }) => id);
  const unknownId = options.cases?.find((id) => !ids.includes(id));
  if (unknownId !== undefined)
    throw new WorkforceError('usage', `the suite has no case "${unknownId}"`, { hint: didYouMean(unknownId, ids) });
  const caseOrder = new Map(suite.cases.map((evalCase, index) => [evalCase, index]));
  const firstRepeat = assignments
    .flatMap(({ cases, ...resolved }) => cases.map((evalCase) => ({ ...resolved, case: evalCase })))
    .filter((trial) => options.cases?.includes(trial.case.id) ?? true)
    .sort((a, b) => (caseOrder.get(a.case) ?? 0) - (caseOrder.get(b.case) ?? 0));
  if (firstRepeat.length === 0)
    throw new WorkforceError('usage', 'none of the selected cases applies to the selected personas');
  if (firstRepeat.length * repeats > MAX_TRIALS)
    throw new WorkforceError(
      'usage',
      `the run would have ${firstRepeat.length * repeats} trials: the limit is ${MAX_TRIALS}`,
    );
  const trials = Array.from({ length: repeats }, (_, index) =>
    firstRepeat.map((trial) => ({ ...trial, repeat: index + 1 })),
  ).flat();
  if (!options.shard) return trials;

  // Shard round-robin in hash order, which is deterministic and spreads slow tiers across shards.
  const { index, count } = options.shard;
  const shuffled = trials
    .map((trial) => ({ trial, key: digest([trial.case.id, trial.subject.persona, trial.subject.tier, trial.repeat]) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const shardTrials = new Set(shuffled.flatMap(({ trial }, position) => (position % count === index - 1 ? trial : [])));
  return trials.filter((trial) => shardTrials.has(trial));
}
