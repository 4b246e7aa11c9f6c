import { spawn } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { HarnessOutcome, LaunchPlace } from '@agentworkforce/harness-kit';

import {
  type Command,
  diffSession,
  findSession,
  locateSandbox,
  openSandbox,
  type Sandbox,
  type SandboxLayout,
  type SandboxOptions,
  type SessionRecord,
  type SyncSummary,
} from '@agentworkforce/sandbox';
import { type Diagnostic, WorkforceError } from '@agentworkforce/workload-router';
import { locateEmptyFolder, openEmptyFolder } from './consulted.js';
import { locateInRepo, openInRepo } from './in-repo.js';
import { removeAbandoned } from './in-repo-additions.js';
import type { Ruling } from './options.js';
import type { PreparedLaunch } from './prepare.js';
import { resumeDetails } from './resume-details.js';
import type { SoulSession } from './soul/attach.js';
import { applyWholeSession, getJournalPaths, listPersonaChanges } from './soul/session-changes.js';

/** Where a harness works: a sandbox, or the project itself. */
export interface WorkplaceLayout {
  sessionId: string;
  place: LaunchPlace;
  sandbox: SandboxLayout | null;
}

export interface Workplace extends WorkplaceLayout {
  wrap?: (command: Command) => Command;
  journal?: SoulSession['journal'];
  /** Keeps what `resume` needs. */
  noteConversation?: (id: string) => void;
  /** Takes the harness's outcome, when there is one. */
  close(outcome?: HarnessOutcome): Promise<Closed>;
}

interface Closed {
  changedFiles: string[] | null;
  settlement?: SyncSummary;
  /** What the judge threw. The work is then held. */
  failure?: unknown;
}

export function locateWorkplace(launch: PreparedLaunch): WorkplaceLayout {
  if (launch.consulted) return locateEmptyFolder(launch);
  return isSandboxed(launch) ? sandboxLayout(launch, locateSandbox(sandboxOptions(launch))) : locateInRepo(launch);
}

export async function openWorkplace(launch: PreparedLaunch): Promise<Workplace> {
  if (launch.consulted) return openEmptyFolder(launch);
  removeAbandoned(launch);
  if (!isSandboxed(launch)) return openInRepo(launch);
  const options = sandboxOptions(launch);
  const sandbox = await openSandbox(options);
  for (const settlement of sandbox.recovered) {
    const personaChanges = await listPersonaChanges(options.home, settlement.sessionId);
    launch.options.onEvent?.({ type: 'recovered', settlement, personaChanges });
  }
  // A resumed session keeps its id only if it is held.
  const isHeld = options.review || sandbox.sessionId === options.resume;
  return {
    ...sandboxLayout(launch, sandbox),
    journal: { paths: getJournalPaths(options.home, sandbox.sessionId), isHeld },
    wrap: (command) => sandbox.wrap(command),
    noteConversation: (conversationId) => sandbox.saveMetadata({ conversationId }),
    close: (outcome) => closeSandbox(sandbox, launch, outcome),
  };
}

async function closeSandbox(sandbox: Sandbox, launch: PreparedLaunch, outcome?: HarnessOutcome): Promise<Closed> {
  const { options, env } = launch;
  const { home, projectRoot } = sandboxOptions(launch);
  const session = (): SessionRecord => findSession(home, { id: sandbox.sessionId });
  let ruling: Ruling | undefined;
  let failure: unknown;
  try {
    if (outcome && options.judge) {
      const secrets = (await import('./secrets.js')).secretsOf(env, launch.selection);
      ruling = await options.judge({
        outcome,
        sandbox,
        projectRoot,
        secrets,
        diff: () => diffSession(home, session(), env),
      });
    }
  } catch (error) {
    failure = error;
  }
  if (ruling === 'discard' || options.trial) {
    sandbox.discard();
    return { changedFiles: [], failure };
  }
  const removeStage = launch.selection.skills.length > 0 ? setAside(sandbox.stageDir) : undefined;
  let settlement = await sandbox.finalize().finally(removeStage);
  if (ruling === 'apply' && settlement.held && !options.review) {
    const warn = (diagnostic: Diagnostic): void => options.onEvent?.({ type: 'warning', diagnostic });
    settlement = await applyWholeSession(home, session(), { env, warn });
  }
  return { changedFiles: settlement.changedFiles, settlement, failure };
}

/** Skills are many small files, whose removal takes longer than all the rest of staging them. Nobody waits for it. */
function setAside(dir: string): () => void {
  try {
    renameSync(dir, `${dir}-done`);
  } catch {
    // Settling must go ahead, and removes it then.
  }
  // What an agent made unremovable goes when its session does.
  return () =>
    spawn('/bin/rm', ['-rf', '--', `${dir}-done`], { stdio: 'ignore', detached: true, cwd: '/', env: {} })
      .on('error', () => {})
      .unref();
}

function isSandboxed({ options, selection }: PreparedLaunch): boolean {
  if (options.trial || (!options.installInRepo && selection.mount?.enabled !== false)) return true;
  if (!options.judge) return false;
  const cause = options.installInRepo ? '--install-in-repo' : 'mount.enabled: false';
  throw new WorkforceError('needs-sandbox', `${cause} runs with no sandbox, so it cannot hold work back for a check`, {
    hint: `Launch without ${cause}.`,
  });
}

function sandboxOptions(launch: PreparedLaunch): SandboxOptions {
  const { locations, selection, options, env } = launch;
  const { trial } = options;
  const base = trial?.base ?? relative(locations.checkoutRoot, locations.projectRoot);
  return {
    home: trial?.sandboxHome ?? locations.home,
    projectRoot: trial?.root ?? locations.checkoutRoot,
    cwd: trial ? join(trial.root, base) : locations.cwd,
    masked: trial?.masked,
    isDisposable: trial !== undefined,
    name: selection.personaId,
    rules: {
      harnessConfig: [...launch.visibility.hiddenPatterns],
      hidden: selection.mount?.ignoredPatterns ?? [],
      readonly: [...(selection.mount?.readonlyPatterns ?? []), ...launch.visibility.readonlyPatterns],
      writable: options.writable ?? [],
      ...(base && { base }),
    },
    guard: options.guard ?? true,
    review: Boolean(options.review || options.judge || trial),
    env,
    resume: launch.resume?.sessionId,
    details: { ...resumeDetails(launch) },
    onProgress: (progress) => options.onEvent?.({ type: 'progress', ...progress }),
  };
}

function sandboxLayout({ locations, options }: PreparedLaunch, layout: SandboxLayout): WorkplaceLayout {
  const { sessionId, mirror, workRoot, cwd, stageDir, guard, rules } = layout;
  return {
    sessionId,
    place: { projectRoot: options.trial?.root ?? locations.checkoutRoot, workRoot, cwd, stageDir, sandboxed: true },
    sandbox: { sessionId, mirror, workRoot, cwd, stageDir, guard, rules },
  };
}
