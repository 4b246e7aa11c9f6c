import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { readTextOrEmpty, removeTree, withParentDirectory } from '../disk/files.js';
import { isPathInside, joinRelative, listFilesRecursively, lstatIfExists } from '../disk/paths.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { TEMP_FILE_PREFIX } from '../reconcile/write.js';
import type { Environment } from '../sandbox-types.js';
import { formatSettings, MIRROR_MARKER_FILE } from './mirror-repo.js';
import { shareObjects } from './objects.js';
import { usesReftable } from './reftable.js';
import { locateRepo, type Repo, splitLines, tryRunGit } from './repo.js';

const EXCLUDED_PATHS = new RegExp(
  String.raw`^(?:hooks/|modules/|worktrees/|config|objects/info/|${MIRROR_MARKER_FILE})|\.lock$`,
);

/**
 * Copies a repository that the agent created or cloned to the project, or saves it as a conflict copy if that fails.
 */
export function adoptRepo({ roots, journal, env, rules }: SyncContext, prefix: string, canDeliver: boolean): void {
  const repo = locateRepo(join(roots.mirror, prefix));
  if (!repo || repo.gitDir !== repo.commonDir || !isPathInside(repo.gitDir, roots.mirror)) return;
  const target = join(roots.project, prefix);
  const isProtected = prefix !== '' && (rules.isHidden(prefix, true) || rules.isReadOnly(prefix, true));
  if (canDeliver && !isProtected && lstatIfExists(target)?.isDirectory() && !lstatIfExists(join(target, '.git'))) {
    journal.add({ type: 'new-repo', repo: prefix });
    copyRepo(repo, target, env);
    return;
  }
  const kept = join(journal.directory, `set-aside-repository-${journal.entries.length}`, prefix);
  copyRepo(repo, kept, env);
  journal.add({
    type: 'aside',
    path: joinRelative(prefix, '.git'),
    reason: 'the project cannot take this repository',
    keptAt: join(kept, '.git'),
  });
}

/** Copies a repository, except for its hooks and any config other than its format and remotes. */
function copyRepo(mirror: Repo, workTree: string, env: Environment): void {
  const tempFile = join(workTree, `${TEMP_FILE_PREFIX}git`);
  removeTree(tempFile);
  // In a reftable repository `refs/heads` is a file, which stops older versions of git from opening it.
  const refDirectories = usesReftable(mirror) ? ['refs'] : ['refs/heads', 'refs/tags'];
  for (const directory of [...refDirectories, 'objects']) mkdirSync(join(tempFile, directory), { recursive: true });
  for (const name of listFilesRecursively(mirror.gitDir).filter((file) => !EXCLUDED_PATHS.test(file))) {
    withParentDirectory(join(tempFile, name), () => copyFile(join(mirror.gitDir, name), join(tempFile, name)));
  }
  // An alternate may be the slot's object store, which is temporary.
  for (const store of splitLines(readTextOrEmpty(join(mirror.gitDir, 'objects/info/alternates')))) {
    shareObjects(resolve(mirror.gitDir, 'objects', store), { workTree, gitDir: tempFile, commonDir: tempFile }, true);
  }
  const safeKeyPattern = String.raw`^(core\.(repositoryformatversion|filemode|ignorecase|logallrefupdates)|extensions\.(objectformat|refstorage)|remote\..*\.(url|fetch)|branch\..*\.(remote|merge))$`;
  const settings = tryRunGit(mirror, env, ['config', '--local', '-z', '--get-regexp', safeKeyPattern]);
  writeFileSync(join(tempFile, 'config'), formatSettings(settings?.toString().split('\0') ?? []));
  renameSync(tempFile, join(workTree, '.git'));
}
