import { listAncestors, lstatIfExists, readDirectoryIfExists, toDiskPath } from '../disk/paths.js';
import {
  type FileState,
  hasSameContent,
  readFileState,
  type ScannedFileState,
  UNREAD,
} from '../reconcile/file-state.js';
import type { Replacement } from '../reconcile/write.js';
import { type FileEntry, FileInUseError } from '../sessions/journal.js';
import { listFileEntries } from '../sessions/undo-files.js';
import { readCommits } from './history.js';
import { isStagedAs } from './index-file.js';
import type { RepoPair } from './pair.js';
import { runGitForBytes } from './repo.js';
import { type Change, computeIndexFingerprint, listStashes } from './state.js';

/** Applies the agent's checkout to project files that are protected or excluded by a sparse checkout. */
export function applyCheckoutToUnmirroredFiles(pair: RepoPair, staged: Change[]): void {
  const { rules, roots } = pair.workspace;
  const changes = staged.map(([key, from, to]) => ({
    file: key.slice(6),
    path: pair.toProjectPath(key.slice(6)),
    from,
    to,
  }));
  // If the project is sparse too, a new file that the mirror excludes is excluded there as well.
  const leftOut = staged.length > 0 ? pair.listSparseExclusions() : new Set();
  const isLeftOut = (file: string, from: string | null): boolean =>
    leftOut.has(file) && (from !== null || pair.getIndex('project').skipped.size === 0);
  const unreached = changes.filter(
    ({ file, path, from }) => rules.isHidden(path) || rules.isReadOnly(path) || isLeftOut(file, from),
  );
  if (unreached.length === 0) return;
  // `git reset` may or may not update the working tree. The visible files show which mode was used.
  const wasReset = pair.listNewReflogLines().some((line) => /^(\w+) (?!\1).*\treset: /.test(line));
  if (
    wasReset &&
    !changes.some(
      ({ path, to }) => !rules.isHidden(path) && isStagedAs(readFileState(toDiskPath(roots.mirror, path)), to),
    )
  )
    return;
  for (const { file, from, to } of unreached) updateIfUnmodified(pair, file, from, to);
}

/** In a sparse checkout git overwrites untracked files, so the user's version is saved as a conflict copy. */
export function saveOverwrittenUntrackedFiles(
  pair: RepoPair,
  staged: Change[],
  wasCheckedOut: (file: string, to: string | null) => boolean,
): void {
  const { journal, roots, base } = pair.workspace;
  for (const [key, from, to] of staged) {
    const path = pair.toProjectPath(key.slice(6));
    const known = base.entries.get(path);
    if (
      from !== null ||
      known?.kind !== 'file' ||
      isStagedAs(known, to) ||
      !lstatIfExists(toDiskPath(roots.project, path))
    )
      continue;
    if (wasCheckedOut(key.slice(6), to))
      journal.saveConflictCopy(path, 'an untracked file that a checkout replaced', toDiskPath(roots.project, path));
  }
}

/**
 * Applies a user's stash to files with built-in protection when the agent has applied it: the content is the user's.
 */
export function applyStashesToProtectedFiles(pair: RepoPair): void {
  const { journal, rules, roots, env } = pair.workspace;
  if (computeIndexFingerprint(pair.mirror) === pair.stored.indexStamps.mirror) return;
  const steps = journal.entries.filter((entry) => entry.type === 'git');
  const agents = new Set(steps.flatMap(({ changes }) => changes.flatMap(([key, from]) => (from === null ? key : []))));
  const stashes = [...new Set([...listStashes(pair.ancestorState), ...steps.flatMap((step) => step.stashes)])];
  // A stash's second and third parents hold its staged and its untracked files.
  const commits = stashes.flatMap((id) => (agents.has(`stash:${id}`) ? [] : [id, `${id}^2`, `${id}^3`]));
  if (commits.length === 0) return;
  const stashed = readCommits(pair.project, env, commits, ['--no-walk']).flatMap(({ files }) => files);
  for (const { path: file, blob, mode } of stashed) {
    const path = pair.toProjectPath(file);
    if (!blob || rules.isRestricted(path) || !(rules.isHidden(path) || rules.isReadOnly(path))) continue;
    const wasFollowed = listFileEntries(journal).some((entry) => entry.path === path && entry.after?.content === blob);
    if (wasFollowed || !isStagedAs(readFileState(toDiskPath(roots.mirror, path)), `${mode} ${blob}`)) continue;
    updateIfUnmodified(pair, file, pair.getIndex('project').entries.get(file) ?? null, `${mode} ${blob}`);
  }
}

/**
 * Git refuses to merge a branch over uncommitted edits, even identical ones. So when commits go to a fallback branch,
 * files that only the agent has changed are reverted to the user's commit.
 */
export function revertCommittedFiles(
  pair: RepoPair,
  files: Set<string>,
  users: Map<string, string>,
  agents: Map<string, string>,
): void {
  const { journal, roots } = pair.workspace;
  const histories = new Map([...files].map((file): [string, FileEntry[]] => [pair.toProjectPath(file), []]));
  for (const entry of listFileEntries(journal).reverse()) histories.get(entry.path)?.push(entry);
  for (const file of files) {
    const path = pair.toProjectPath(file);
    const current = readFileState(toDiskPath(roots.project, path));
    const first = findFirstChangeSince(users.get(file), current, histories.get(path) ?? []);
    if (!first || current?.kind === 'folder') continue;
    if (current && !isStagedAs(current, agents.get(file)))
      journal.saveConflictCopy(
        path,
        "edited after its commit, which is on the session's branch",
        toDiskPath(roots.project, path),
      );
    // The conflict copy is a hard link, which changed the file's ctime and so its fingerprint.
    const now = readFileState(toDiskPath(roots.project, path));
    const saved = first.before && first.saved && { ...first.before, source: journal.getUndoFile(first.saved) };
    if (hasSameContent(now, current)) checkOutFile(pair, file, users.get(file) ?? null, now, saved || undefined);
  }
}

/** The journal entry that replaced `committed`, if only this session's changes lead from it to `current`. */
function findFirstChangeSince(
  committed: string | undefined,
  current: FileState | undefined,
  newestFirst: FileEntry[],
): FileEntry | undefined {
  let version = current;
  for (const entry of isStagedAs(current, committed) ? [] : newestFirst) {
    if (!hasSameContent(entry.after, version)) break;
    version = entry.before;
    if (isStagedAs(version, committed)) return entry;
  }
  return undefined;
}

/** Updates one project file as a checkout would: only if it still matches the index entry `from`. */
function updateIfUnmodified(pair: RepoPair, file: string, from: string | null, to: string | null): void {
  const current = readFileState(toDiskPath(pair.workspace.roots.project, pair.toProjectPath(file)));
  if (isStagedAs(current, from) && !isStagedAs(current, to) && current?.kind !== 'folder')
    checkOutFile(pair, file, to, current);
}

/** Leaves a file that a process has open as it is, with a warning. */
function checkOutFile(...args: Parameters<typeof writeCheckedOutFile>): void {
  try {
    writeCheckedOutFile(...args);
  } catch (error) {
    if (!(error instanceof FileInUseError)) throw error;
    args[0].workspace.journal.warn(error.message);
  }
}

/** Passing a `saved` copy of that version avoids a git subprocess. */
function writeCheckedOutFile(
  pair: RepoPair,
  file: string,
  to: string | null,
  current: ScannedFileState | undefined,
  saved?: Replacement,
): void {
  const { roots, journal, env } = pair.workspace;
  const path = pair.toProjectPath(file);
  const readProjectState = (name: string): ScannedFileState | undefined =>
    readFileState(toDiskPath(roots.project, name));
  if (
    listAncestors(path).some(
      (directory) => lstatIfExists(toDiskPath(roots.project, directory))?.isDirectory() === false,
    )
  )
    return;
  if (to === null) {
    journal.change(path, current, undefined);
    for (const directory of listAncestors(path)) {
      if (readDirectoryIfExists(toDiskPath(roots.project, directory)).length > 0) break;
      journal.change(directory, readProjectState(directory), undefined);
    }
    return;
  }
  const [mode, id = ''] = to.split(' ');
  if (mode === '160000') return;
  const umask = process.umask();
  for (const directory of listAncestors(path).reverse()) {
    if (!readProjectState(directory))
      journal.change(directory, undefined, { kind: 'folder', mode: 0o777 & ~umask, content: '' });
  }
  if (saved) {
    journal.change(path, current, saved);
    return;
  }
  if (mode === '120000') {
    journal.change(path, current, {
      kind: 'link',
      mode: 0,
      content: runGitForBytes(pair.project, env, ['cat-file', 'blob', id]).toString(),
    });
    return;
  }
  const bytes = runGitForBytes(pair.project, env, ['cat-file', '--filters', `--path=${file}`, id]);
  journal.change(path, current, {
    kind: 'file',
    mode: (mode === '100755' ? 0o777 : 0o666) & ~umask,
    content: UNREAD,
    bytes,
  });
}
