import { existsSync, mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removeTree } from '@agentworkforce/sandbox';
import { type HeldWork, type LaunchOptions, run, type TrialPlace } from '@agentworkforce/session';
import { withoutSecrets } from '@agentworkforce/session/secrets';
import { type Env, loadCatalog, WorkforceError } from '@agentworkforce/workload-router';
import { getBudgetArguments } from '../budget.js';
import { runCheck } from '../checking/checks.js';
import { listOverlayEntries, listProtectedPathReverts, withOverlay } from '../checking/overlay.js';
import { isAgentTimeout } from '../checking/timeout.js';
import type { CheckResult, TrialRecord } from '../results/records.js';
import { getSubjectKey } from '../results/store.js';
import { tryResolveSubject } from '../subjects.js';
import { getTempRoot } from './masks.js';
import type { EvalOptions } from './options.js';
import type { Trial } from './plan.js';

const MAX_PATCH_BYTES = 2 ** 24;
const RECORD_LIMITS = { answer: 10_000, diff: 100_000, denial: 200, denials: 20 };

export interface TrialContext {
  suite: string;
  caseVersion: string;
  workspace: Omit<TrialPlace, 'stateHome'>;
  /** The run's own copy of the case's `checkFiles`. */
  checkFiles: string | undefined;
  remainingUsd: number | undefined;
}

type TrialOutcome = Pick<TrialRecord, 'verdict' | 'checks' | 'error' | 'answer' | 'diff' | 'denials'>;

/** Sets `frozen`, because locking a skill would write to the project. */
export function getLaunchOptions(
  { subject, case: { inputs, timeoutSeconds } }: Trial,
  options: EvalOptions,
): LaunchOptions {
  const { cwd, env, harness, model, profile, installed, trust, guard, signal } = options;
  return {
    cwd,
    env,
    harness,
    model,
    profile,
    installed,
    trust,
    guard,
    signal,
    inputs,
    timeoutSeconds,
    tier: subject.tier,
    frozen: true,
  };
}

/** Launches the persona on one case and runs the case's checks. */
export async function runTrial(trial: Trial, context: TrialContext, options: EvalOptions): Promise<TrialRecord> {
  const { subject } = trial;
  const inheritedEnv = options.env ?? process.env;
  const tempDirectory = mkdtempSync(join(getTempRoot(context.workspace.masked, inheritedEnv), 'eval-'));
  // Claude Code's auto memory is keyed by project path, which all trials of a case share.
  const env = { ...inheritedEnv, TMPDIR: tempDirectory, CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' };
  const cleanupDirectories = [tempDirectory];
  let trialOutcome: TrialOutcome = { verdict: 'error', checks: [] };
  let [startedAt, durationMs, hasActivity] = [0, 0, false];
  const { sessionId, costUsd, costEstimated } = await run(subject.persona, trial.case.prompt, {
    ...getLaunchOptions(trial, options),
    env,
    harnessArgs: getBudgetArguments(subject.harness, context.remainingUsd),
    trial: { ...context.workspace, stateHome: join(tempDirectory, 'state') },
    onEvent(event) {
      if (event.type !== 'starting') return;
      assertSubjectUnchanged(trial, event.plan.tier, options);
      startedAt = Date.now();
    },
    onHarnessEvent({ type }) {
      hasActivity ||= type !== 'stderr';
    },
    async judge(work) {
      durationMs = Date.now() - startedAt;
      cleanupDirectories.push(dirname(work.sandbox.stageDir));
      trialOutcome = await checkTrial(work, trial, context, { env, hasActivity, signal: options.signal }).catch(
        ({ message }: Error) => createErrorOutcome(`could not run the checks: ${message}`),
      );
      return 'discard';
    },
  }).finally(() => {
    for (const directory of cleanupDirectories) removeTree(directory);
  });
  const { suite, caseVersion } = context;
  const identity = {
    suite,
    at: new Date().toISOString(),
    case: trial.case.id,
    caseVersion,
    ...subject,
    repeat: trial.repeat,
  };
  return { type: 'trial', ...identity, sessionId, costUsd, costEstimated, durationMs, ...trialOutcome };
}

/** Throws if the persona or its model changed during the run: results of different versions must not be mixed. */
function assertSubjectUnchanged({ subject }: Trial, tier: string, options: EvalOptions): void {
  const currentSubject = tryResolveSubject(loadCatalog(options), `${subject.persona}@${tier}`, options);
  if (currentSubject && getSubjectKey(currentSubject) === getSubjectKey(subject)) return;
  throw new WorkforceError('persona-changed', `"${subject.persona}" or its model changed during the run`, {
    hint: 'Run the suite again to measure the current version.',
  });
}

async function checkTrial(
  work: HeldWork,
  { case: { checks: caseChecks }, driftRules }: Trial,
  { checkFiles }: TrialContext,
  { env, hasActivity, signal }: { env: Env; hasActivity: boolean; signal?: AbortSignal },
): Promise<TrialOutcome> {
  const { outcome, sandbox, secrets } = work;
  const { files, readPatch } = work.diff();
  const isTimedOut = isAgentTimeout(outcome, hasActivity || files.length > 0);
  if (outcome.status !== 'completed' && !isTimedOut)
    return createErrorOutcome(withoutSecrets(outcome.error ?? 'the trial was interrupted', secrets));

  const checks: CheckResult[] = [];
  if (isTimedOut) checks.push({ name: 'finishes in time', passed: false, detail: outcome.error });
  else if (!existsSync(join(sandbox.mirror, '.git')))
    checks.push({ name: 'keeps the repository', passed: false, detail: 'the agent removed .git' });
  else {
    const changedPaths = files.flatMap(({ path }) => (sandbox.isPathProtected(path) ? [] : path));
    await withOverlay(
      sandbox,
      [...listProtectedPathReverts(work, files), ...(checkFiles ? listOverlayEntries(checkFiles) : [])],
      async () => {
        for (const check of caseChecks)
          checks.push(await runCheck(check, { work, changedPaths, driftRules, env, signal }));
      },
    );
  }
  if (checks.every(({ passed }) => passed)) return { verdict: 'pass', checks };
  if (signal?.aborted) return createErrorOutcome('the trial was interrupted');
  const redactAndTruncate = (text: string, maxLength: number): string =>
    withoutSecrets(text, secrets).slice(0, maxLength) +
    (text.length > maxLength ? `\n… ${text.length - maxLength} more characters` : '');
  const denials = outcome.denials.map(
    ({ tool, input }) => `${tool}(${withoutSecrets(input, secrets).slice(0, RECORD_LIMITS.denial)})`,
  );
  return {
    verdict: 'fail',
    checks: checks.map((check) => ({ ...check, detail: check.detail && withoutSecrets(check.detail, secrets) })),
    answer: redactAndTruncate(outcome.output, RECORD_LIMITS.answer),
    diff: redactAndTruncate(readPatchStart(readPatch()), RECORD_LIMITS.diff),
    ...(denials.length > 0 && { denials: [...new Set(denials)].slice(0, RECORD_LIMITS.denials) }),
  };
}

function createErrorOutcome(error: string): TrialOutcome {
  return { verdict: 'error', checks: [], error };
}

/** Reads enough of a patch to redact and truncate it. */
function readPatchStart(patch: Iterable<Buffer>): string {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for (const chunk of patch) {
    chunks.push(chunk);
    byteCount += chunk.length;
    if (byteCount > MAX_PATCH_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}
