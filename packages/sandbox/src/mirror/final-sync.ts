import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { removeTree } from '../disk/files.js';
import { sleepSync } from '../disk/lock.js';
import { getParentPath, listFilesRecursively, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { getErrorMessage, hasCode, ignoreErrors, SandboxError } from '../errors.js';
import { adoptRepo } from '../git/adopt.js';
import { syncGitDirectoryBack } from '../git/git-directory.js';
import { removeEmptyCheckout, saveAbsorbedCommits } from '../git/removed-submodules.js';
import { locateRepo } from '../git/repo.js';
import { adoptWorktrees } from '../git/worktrees.js';
import { releaseIndex } from '../git/write-state.js';
import { getFileKind, hasSameContent, readFileState, type Side } from '../reconcile/file-state.js';
import type { ScanResult } from '../reconcile/scan.js';
import { saveLateWrites } from '../sessions/replaced.js';
import { restoreRecentDeletions } from '../sessions/undo-files.js';
import type { PassResult, Sync } from './sync.js';
import type { SyncContext } from './sync-context.js';

const ATTEMPTS = 12;
const READER_ATTEMPTS = 4;
const RETRY_MS = 30;

export interface FinalSyncResult {
  /** The unsynced paths that the last scan found. */
  zones: ScanResult['zones'];
  /** The mirror cannot be used again. */
  needsRebuild: boolean;
}

/**
 * Syncs all of the agent's changes to the project, or saves them as conflict copies. Throws if any remain only in the
 * mirror.
 */
export function runFinalSync(sync: Sync, wasInterrupted: boolean): FinalSyncResult {
  const { journal, roots, env } = sync.context;
  const missing = sync.findMissingSide();
  if (missing === 'project') throw new SandboxError('project-missing', `${roots.project} is gone or empty`);
  if (missing === 'mirror') {
    restoreRecentDeletions(journal, roots.project, env);
    if (lstatIfExists(roots.mirror)) saveAllFiles(sync.context, roots.mirror, 'the mirror was removed');
    journal.warn('the mirror was removed during the session; nothing was deleted from the project for that');
    return { zones: new Map(), needsRebuild: true };
  }
  if (wasInterrupted) journal.finishInterruptedWrite();
  const pairs = [...sync.pairs.values()];
  const removed = pairs.filter((pair) => !pair.isIntact);
  for (const pair of pairs) releaseIndex(pair.project);
  for (const pair of removed) saveAbsorbedCommits(pair, pairs);
  // A crash may have left a temp file in the project, in a directory whose mirror listing is unchanged.
  const result = retryUntilSynced(sync, wasInterrupted ? ['project', 'mirror'] : ['mirror']);
  const scan = result.scan as ScanResult;
  const unreadable = scan.unreadable.find(({ side }) => side === 'mirror');
  if (unreadable) throw new SandboxError('mirror-unreadable', unreadable.message);
  const refused = [
    ...result.failures.map(({ action, error }) => ({ path: action.comparison.path, error })),
    ...scan.unreadable.map(({ path, message }) => ({ path, error: message })),
  ];
  const full = refused.find(({ error }) => hasCode(error, 'ENOSPC', 'EDQUOT', 'EFBIG', 'EIO'));
  if (full) throw full.error;
  const kept = refused.filter(({ path, error }) => saveRejectedWrite(sync.context, path, error));
  for (const prefix of scan.repos)
    if (!sync.pairs.get(prefix)?.isIntact) adoptRepo(sync.context, prefix, !sync.pairs.has(prefix));
  for (const pair of pairs) if (pair === pair.main && pair.isIntact) adoptWorktrees(pair);
  for (const pair of pairs) if (pair.isIntact) syncGitDirectoryBack(pair);
  for (const pair of removed.toReversed()) {
    if (locateRepo(pair.project.workTree) && !removeEmptyCheckout(pair, pairs))
      journal.warn(`the agent removed ${pair.toProjectPath('.git')}; the project's is untouched`);
  }
  saveLateWrites(journal, roots);
  const parentDirectory = dirname(roots.mirror);
  for (const name of sync.context.slot.mirrorSiblings) {
    saveAllFiles(sync.context, parentDirectory, 'written outside the project', name);
    removeTree(parentDirectory, name);
  }
  return { zones: scan.zones, needsRebuild: kept.length > 0 };
}

/**
 * The user's editor or git may be writing the same paths. The last attempts do not write the project's refs or index.
 */
function retryUntilSynced(sync: Sync, sides: Side[]): PassResult {
  let blockReason: string | undefined;
  for (let attempt = 1; ; attempt++) {
    const result = sync.runPass(sync.listDirtyPaths(sides), {
      isFinal: true,
      blockReason,
      waitForReaders: attempt <= READER_ATTEMPTS,
    });
    const isReadOnly =
      result.failures.some(({ error }) => hasCode(error, 'EACCES')) && restoreMirrorPermissions(sync.context, result);
    const unread =
      result.scan?.unreadable.some(({ side }) => side === 'mirror') && restoreMirrorPermissions(sync.context, result);
    if (result.retry.length === 0 && !result.gitError && !isReadOnly && !unread) return result;
    if (attempt === ATTEMPTS)
      throw result.gitError ?? new SandboxError('project-busy', `${result.retry[0]} keeps changing`);
    if (attempt >= ATTEMPTS - 3 && result.gitError)
      blockReason = getErrorMessage(result.gitError) || "the project's index is locked";
    sleepSync(RETRY_MS * attempt);
  }
}

/** The agent may have removed permissions from its own files or directories. Returns whether any were restored. */
function restoreMirrorPermissions({ roots }: SyncContext, { scan, failures }: PassResult): boolean {
  const toMirror = failures
    .filter(({ action }) => action.type !== 'to-project')
    .map(({ action }) => action.comparison.path);
  const unread = (scan?.unreadable ?? []).filter(({ side }) => side === 'mirror').map(({ path }) => path);
  let opened = false;
  for (const path of [...unread, ...toMirror].flatMap((name) => [getParentPath(name), name])) {
    const stats = ignoreErrors(() => lstatIfExists(toDiskPath(roots.mirror, path)));
    const needed = stats?.isDirectory() ? 0o700 : 0o400;
    if (!stats || stats.isSymbolicLink() || (stats.mode & needed) === needed) continue;
    chmodSync(toDiskPath(roots.mirror, path), stats.mode | needed);
    opened = true;
  }
  return opened;
}

/** Saves the agent's version of a path that could not be written to the project. */
function saveRejectedWrite(context: SyncContext, path: string, error: unknown): boolean {
  const { base, journal, roots } = context;
  const reason = `the project refused it (${(error as NodeJS.ErrnoException).code ?? getErrorMessage(error).split(':')[0]})`;
  const stats = lstatIfExists(toDiskPath(roots.mirror, path));
  const files = stats?.isDirectory()
    ? listFilesRecursively(roots.mirror, path)
    : stats || base.entries.has(path)
      ? [path]
      : [];
  const changed = files.filter(
    (file) => !hasSameContent(readFileState(toDiskPath(roots.mirror, file)), base.entries.get(file)),
  );
  for (const file of changed) {
    const isKept = journal.entries.some(
      (entry) => entry.type === 'aside' && entry.path === file && entry.reason === reason,
    );
    if (!isKept)
      journal.saveConflictCopy(
        file,
        reason,
        lstatIfExists(toDiskPath(roots.mirror, file)) && toDiskPath(roots.mirror, file),
      );
  }
  return changed.length > 0;
}

function saveAllFiles({ journal }: SyncContext, root: string, reason: string, path = ''): void {
  const files = lstatIfExists(toDiskPath(root, path))?.isDirectory() ? listFilesRecursively(root, path) : [path];
  for (const file of files)
    if (getFileKind(lstatIfExists(toDiskPath(root, file))))
      journal.saveConflictCopy(file, reason, toDiskPath(root, file));
}
