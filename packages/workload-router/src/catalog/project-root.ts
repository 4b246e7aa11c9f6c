import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { WorkforceError } from '../errors.js';
import type { Env } from '../vocabulary.js';
import { readGitEntry } from './git-entry.js';
import { queryGit } from './query-git.js';

/** The sticky and world-writable bits, as on `/tmp`. */
const SHARED_DIRECTORY_MODE = 0o1002;

interface RootSearch {
  /** A real path. */
  cwd: string;
  userHome: string;
  env: Env;
  /** Whether the `.agentworkforce` in `directory` is the user's own store, which marks no project. */
  isUserStore(directory: string): boolean;
}

/**
 * Finds the git checkout and the project that contain `cwd`.
 *
 * A `.git` or `.agentworkforce` that another user owns is never used. Above a `cwd` that the user owns it is ignored,
 * since anyone can create one in a shared directory. Elsewhere it throws, since ignoring it would drop the project's
 * restrictions.
 */
export function findRoots(search: RootSearch): { projectRoot: string; checkoutRoot: string } {
  const { cwd, isUserStore } = search;
  const directories = listSearchDirectories(search);
  const checkoutRoot = findCheckoutRoot(directories, search);
  for (const directory of directories) {
    const marker = join(directory, '.agentworkforce');
    if (existsSync(marker) && !isUserStore(directory)) {
      const untrustedPath = findUntrustedPath(directory, [marker], search.env);
      if (!untrustedPath) return { projectRoot: directory, checkoutRoot: checkoutRoot ?? directory };
      if (checkoutRoot || !isAboveOwnDirectory(directory, search)) throw createOwnerError(untrustedPath, directory);
    }
    if (directory === checkoutRoot) break;
  }
  return { projectRoot: checkoutRoot ?? cwd, checkoutRoot: checkoutRoot ?? cwd };
}

function findCheckoutRoot(directories: string[], search: RootSearch): string | undefined {
  for (const directory of directories) {
    const entry = readGitEntry(directory);
    if (!entry) continue;
    if (entry.type === 'malformed') return undefined;
    const paths = [directory, join(directory, '.git'), ...(entry.type === 'repository' ? [entry.gitDirectory] : [])];
    const untrustedPath = findUntrustedPath(directory, paths, search.env);
    if (!untrustedPath) return directory;
    if (isAboveOwnDirectory(directory, search)) return undefined;
    throw createOwnerError(untrustedPath, directory);
  }
  return undefined;
}

/**
 * Lists `cwd` and its ancestors, up to git's limits: a ceiling directory or a mount point. The list also ends at a
 * shared directory, and below `userHome`, where a repository of dotfiles is not the project.
 */
function listSearchDirectories({ cwd, userHome, env }: RootSearch): string[] {
  const ceilings = (env.GIT_CEILING_DIRECTORIES ?? '')
    .split(delimiter)
    .filter((path) => isAbsolute(path) && existsSync(path))
    .map((path) => realpathSync.native(path));
  const crossesMounts = /^(1|true|yes|on)$/i.test(env.GIT_DISCOVERY_ACROSS_FILESYSTEM ?? '');
  const directories: string[] = [];
  let device: number | undefined;
  for (
    let directory = cwd;
    directory !== userHome && directory !== dirname(directory);
    directory = dirname(directory)
  ) {
    const { dev, mode } = statSync(directory);
    device ??= dev;
    if (directory !== cwd && (ceilings.includes(directory) || (dev !== device && !crossesMounts))) break;
    directories.push(directory);
    if ((mode & SHARED_DIRECTORY_MODE) === SHARED_DIRECTORY_MODE) break;
  }
  return directories;
}

function isAboveOwnDirectory(directory: string, { cwd, env }: RootSearch): boolean {
  return directory !== cwd && isOwnedByUser(cwd, env);
}

/** Returns the first of `paths` that another user owns, unless git's `safe.directory` lists `root`. */
function findUntrustedPath(root: string, paths: string[], env: Env): string | undefined {
  const path = paths.find((candidate) => !isOwnedByUser(candidate, env));
  return path && !isSafeDirectory(root, env) ? path : undefined;
}

/** Like git, root under `sudo` also accepts the invoking user's files. */
function isOwnedByUser(path: string, env: Env): boolean {
  const userId = process.geteuid?.();
  const { uid } = lstatSync(path);
  return userId === undefined || uid === userId || (userId === 0 && String(uid) === env.SUDO_UID);
}

function isSafeDirectory(root: string, env: Env): boolean {
  const output = queryGit(['config', '--null', '--type=path', '--get-all', 'safe.directory'], env) ?? '';
  const values = output.split('\0').slice(0, -1);
  // An empty value resets the list.
  return values.slice(values.lastIndexOf('') + 1).some((value) => {
    if (value === '*' || value.endsWith('/*')) return root.startsWith(value.slice(0, -1));
    return isAbsolute(value) && existsSync(value) && realpathSync.native(value) === root;
  });
}

function createOwnerError(path: string, root: string): WorkforceError {
  return new WorkforceError('untrusted-owner', `${path} is owned by another user (uid ${lstatSync(path).uid})`, {
    hint: `Change its owner, or trust it with: git config --global --add safe.directory '${root.replaceAll("'", "'\\''")}'`,
  });
}
