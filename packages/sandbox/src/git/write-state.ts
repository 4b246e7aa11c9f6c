import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { linkOrCopy, removeTree, writeFileAtomic } from '../disk/files.js';
import { listFilesRecursively, lstatIfExists } from '../disk/paths.js';
import { hasCode } from '../errors.js';
import { ConcurrentModificationError } from '../reconcile/write.js';
import type { Environment } from '../sandbox-types.js';
import { ROOT_REF, usesReftable } from './reftable.js';
import { getIndexFile, type Repo, runGit, splitLines } from './repo.js';
import { type Change, computeIndexFingerprint, getSymrefTarget, isRef, listStashes, readState } from './state.js';

export const REFLOG_MESSAGE = 'agentworkforce: sync';
const INDEX_TEMP_FILE = 'index.agentworkforce';

/** Writes refs, HEAD, stashes and operation state. Each ref update is a compare-and-swap. */
export function writeChanges(repo: Repo, env: Environment, changes: Change[]): void {
  const refs = changes.filter(([key]) => isRef(key));
  const updates = refs.filter(([, , to]) => to !== null && !getSymrefTarget(to));
  writeFiles(repo, env, changes);
  // Git refuses `a` and `a/b` in one transaction, and HEAD together with the branch that it names.
  runRefTransaction(
    repo,
    env,
    refs.filter(([, , to]) => to === null),
  );
  runRefTransaction(
    repo,
    env,
    updates.filter(([key]) => key !== 'HEAD'),
  );
  runRefTransaction(
    repo,
    env,
    updates.filter(([key]) => key === 'HEAD'),
  );
  for (const [key, , to] of refs) {
    const target = getSymrefTarget(to);
    if (target) runGit(repo, env, ['symbolic-ref', '-m', REFLOG_MESSAGE, key, target]);
  }
  writeStashes(
    repo,
    env,
    changes.filter(([key]) => key.startsWith('stash:')),
  );
  for (const [key, , to] of changes.filter(([name]) => name.startsWith('config:'))) {
    const args = to === null ? ['--unset-all', key.slice(7)] : ['--replace-all', key.slice(7), to];
    runGit(repo, env, ['config', '--local', ...args]);
  }
}

/**
 * Moves these stashes to the bottom of the stack, oldest first. Each is stored again before its old entry is dropped.
 */
export function orderStashes(repo: Repo, env: Environment, oldestFirst: string[]): void {
  const state = readState(repo, env);
  const present = listStashes(state);
  const requested = [...new Set([...oldestFirst, ...present])].filter((id) => present.includes(id));
  let inPlace = 0;
  for (const id of present) if (id === requested[inPlace]) inPlace++;
  for (const id of requested.slice(inPlace)) {
    storeStash(repo, env, id, state.get(`stash:${id}`));
    const old = splitLines(runGit(repo, env, ['stash', 'list', '--format=%H'])).lastIndexOf(id);
    if (old > 0) runGit(repo, env, ['stash', 'drop', '--quiet', `stash@{${old}}`]);
  }
}

/** Replaces the index under `index.lock`. Throws if its fingerprint is no longer `expectedFingerprint`. */
export function writeIndex(repo: Repo, bytes: Buffer, expectedFingerprint: number): void {
  const [tempFile, lock] = [join(repo.gitDir, INDEX_TEMP_FILE), `${getIndexFile(repo)}.lock`];
  releaseIndex(repo);
  writeFileSync(tempFile, bytes);
  try {
    linkOrCopy(tempFile, lock);
    if (computeIndexFingerprint(repo) !== expectedFingerprint) throw new ConcurrentModificationError();
    renameSync(lock, getIndexFile(repo));
  } catch (error) {
    throw hasCode(error, 'EEXIST') ? new ConcurrentModificationError() : error;
  } finally {
    releaseIndex(repo);
  }
}

/** Removes the launcher's `index.lock`, also after a crash. It is recognized by sharing an inode with the temp file. */
export function releaseIndex(repo: Repo): void {
  const tempFile = lstatIfExists(join(repo.gitDir, INDEX_TEMP_FILE));
  if (!tempFile) return;
  const lockFile = `${getIndexFile(repo)}.lock`;
  if (lstatIfExists(lockFile)?.ino === tempFile.ino) unlinkSync(lockFile);
  unlinkSync(join(repo.gitDir, INDEX_TEMP_FILE));
}

function runRefTransaction(repo: Repo, env: Environment, changes: Change[]): void {
  if (changes.length === 0) return;
  const lines = changes.map(([key, from, to]) => {
    const expected = getSymrefTarget(from) ? '' : ` ${from ?? '0'.repeat(to?.length ?? 0)}`;
    return to === null ? `delete ${key}${expected}\n` : `update ${key} ${to}${expected}\n`;
  });
  runGit(repo, env, ['update-ref', '--no-deref', '-m', REFLOG_MESSAGE, '--stdin'], { input: lines.join('') });
}

function writeFiles(repo: Repo, env: Environment, changes: Change[]): void {
  for (const [key, , to] of changes.filter(([name]) => name.startsWith('file:'))) {
    const [directory, name] = [key === 'file:shallow' ? repo.commonDir : repo.gitDir, key.slice(5)];
    if (ROOT_REF.test(name) && usesReftable(repo)) {
      const args = to === null ? ['-d', name] : [name, Buffer.from(to, 'base64').toString().trim()];
      runGit(repo, env, ['update-ref', '--no-deref', ...args]);
    } else if (to !== null) writeFileAtomic(join(directory, name), Buffer.from(to, 'base64'));
    else removeTree(directory, name);
  }
  for (const directory of ['rebase-merge', 'rebase-apply', 'sequencer']) {
    if (listFilesRecursively(join(repo.gitDir, directory)).every((name) => name === 'patch'))
      removeTree(repo.gitDir, directory);
  }
}

function writeStashes(repo: Repo, env: Environment, changes: Change[]): void {
  for (const [key, from, to] of changes.toSorted((a, b) => Number(a[2] !== null) - Number(b[2] !== null))) {
    if (from !== null) {
      const newestFirst = listStashes(readState(repo, env)).reverse();
      const position = newestFirst.indexOf(key.slice(6));
      if (position >= 0) runGit(repo, env, ['stash', 'drop', '--quiet', `stash@{${position}}`]);
    }
    if (to !== null) storeStash(repo, env, key.slice(6), to);
  }
}

function storeStash(repo: Repo, env: Environment, id: string, message: string | undefined): void {
  runGit(repo, env, ['update-ref', '--create-reflog', '-m', message || 'stash', 'refs/stash', id]);
}
