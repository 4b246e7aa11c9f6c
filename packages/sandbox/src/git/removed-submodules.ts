import { dirname, join } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import {
  getBaseName,
  isPathInside,
  listFilesRecursively,
  lstatIfExists,
  readDirectoryIfExists,
  toDiskPath,
  toRelativePath,
} from '../disk/paths.js';
import { readFileState } from '../reconcile/file-state.js';
import { readCommits } from './history.js';
import { MIRROR_MARKER_FILE } from './mirror-repo.js';
import { shareLfsObjects, shareObjects } from './objects.js';
import type { RepoPair } from './pair.js';
import { runGit, tryRunGit } from './repo.js';
import { listTips, readState } from './state.js';

/**
 * `git rm` and `git submodule deinit` move a submodule's repository into its parent's `.git/modules`. Its commits are
 * saved on fallback branches in the project's submodule.
 */
export function saveAbsorbedCommits(pair: RepoPair, parents: RepoPair[]): void {
  const { journal, env } = pair.workspace;
  const marks = parents
    .map(({ mirror }) => join(mirror.gitDir, 'modules'))
    .flatMap((modules) =>
      listFilesRecursively(modules).flatMap((file) =>
        getBaseName(file) === MIRROR_MARKER_FILE ? join(modules, file) : [],
      ),
    );
  const mark = marks.find((file) => readTextOrEmpty(file) === pair.mirror.workTree);
  if (!mark) return;
  const moved = { workTree: dirname(mark), gitDir: dirname(mark), commonDir: dirname(mark) };
  // The project's submodule may have no working tree either.
  const project = { ...pair.project, workTree: pair.project.gitDir };
  shareObjects(join(moved.gitDir, 'objects'), project, false);
  shareLfsObjects(moved, project);
  const known = listTips(readState(project, env)).map((tip) => `^${tip}`);
  for (const [key, value] of readState(moved, env)) {
    const [tip] = listTips([[key, value]]);
    const commits = tip && !key.startsWith('refs/remotes/') ? readCommits(project, env, [tip, ...known]) : [];
    if (!tip || commits.length === 0) continue;
    const name = `agentworkforce/${journal.sessionId}/${key
      .replace(/^refs\/heads\/|^refs\//, '')
      .replace(':', '-')
      .replace(/^HEAD$/, 'detached')}`;
    const reason = 'the agent removed the submodule';
    journal.add({ type: 'branch', repo: pair.prefix, name, reason, commits: commits.map(({ id }) => id) });
    runGit(project, env, ['update-ref', `refs/heads/${name}`, `${tip}^{commit}`]);
  }
}

/**
 * Removes the `.git` file and directory of a submodule or worktree that has no other files. The repository that the
 * file points to is kept. Returns false if the checkout is not empty or cannot be removed.
 */
export function removeEmptyCheckout(pair: RepoPair, parents: RepoPair[]): boolean {
  const { journal, roots, env, rules } = pair.workspace;
  const [link, directory] = [pair.toProjectPath('.git'), toDiskPath(roots.project, pair.prefix)];
  const current = readFileState(toDiskPath(roots.project, link));
  if (pair.prefix === '' || current?.kind !== 'file' || rules.isReadOnly(pair.prefix, true)) return false;
  if (lstatIfExists(toDiskPath(roots.mirror, link)) || readDirectoryIfExists(directory).length > 1) return false;
  // Git cannot open a repository whose `core.worktree` is missing. Without the setting it uses the `.git` file.
  if (pair.project.gitDir === pair.project.commonDir)
    tryRunGit(pair.project, env, ['config', '--local', '--unset', 'core.worktree']);
  journal.change(link, current, undefined);
  const isTracked = parents.some(
    (parent) =>
      parent !== pair &&
      isPathInside(pair.prefix, parent.prefix) &&
      parent.getIndex('project').entries.has(toRelativePath(parent.prefix, pair.prefix)),
  );
  if (!isTracked) journal.change(pair.prefix, readFileState(directory), undefined);
  return true;
}
