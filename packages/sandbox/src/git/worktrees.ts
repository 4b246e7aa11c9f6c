import { mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { readTextOrEmpty, removeTree, withParentDirectory, writeFileAtomic } from '../disk/files.js';
import {
  isPathInside,
  listFilesRecursively,
  lstatIfExists,
  readDirectoryIfExists,
  toRelativePath,
} from '../disk/paths.js';
import { rebasePath, UNREAD } from '../reconcile/file-state.js';
import type { Environment } from '../sandbox-types.js';
import { MIRROR_MARKER_FILE } from './mirror-repo.js';
import { shareObjects } from './objects.js';
import type { RepoPair } from './pair.js';
import { ROOT_REF, usesReftable } from './reftable.js';
import type { Repo } from './repo.js';
import { type Change, getCurrentBranch, getHeadCommit, readState } from './state.js';
import { writeChanges } from './write-state.js';

/** The config and the sparse checkout that hides files are not copied. */
const EXCLUDED_PATHS = /^(?:config|info\/|modules\/|HEAD$|gitdir$)|\.lock$/;

/** Registers each worktree that the agent has added with the project's repository, or warns why it cannot. */
export function adoptWorktrees(pair: RepoPair): void {
  const { journal, roots, visibleRoot, slot, env } = pair.workspace;
  for (const name of readDirectoryIfExists(join(pair.mirror.gitDir, 'worktrees'))) {
    const gitDir = join(pair.mirror.gitDir, 'worktrees', name);
    const visibleGitDir = rebasePath(gitDir, roots.mirror, visibleRoot);
    const visiblePath = dirname(resolve(visibleGitDir, readTextOrEmpty(join(gitDir, 'gitdir')).trim()));
    const isInside = isPathInside(visiblePath, visibleRoot);
    const workTree = rebasePath(visiblePath, visibleRoot, roots.mirror);
    const link = join(workTree, '.git');
    const readFirstLine = lstatIfExists(link)?.isFile() ? readTextOrEmpty(link).replace(/^gitdir:/, '') : '';
    if (lstatIfExists(join(gitDir, MIRROR_MARKER_FILE)) || resolve(visiblePath, readFirstLine.trim()) !== visibleGitDir)
      continue;
    const state = readState({ workTree, gitDir, commonDir: pair.mirror.commonDir }, env);
    const target = rebasePath(visiblePath, visibleRoot, roots.project);
    const path = toRelativePath(roots.project, join(target, '.git'));
    if (isInside && lstatIfExists(join(target, '.git'))) continue;
    shareObjects(join(pair.mirror.commonDir, 'objects'), pair.project, false);
    if (isInside ? !lstatIfExists(target)?.isDirectory() : isPathInside(visiblePath, slot.directory)) {
      const where =
        getCurrentBranch(state) === 'HEAD'
          ? `at ${getHeadCommit(state)}`
          : getCurrentBranch(state).replace('refs/heads/', 'on branch ');
      journal.warn(
        `the agent's worktree ${relative(visibleRoot, visiblePath)} stayed behind; its commits are ${where}`,
      );
      continue;
    }
    const home = findUnusedPath(join(pair.project.commonDir, 'worktrees', name));
    if (isInside) journal.add({ type: 'new-worktree', gitDir: relative(roots.project, home) });
    else journal.warn(`the agent added a worktree outside the project: ${target}`);
    for (const file of listFilesRecursively(gitDir).filter((entry) => !EXCLUDED_PATHS.test(entry))) {
      withParentDirectory(join(home, file), () => copyFile(join(gitDir, file), join(home, file)));
    }
    // Its commits may be on a fallback branch.
    const isOnBranch = readState(pair.project, env).get(getCurrentBranch(state)) === getHeadCommit(state);
    const head = (isOnBranch ? undefined : getHeadCommit(state)) ?? state.get('HEAD') ?? '';
    writeFileAtomic(join(home, 'gitdir'), `${target}/.git\n`);
    if (usesReftable(pair.project))
      convertToReftable({ ...pair.project, gitDir: home, indexFile: undefined }, env, head);
    else writeFileAtomic(join(home, 'HEAD'), `${head}\n`);
    const bytes = Buffer.from(`gitdir: ${home}\n`);
    if (isInside) journal.change(path, undefined, { kind: 'file', mode: 0o644, content: UNREAD, bytes });
    else writeFileAtomic(link, bytes);
  }
}

/** Moves the HEAD and root refs of a worktree, copied from the mirror as files, into a reftable of its own. */
function convertToReftable(worktree: Repo, env: Environment, head: string): void {
  const { gitDir } = worktree;
  const rootRefs = readDirectoryIfExists(gitDir).filter((name) => ROOT_REF.test(name));
  const changes = rootRefs.map((name): Change => [`file:${name}`, null, btoa(readTextOrEmpty(join(gitDir, name)))]);
  for (const name of [...rootRefs, 'logs', 'refs']) removeTree(gitDir, name);
  mkdirSync(join(gitDir, 'reftable'));
  writeFileAtomic(join(gitDir, 'refs/heads'), 'this repository uses the reftable format\n');
  writeFileAtomic(join(gitDir, 'HEAD'), 'ref: refs/heads/.invalid\n');
  writeChanges(worktree, env, [...changes, ['HEAD', 'ref: refs/heads/.invalid', head]]);
}

function findUnusedPath(directory: string): string {
  let name = directory;
  for (let number = 1; lstatIfExists(name); number++) name = `${directory}${number}`;
  return name;
}
