import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from './disk/files.js';
import { flushToDiskInBackground } from './disk/fsync.js';
import { isPathInside, lstatIfExists, toRelativePath } from './disk/paths.js';
import { getErrorMessage, hasCode, SandboxError } from './errors.js';
import { getRefFormatVariables } from './git/reftable.js';
import { getPnpmStoreVariables } from './guard/pnpm-store.js';
import { type MountNamespaceSpec, wrapCommand } from './guard/wrap.js';
import { buildLayout, findSlot, type ResolvedSandboxOptions, resolveOptions } from './locate.js';
import { LiveSync } from './mirror/live.js';
import { populateMirror, RuleFilesDiscoveredError } from './mirror/populate.js';
import type { Slot } from './mirror/slot.js';
import type { Progress, Sandbox, SandboxLayout, SandboxOptions, SessionRecord, SyncSummary } from './sandbox-types.js';
import { acquireSession, discardWork, recoverSessions } from './sessions/actions.js';
import { collectIfDue } from './sessions/gc.js';
import { createSessionId } from './sessions/record-file.js';
import { findSession, getDirectoryId } from './sessions/records.js';
import { Session } from './sessions/session.js';

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;

interface OpenedSession {
  resolved: ResolvedSandboxOptions;
  session: Session;
  isNewMirror: boolean;
}

/** Opens a session: populates a mirror of the project and syncs it until `finalize`. */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const first = resolveOptions(options, true);
  const { home, projectRoot } = first;
  const recovered = recoverSessions(home, options.env, { projectRoot });
  if (first.resumed) first.resumed = findSession(home, { id: first.resumed.id, projectRoot });
  const { resolved, session, isNewMirror } =
    first.resumed?.state === 'held'
      ? continueReview(first.resumed, first, options)
      : startWithDiscoveredRules(first, options);
  const layout = buildLayout(resolved, session.slot, session.record.id);
  createSessionDirectories(session, layout);
  flushToDiskInBackground();
  const live = session.record.review ? undefined : new LiveSync(session.sync, session.dependencies);
  let summary: SyncSummary | undefined;
  return {
    ...layout,
    recovered,
    wrap(command) {
      return wrapCommand({ ...buildNamespaceSpec(resolved, session, layout), masked: options.masked }, command);
    },
    saveMetadata(details) {
      Object.assign(session.record.details, details);
      // On a full disk the launch continues, and `finalize` stores the details.
      if (!summary) ignoreDiskFull(() => session.save());
      flushToDiskInBackground();
    },
    sync: () => (summary ? undefined : live?.flush()),
    isPathProtected: (path) =>
      session.context.rules.isHidden(path, false) || session.context.rules.isReadOnly(path, false),
    discard() {
      live?.stop();
      discardWork(session, options.isDisposable);
    },
    async finalize(details) {
      if (summary) return summary;
      live?.stop();
      Object.assign(session.record.details, details);
      summary = session.end({ hold: session.record.review });
      try {
        const { undoBytes } = session.context.journal;
        if (!summary.unsettled) summary.warnings.push(...collectIfDue(home, layout.sessionId, isNewMirror, undoBytes));
      } catch (error) {
        summary.warnings.push(`old mirrors were not removed: ${getErrorMessage(error)}`);
      }
      return summary;
    },
  };
}

function startWithDiscoveredRules(resolved: ResolvedSandboxOptions, options: SandboxOptions): OpenedSession {
  try {
    return startSession(resolved, options);
  } catch (error) {
    if (!(error instanceof RuleFilesDiscoveredError)) throw error;
    return startWithDiscoveredRules(resolveOptions(options, true, error.directories), options);
  }
}

function startSession(resolved: ResolvedSandboxOptions, options: SandboxOptions, isRetry = false): OpenedSession {
  const slot = acquireSlot(resolved);
  try {
    const { sessionId: id, workRoot, mirror, guard } = buildLayout(resolved, slot, createSessionId(options.name));
    const { projectRoot, cwd, rules, rulesKey } = resolved;
    const details = { ...options.details };
    const startedAt = new Date().toISOString();
    const record: SessionRecord = {
      id,
      name: options.name,
      state: 'running',
      projectRoot,
      projectId: getDirectoryId(projectRoot),
      cwd,
      workRoot,
      mirror,
      guard,
      review: options.review,
      startedAt,
      details,
    };
    const reusableMetadata =
      slot.metadata?.rulesKey === rulesKey && lstatIfExists(mirror)?.ino === slot.metadata.root
        ? slot.metadata
        : undefined;
    if (!reusableMetadata) slot.clear();
    // Delete `facts.json` first, so that the next launch rebuilds the mirror after a crash while populating it.
    slot.metadata = undefined;
    const session = new Session(resolved.home, slot, { record, rules }, options.env);
    mkdirSync(session.context.journal.directory, { recursive: true, mode: 0o700 });
    try {
      const metadata = populateMirror(session.context, session.dependencies, {
        ...(options.isDisposable && reusableMetadata && { discard: true, isProjectUnchanged: true }),
        ruleDirectories: resolved.ruleDirectories,
        onProgress: throttleProgress(options.onProgress),
      });
      slot.metadata = { ...metadata, rulesKey, bytes: metadata.bytes + (reusableMetadata?.bytes ?? 0) };
      session.save();
    } catch (error) {
      if (!session.context.journal.entries.some(({ type }) => type === 'aside'))
        removeTree(session.context.journal.directory);
      slot.clear();
      throw error;
    }
    return { resolved, session, isNewMirror: !reusableMetadata };
  } catch (error) {
    // The slot holds no work, so a file of a newer format in it is only a cache.
    const isRebuilt = hasCode(error, 'unknown-format') && !isRetry;
    if (isRebuilt) slot.clear();
    slot.unlock();
    if (isRebuilt) return startSession(resolved, options, true);
    throw error;
  }
}

/** Resumes a session in the mirror that has its pending changes, which remain pending. */
function continueReview(
  resumed: SessionRecord,
  resolved: ResolvedSandboxOptions,
  options: SandboxOptions,
): OpenedSession {
  const session = acquireSession(resolved.home, resumed, options.env, 'resume');
  session.save({ state: 'running', details: { ...resumed.details, ...options.details } });
  return { resolved, session, isNewMirror: false };
}

function acquireSlot(resolved: ResolvedSandboxOptions): Slot {
  let isAcquired = false;
  const tryAcquire = (slot: Slot): boolean => {
    if (slot.isLeased || slot.isNewerFormat || !slot.tryLock()) return false;
    isAcquired = !slot.isLeased;
    if (!isAcquired) slot.unlock();
    return isAcquired;
  };
  const slot = findSlot(resolved, tryAcquire);
  if (isAcquired || tryAcquire(slot)) return slot;
  throw new SandboxError(
    'mirror-busy',
    `cannot resume: mirror directory ${slot.mirror} is locked by session ${slot.lease?.record.id ?? '(unknown)'}`,
    {
      hint: 'End it, or apply or discard its changes, and resume again.',
    },
  );
}

/** Reports progress only after PROGRESS_AFTER_MS, and then every PROGRESS_EVERY_MS. */
function throttleProgress(onProgress: Progress | undefined): Progress {
  let nextAt = Date.now() + PROGRESS_AFTER_MS;
  return (progress) => {
    if (Date.now() < nextAt) return;
    nextAt = Date.now() + PROGRESS_EVERY_MS;
    onProgress?.(progress);
  };
}

function ignoreDiskFull(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, 'ENOSPC', 'EDQUOT')) throw error;
  }
}

function createSessionDirectories({ context, record }: Session, layout: SandboxLayout): void {
  const { directory } = context.journal;
  mkdirSync(layout.stageDir, { recursive: true, mode: 0o700 });
  if (!lstatIfExists(join(directory, 'mount'))) symlinkSync(layout.mirror, join(directory, 'mount'));
  // The working directory may be one that is not mirrored, such as build output.
  mkdirSync(join(layout.mirror, toRelativePath(record.workRoot, layout.cwd)), { recursive: true });
}

function buildNamespaceSpec(
  { guard, home, projectRoot }: ResolvedSandboxOptions,
  session: Session,
  layout: SandboxLayout,
): MountNamespaceSpec {
  const gitDirs = [...session.sync.pairs.values()].map(({ project }) => project.commonDir);
  return {
    guard,
    layout,
    home,
    stores: session.slot.stores,
    variables: [
      ...getRefFormatVariables(session.context.env),
      ...(guard.kind === 'none' ? [] : getPnpmStoreVariables(projectRoot, session.context.env)),
    ],
    outerGitDirs: [...new Set(gitDirs.filter((dir) => !isPathInside(dir, projectRoot)))],
    readOnlyRoots: session.dependencies.roots.filter(
      (root) => session.context.rules.isReadOnly(root, true) && lstatIfExists(join(layout.mirror, root)),
    ),
  };
}
