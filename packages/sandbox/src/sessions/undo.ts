import { join, resolve } from 'node:path';
import { copyTree } from '@agentworkforce/system';
import { removeTree } from '../disk/files.js';
import { flushToDisk } from '../disk/fsync.js';
import { withLock } from '../disk/lock.js';
import { listFilesRecursively, lstatIfExists } from '../disk/paths.js';
import { readLog, skipNewerFormat } from '../disk/stored.js';
import { SandboxError } from '../errors.js';
import { encodeIndex, readIndex } from '../git/index-file.js';
import { shareObjects } from '../git/objects.js';
import { getObjectFormat, locateRepo, type Repo } from '../git/repo.js';
import {
  applyChanges,
  type Change,
  computeIndexFingerprint,
  getCurrentBranch,
  isRef,
  isShared,
  listOtherWorktreeBranches,
  readState,
} from '../git/state.js';
import { getSettingBranch } from '../git/upstream.js';
import { orderStashes, writeChanges, writeIndex } from '../git/write-state.js';
import { getProjectLockFile } from '../mirror/slot.js';
import { OpenFiles } from '../open-files/open-files.js';
import type { Environment, SessionRecord } from '../sandbox-types.js';
import { createStillRunningError } from './actions.js';
import { type GitEntry, Journal, type JournalEntry } from './journal.js';
import { getSessionDirectory, saveRecord } from './record-file.js';
import { type FileUndoResult, listFileEntries, undoFiles } from './undo-files.js';

export interface UndoResult extends FileUndoResult {
  sessionId: string;
  /** The restored refs, each with the value that the session had given it. */
  refs: { name: string; was: string | null }[];
  /** Refs that the user has moved since. */
  refsLeft: string[];
  /** Where the agent's versions of the restored files are now. */
  undoneAt?: string;
}

/** Restores the project's files and refs to their state before the session, except for the user's later changes. */
export function undoSession(home: string, record: SessionRecord, env: Environment): UndoResult {
  assertFinalized(record);
  const journal = new Journal(record.id, getSessionDirectory(home, record.id), record.projectRoot, new OpenFiles(env));
  const undoneAt = join(journal.directory, 'undone');
  return withLock(getProjectLockFile(home, record.projectRoot), () => {
    const steps = journal.entries.filter((entry) => entry.type === 'git');
    const undoRepo = (prefix: string): Pick<UndoResult, 'refs' | 'refsLeft'>[] => {
      const repo = locateRepo(join(record.projectRoot, prefix));
      if (!repo) return [];
      shareObjects(journal.getObjectsDirectory(prefix), repo, false);
      return [
        undoGit(
          repo,
          env,
          steps.filter((step) => step.repo === prefix),
        ),
      ];
    };
    removeNewRepos(journal, record, undoneAt);
    const prefixes = [...new Set(steps.map(({ repo }) => repo))];
    // A submodule that the session removed can be found again only once its `.git` file is back.
    const removed = prefixes.filter((prefix) => !locateRepo(join(record.projectRoot, prefix)));
    const results = prefixes.flatMap(undoRepo);
    const files = undoFiles(journal, record.projectRoot, listFileEntries(journal), env);
    results.push(...removed.flatMap(undoRepo));
    saveRecord(home, { ...record, state: files.retryable ? 'settled' : 'undone', undoneAt: new Date().toISOString() });
    flushToDisk();
    return {
      sessionId: record.id,
      ...files,
      refs: results.flatMap(({ refs }) => refs),
      refsLeft: results.flatMap(({ refsLeft }) => refsLeft),
      undoneAt: lstatIfExists(undoneAt) && undoneAt,
    };
  });
}

/** Whether the session changed any file, ref or repository of the project. */
export function hasUndoableChanges(home: string, { id }: SessionRecord): boolean {
  const entries = skipNewerFormat(() => readLog<JournalEntry>(join(getSessionDirectory(home, id), 'journal')));
  const isUndoable = (entry: JournalEntry): boolean =>
    entry.type === 'git'
      ? entry.changes.some(([key]) => !key.startsWith('refs/remotes/'))
      : entry.type === 'file' || entry.type === 'new-repo' || entry.type === 'new-worktree';
  return entries?.some(isUndoable) ?? true;
}

function removeNewRepos(journal: Journal, { projectRoot, endedAt }: SessionRecord, undoneAt: string): void {
  for (const entry of journal.entries) {
    if (entry.type !== 'new-repo' && entry.type !== 'new-worktree') continue;
    const path = entry.type === 'new-repo' ? join(entry.repo, '.git') : entry.gitDir;
    const gitDir = resolve(projectRoot, path);
    if (!isUntouchedSince(gitDir, endedAt)) continue;
    copyTree(gitDir, join(undoneAt, path.replaceAll('../', '')));
    removeTree(gitDir);
  }
}

function undoGit(repo: Repo, env: Environment, steps: GitEntry[]): Pick<UndoResult, 'refs' | 'refsLeft'> {
  const [fingerprint, index, state] = [
    computeIndexFingerprint(repo),
    readIndex(repo, env),
    readState(
      repo,
      env,
      steps.flatMap(({ changes }) => changes.map(([key]) => key)),
    ),
  ];
  const getCurrentValue = (key: string): string | null =>
    (key.startsWith('index:') ? index.entries.get(key.slice(6)) : state.get(key)) ?? null;
  const targetValues = new Map<string, string | null>();
  const rebase = new Set<string>();
  for (const [key, from, to] of steps.flatMap(({ changes }) => changes).reverse()) {
    const value = targetValues.has(key) ? targetValues.get(key) : getCurrentValue(key);
    if (value === to && !rebase.has(key)) targetValues.set(key, from);
    else if (value !== from) rebase.add(key);
  }
  // Remote-tracking refs reflect the remote, which `undo` does not change.
  for (const key of targetValues.keys()) if (key.startsWith('refs/remotes/')) targetValues.delete(key);
  // If the user has committed on or left the session's checkout, HEAD, its branch and the index are not restored.
  const isBuiltOn = rebase.has('HEAD') || rebase.has(getCurrentBranch(state));
  const inUse = listOtherWorktreeBranches(repo, env);
  const isLeftUnchanged = (key: string): boolean =>
    inUse.has(key) || (isBuiltOn && (key === getCurrentBranch(state) || !isShared(key)));
  const changes = [...targetValues]
    .map(([key, to]): Change => [key, getCurrentValue(key), to])
    .filter(([key, from, to]) => from !== to && !isLeftUnchanged(getSettingBranch(key) ?? key));
  if (changes.some(([key]) => key.startsWith('index:'))) {
    const entries = applyChanges(index.entries, changes, 'index:');
    const getIndexStat = (path: string): Buffer | undefined =>
      entries.get(path) === index.entries.get(path) ? index.getStat(path) : undefined;
    writeIndex(
      repo,
      encodeIndex({ entries, skipped: index.skipped, getStat: getIndexStat }, getObjectFormat(repo)),
      fingerprint,
    );
  }
  writeChanges(repo, env, changes.reverse());
  if (changes.some(([key, from]) => key.startsWith('stash:') && from === null))
    orderStashes(
      repo,
      env,
      steps.flatMap(({ stashes }) => stashes),
    );
  return {
    refs: changes
      .filter(([key]) => isRef(key) || key.startsWith('stash:'))
      .map(([key, was]) =>
        isRef(key) ? { name: key, was } : { name: 'refs/stash', was: was === null ? null : key.slice(6) },
      ),
    refsLeft: [...rebase].filter(isRef),
  };
}

function isUntouchedSince(gitDir: string, time: string | undefined): boolean {
  const files = listFilesRecursively(gitDir).filter((name) => name !== 'index');
  return (
    files.length > 0 &&
    files.every((name) => (lstatIfExists(join(gitDir, name))?.mtimeMs ?? 0) <= Date.parse(time ?? '') + 1)
  );
}

function assertFinalized(record: SessionRecord): void {
  if (record.state === 'running') throw createStillRunningError(record);
  if (record.state === 'settled') return;
  const next = { held: 'discard', interrupted: 'recover' }[record.state as string];
  throw new SandboxError('nothing-to-undo', `session ${record.id} cannot be undone: it is ${record.state}`, {
    hint: next && `Run \`agentworkforce sessions ${next} ${record.id}\`.`,
  });
}
