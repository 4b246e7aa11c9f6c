import { join } from 'node:path';
import {
  type ApprovalEndpoint,
  findApprovalReader,
  findHarness,
  type HarnessOutcome,
  runHarness,
} from '@agentworkforce/harness-kit';
import { findSession } from '@agentworkforce/sandbox';
import { findLocations, WorkforceError } from '@agentworkforce/workload-router';
import { withBlankState } from './blank-state.js';
import { obtainConsent } from './consent/consent.js';
import type { LaunchOptions, LaunchResult } from './options.js';
import { planAt } from './plan-launch.js';
import { type PreparedLaunch, prepareLaunch } from './prepare.js';
import { launchRecorder } from './record.js';
import type { ResumeDetails } from './resume-details.js';
import { withSkillsFetched } from './skills.js';
import { warnOfStaleEvidence } from './stale-evidence.js';
import { locateWorkplace, openWorkplace, type Workplace } from './workplace.js';

/** A script that goes on after a launch counts on the work being in the project. */
const UNSETTLED = { status: 'failed', exitCode: 1, error: 'some of the work has not reached the project yet' } as const;

type RunOutcome = HarnessOutcome & { approvals?: string[]; inheritedModel?: string };

/** Starts the persona's harness on this process's terminal, and resolves once its work is home. */
export async function launch(selector: string, options: LaunchOptions = {}): Promise<LaunchResult> {
  return carryOut(await prepareLaunch(selector, options, { headless: false }));
}

/** Gives the persona one task, headless. A harness that fails is a result with that status, not an exception. */
export async function run(selector: string, prompt: string, options: LaunchOptions = {}): Promise<LaunchResult> {
  if (!prompt?.trim()) throw new WorkforceError('usage', 'the prompt is empty');
  return carryOut(await prepareLaunch(selector, { ...options, prompt }, { headless: true }));
}

/** Asks the persona a question in a headless run that has no tools, so it can read and change nothing. */
export async function consult(selector: string, prompt: string, options: LaunchOptions = {}): Promise<LaunchResult> {
  return carryOut(await prepareLaunch(selector, { ...options, prompt }, { headless: true, consulted: true }));
}

/** Reopens a session's conversation at the same path. The default is the project's latest session. */
export async function resume(id?: string, options: LaunchOptions & { headless?: boolean } = {}): Promise<LaunchResult> {
  if (options.headless && !options.prompt?.trim()) throw new WorkforceError('usage', 'a headless run needs a prompt');
  const { home, checkoutRoot } = findLocations(options.cwd ?? process.cwd(), options.env ?? process.env);
  const session = findSession(home, { id, projectRoot: checkoutRoot });
  const {
    persona,
    file = persona,
    conversationId,
    isDefaultModel,
    ...earlier
  } = session.details as unknown as ResumeDetails;
  if (!conversationId) {
    throw new WorkforceError(
      'no-conversation',
      `the session ${session.id} ended before ${earlier.harness} began a conversation`,
      {
        hint: `Start a new one with: agentworkforce agent ${file}`,
      },
    );
  }
  const merged = {
    ...earlier,
    ...(isDefaultModel && { model: undefined }),
    ...options,
    inputs: { ...earlier.inputs, ...options.inputs },
    ...(earlier.deny && { deny: [...new Set([...earlier.deny, ...(options.deny ?? [])])] }),
    cwd: session.cwd,
  };
  return carryOut(
    await prepareLaunch(file, merged, {
      headless: options.headless ?? false,
      resume: { sessionId: session.id, conversationId },
    }),
  );
}

/** Does all that can stop a headless run before its harness starts: consent, planning and fetching skills. */
export async function preflight(selector: string, options: LaunchOptions = {}): Promise<void> {
  const prepared = await prepareLaunch(selector, options, { headless: true });
  await admit(prepared);
  await withSkillsFetched(prepared);
}

async function admit(prepared: PreparedLaunch): Promise<void> {
  await obtainConsent(prepared.consent, prepared.options.trust, prepared.locations.home);
  await obtainConsent(prepared.project?.consent, prepared.options.trust, prepared.locations.home);
  // Planning first means that a launch which cannot work writes nothing. Fetched skills were checked as they arrived.
  findHarness(planAt({ ...prepared, remoteSkills: [] }, locateWorkplace(prepared)), prepared.env);
}

async function carryOut(prepared: PreparedLaunch): Promise<LaunchResult> {
  await admit(prepared);
  const launch = await withBlankState(await withSkillsFetched(prepared));
  warnOfStaleEvidence(launch);
  const record = launchRecorder(launch);
  const workplace = await openWorkplace(launch);
  const outcome = await runIn(workplace, launch).catch(async (error: unknown) => {
    await workplace.close();
    throw error;
  });
  const { failure, ...changes } = await workplace.close(outcome);
  const result = await record({
    ...outcome,
    ...changes,
    ...(changes.settlement?.unsettled && outcome.status === 'completed' && UNSETTLED),
    sessionId: workplace.sessionId,
    ...(launch.soul && { personaChanges: launch.soul.listChanges() }),
  });
  if (failure) throw failure;
  return result;
}

async function runIn(workplace: Workplace, launch: PreparedLaunch): Promise<RunOutcome> {
  const createReader = launch.headless ? undefined : findApprovalReader(launch.selection.runtime.harness);
  if (!createReader) return runPlan(workplace, launch);
  const listener = await (await import('./approvals/listener.js')).listenForApprovals(launch, workplace, createReader);
  const outcome = await runPlan(workplace, launch, listener.endpoint).catch(async (error: unknown) => {
    await listener.close();
    throw error;
  });
  return { ...outcome, approvals: await listener.close() };
}

async function runPlan(
  workplace: Workplace,
  launch: PreparedLaunch,
  approvalEndpoint?: ApprovalEndpoint,
): Promise<RunOutcome> {
  const soul = await launch.soul?.open(workplace);
  try {
    const plan = planAt(launch, workplace, soul?.endpoint, approvalEndpoint);
    launch.options.onEvent?.({ type: 'starting', plan });
    const outcome = await runHarness(plan, {
      env: launch.env,
      wrap: workplace.wrap,
      cacheDirectory: join(launch.locations.home, 'cache'),
      signal: launch.options.signal,
      onEvent: launch.options.onHarnessEvent,
      onConversation: workplace.noteConversation,
    });
    return plan.modelSource ? { ...outcome, inheritedModel: plan.model } : outcome;
  } finally {
    await soul?.close();
  }
}
