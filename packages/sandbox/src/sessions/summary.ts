import { join } from 'node:path';
import { holdsNoData } from '../data-stores/data-store.js';
import { hasToolStateChanges } from '../git/git-directory.js';
import { readCommits } from '../git/history.js';
import { locateRepo, splitLines, tryRunGit } from '../git/repo.js';
import { diffMaps, formatDeletions, isShared, listTips } from '../git/state.js';
import type { Sync } from '../mirror/sync.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { type FileState, isSameState } from '../reconcile/file-state.js';
import type { PathComparison } from '../reconcile/reconcile.js';
import { type ScanResult, scanPaths } from '../reconcile/scan.js';
import type { SyncSummary } from '../sandbox-types.js';
import { saveUnsyncedWrites } from '../unsynced/save-writes.js';
import type { Journal } from './journal.js';
import { listFileEntries } from './undo-files.js';

export interface FileChange {
  path: string;
  before?: FileState;
  after?: FileState;
}

/** Builds the sync summary from the journal. */
export function summarize(context: SyncContext): SyncSummary {
  const { entries, sessionId } = context.journal;
  const branches = entries.filter((entry) => entry.type === 'branch');
  const unsynced = entries.filter((entry) => entry.type === 'unsynced');
  return {
    ...createEmptySummary(sessionId),
    changedFiles: listNetChanges(context.journal).map(({ path }) => path),
    setAside: entries
      .filter((entry) => entry.type === 'aside')
      .map(({ path, reason, keptAt }) => ({ path, reason, keptAt })),
    commits: countCommits(context),
    branches: [
      ...new Map(branches.map(({ name, reason, repo }) => [`${repo} ${name}`, { name, reason, repo }])).values(),
    ],
    reinstall: [...new Set(unsynced.flatMap(({ reinstall }) => reinstall))],
    leftBehind: [...new Set(unsynced.flatMap(({ leftBehind }) => leftBehind))],
    warnings: [
      ...entries.flatMap((entry) => (entry.type === 'warning' ? entry.message : [])),
      ...formatDeletions(entries.flatMap((entry) => (entry.type === 'git' ? entry.changes : []))),
    ],
  };
}

export function createEmptySummary(sessionId: string): SyncSummary {
  return {
    sessionId,
    changedFiles: [],
    held: false,
    setAside: [],
    commits: 0,
    branches: [],
    reinstall: [],
    leftBehind: [],
    warnings: [],
    unsettled: false,
  };
}

/** The summary of the mirror's pending changes, or undefined if there are none. */
export function summarizePendingChanges(sync: Sync, hasPendingFiles: boolean): SyncSummary | undefined {
  const { observations: comparisons, hasNewRepo, zones } = listPendingChanges(sync);
  saveUnsyncedWrites(sync.context, sync.dependencies, zones);
  let [commits, usedGit] = [0, hasNewRepo];
  const summary = summarize(sync.context);
  for (const pair of sync.pairs.values()) {
    if (!pair.isIntact) continue;
    const { state, fingerprint, index } = pair.snapshot('mirror');
    const rebase = diffMaps(pair.ancestorState, state).filter(([key]) => pair === pair.main || !isShared(key));
    summary.warnings.push(...formatDeletions(rebase));
    usedGit ||=
      rebase.length > 0 ||
      hasToolStateChanges(pair) ||
      pair.listNewReflogLines().some((line) => line.includes('\tcommit')) ||
      (fingerprint !== pair.stored.indexStamps.mirror &&
        diffMaps(pair.getAncestorEntries(), index().entries).length > 0);
    const tips = listTips(
      rebase.filter(([key]) => /^(?:HEAD|refs\/heads\/)/.test(key)).map(([key, , to]) => [key, to]),
    );
    if (tips.length > 0)
      commits += readCommits(pair.mirror, sync.context.env, [
        ...tips,
        ...listTips(pair.ancestorState).map((id) => `^${id}`),
      ]).length;
  }
  if (comparisons.length === 0 && !usedGit && !hasPendingFiles) return undefined;
  const changedFiles = comparisons.filter(({ base, mirror }) => involvesFile(base, mirror)).map(({ path }) => path);
  return { ...summary, changedFiles: changedFiles.sort(), commits, held: true };
}

/** The paths that the agent has changed in the mirror. */
export function listPendingChanges(sync: Sync): {
  observations: PathComparison[];
  hasNewRepo: boolean;
  zones: ScanResult['zones'];
} {
  const scan = scanPaths(sync.context, new Set(sync.listDirtyPaths(['mirror'])), { includeStores: true });
  const isNew = (prefix: string): boolean =>
    !sync.pairs.get(prefix)?.isIntact && locateRepo(join(sync.context.roots.mirror, prefix)) !== undefined;
  const isLeftOut = sync.createSparseExclusionTest();
  return {
    zones: scan.zones,
    observations: scan.comparisons.filter(
      (scanned) =>
        !isSameState(scanned.base, scanned.mirror) &&
        !isLeftOut(scanned) &&
        !holdsNoData(scanned.path, scanned.mirror?.size),
    ),
    hasNewRepo: [...scan.repos].some(isNew) || scan.unreadable.some(({ side }) => side === 'mirror'),
  };
}

/** The files whose state after the session differs from their state before it. */
export function listNetChanges(journal: Journal): FileChange[] {
  const changes = new Map<string, FileChange>();
  for (const { path, before, after } of listFileEntries(journal)) {
    changes.set(path, { path, before: changes.has(path) ? changes.get(path)?.before : before, after });
  }
  return [...changes.values()]
    .filter(({ before, after }) => involvesFile(before, after) && !isSameState(before, after))
    .filter(({ path }) => !/(?:^|\/)\.git\//.test(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

function involvesFile(...versions: (FileState | undefined)[]): boolean {
  return versions.some((version) => version && version.kind !== 'folder');
}

/** A commit that was synced and then amended or rebased counts once. */
function countCommits({ journal, roots, env }: SyncContext): number {
  const steps = journal.entries
    .filter((entry) => entry.type === 'git' || entry.type === 'branch')
    .filter(({ commits }) => commits.length > 0);
  const reachable = [...new Set(steps.map(({ repo }) => repo))].flatMap((prefix) => {
    const ids = new Set(steps.filter(({ repo }) => repo === prefix).flatMap(({ commits }) => commits));
    const repo = steps.length > 1 ? locateRepo(join(roots.project, prefix)) : undefined;
    const unreachable =
      repo && tryRunGit(repo, env, ['rev-list', '--stdin', '--not', '--all'], { input: `${[...ids].join('\n')}\n` });
    for (const id of splitLines(unreachable?.toString() ?? '')) ids.delete(id);
    return [...ids];
  });
  return new Set(reachable).size;
}
