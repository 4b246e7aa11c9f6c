import { existsSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { detectGuard } from '@agentworkforce/sandbox';
import { digest, preflight } from '@agentworkforce/session';
import { appendLines, loadCatalog, WorkforceError } from '@agentworkforce/workload-router';
import { validateCheckCommand } from './checking/validate-command.js';
import { buildReport } from './report.js';
import type { PlanRecord, TrialRecord } from './results/records.js';
import { getResultsPath, getTrialKey, listSiblingResultsFiles, readResults } from './results/store.js';
import type { EvalReport } from './results/summarize.js';
import { BudgetTracker } from './running/budget-tracker.js';
import { listMasks } from './running/masks.js';
import { type EvalOptions, validateEvalOptions } from './running/options.js';
import { assignCases, listTrials, type Trial } from './running/plan.js';
import { scheduleTrials } from './running/schedule.js';
import { type StagedCase, stageCases } from './running/stage-cases.js';
import { getLaunchOptions, runTrial } from './running/trial.js';
import { withWorkDirectory } from './running/work-directory.js';
import { readSuite } from './suite/read-suite.js';

const DEFAULT_JOBS = 4;

export interface EvalRun {
  /** Path of the results file. */
  file: string;
  /** The reason that the run stopped early, if it did. */
  stopped?: string;
  /** Number of trials without a verdict. Running the suite again retries them. */
  unjudged: number;
  report: EvalReport;
}

/** Runs every trial that has no verdict in the results file. Does not write to the project. */
export async function runSuite(path: string, options: EvalOptions = {}): Promise<EvalRun> {
  validateEvalOptions(options);
  const { env = process.env, guard = true, signal, onEvent } = options;
  const suite = readSuite(path, options);
  const catalog = loadCatalog(options);
  const { locations } = catalog;
  const repeats = options.repeats ?? suite.repeats;
  const assignments = assignCases(suite, catalog, options);
  const trials = listTrials(suite, assignments, repeats, options);
  const file = options.out ? resolve(locations.cwd, options.out) : getResultsPath(locations, suite.name);
  if (guard && detectGuard(env) === 'none') {
    throw new WorkforceError(
      'guard-needed',
      "cannot create the sandbox's mount namespace (guard), so an agent could read the checks and write to the project",
      {
        hint: 'Run `agentworkforce harness check`, or pass --no-guard to accept this risk.',
      },
    );
  }

  return withWorkDirectory(locations.home, [file, options.shard], async (workDirectory) => {
    // Hide results files: they reveal the checks, and would change the start state's hash on every run.
    const suiteWithHiddenResults = { ...suite, hidden: [...suite.hidden, ...listSiblingResultsFiles(file)] };
    const stagedCases = await stageCases(suiteWithHiddenResults, { directory: workDirectory, locations, env, signal });
    const getStagedCase = (trial: Trial): StagedCase => stagedCases.get(trial.case) as StagedCase;
    const getKey = (trial: Trial): string =>
      getTrialKey({
        ...trial.subject,
        suite: suite.name,
        case: trial.case.id,
        caseVersion: getStagedCase(trial).version,
        repeat: trial.repeat,
      });
    const shardKeys = new Set(trials.map(getKey));
    const storedTrials = readResults([file]).trials;
    const previousTrials = options.fresh ? [] : storedTrials.filter((trial) => shardKeys.has(getTrialKey(trial)));
    const judgedKeys = new Set(
      previousTrials.flatMap((trial) => (trial.verdict === 'error' ? [] : getTrialKey(trial))),
    );
    const pending = trials.filter((trial) => !judgedKeys.has(getKey(trial)));

    const sandboxHome = join(workDirectory, 'sandbox');
    for (const trial of new Map(
      pending.map((pendingTrial) => [digest([pendingTrial.subject, pendingTrial.case.inputs]), pendingTrial]),
    ).values()) {
      const trialWorkspace = { ...getStagedCase(trial).snapshot, sandboxHome, stateHome: workDirectory, masked: [] };
      await preflight(trial.subject.persona, {
        ...getLaunchOptions(trial, options),
        prompt: trial.case.prompt,
        trial: trialWorkspace,
      });
    }

    const plan: PlanRecord = {
      type: 'plan',
      suite: suite.name,
      at: new Date().toISOString(),
      cases: Object.fromEntries([...stagedCases].map(([{ id }, { version }]) => [id, version])),
      subjects: assignments.map(({ subject, cases }) => ({ ...subject, cases: cases.map(({ id }) => id), repeats })),
    };
    if (options.fresh && existsSync(file)) renameSync(file, `${file}.${Date.now()}.old`);
    appendLines(file, [plan]);
    const total = trials.length;
    let doneCount = total - pending.length;
    onEvent?.({
      type: 'planned',
      total,
      done: doneCount,
      outdated: options.fresh ? 0 : countOutdatedTrials(pending, storedTrials, suite.name),
    });

    const masked = await listMasks(suiteWithHiddenResults, file, locations, env);
    for (const snapshot of new Set(pending.map((trial) => getStagedCase(trial).snapshot)))
      await snapshot.populate({ sandboxHome, masked, guard });
    // Validate after the setup commands, which may install an executable that a check needs.
    const checks = pending.flatMap((trial) => trial.case.checks);
    for (const script of new Set(checks.flatMap(({ run, exitCode }) => (run && !exitCode ? run : []))))
      validateCheckCommand(script, env);
    const budget = options.budgetUsd === undefined ? undefined : new BudgetTracker(options.budgetUsd, previousTrials);
    const stopped = await scheduleTrials(
      pending,
      { jobs: options.jobs ?? DEFAULT_JOBS, budget, signal },
      async (trial, remainingUsd) => {
        const { snapshot, version: caseVersion, checkFiles } = getStagedCase(trial);
        const workspace = { root: snapshot.root, base: snapshot.base, sandboxHome, masked };
        const record = await runTrial(
          trial,
          { suite: suite.name, caseVersion, workspace, checkFiles, remainingUsd },
          options,
        );
        appendLines(file, [record]);
        if (record.verdict !== 'error') judgedKeys.add(getTrialKey(record));
        onEvent?.({ type: 'trial', trial: record, total, done: ++doneCount });
        return record;
      },
    );
    return {
      file,
      stopped,
      unjudged: total - judgedKeys.size,
      report: buildReport(readResults([file]), catalog, options),
    };
  });
}

/** Counts the `pending` trials that have a verdict for an earlier version of their case. */
function countOutdatedTrials(pending: Trial[], storedTrials: TrialRecord[], suite: string): number {
  const judgedKeys = new Set(
    storedTrials.flatMap((trial) => (trial.verdict === 'error' ? [] : getTrialKey({ ...trial, caseVersion: '' }))),
  );
  return pending.filter(({ subject, case: { id }, repeat }) =>
    judgedKeys.has(getTrialKey({ ...subject, suite, case: id, caseVersion: '', repeat })),
  ).length;
}
