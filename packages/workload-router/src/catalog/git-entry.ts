// Applies the checks of git's own discovery to one `.git` entry, without starting git.
import { existsSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const MAX_POINTER_BYTES = 8192;

export type GitEntry =
  /** `commonDirectory` differs from `gitDirectory` in a linked worktree. */
  | { type: 'repository'; gitDirectory: string; commonDirectory: string }
  /** A `gitdir:` file whose target is missing, as in a worktree whose main checkout was moved. */
  | { type: 'dangling' }
  /** Any other file. Git fails on it, and does not search the parent directories. */
  | { type: 'malformed' };

/** Returns `undefined` if `directory` has no `.git`, or has one that git skips, such as an empty directory. */
export function readGitEntry(directory: string): GitEntry | undefined {
  const path = join(directory, '.git');
  if (!existsSync(path)) return undefined;
  if (!statSync(path).isFile()) return readGitDirectory(path);
  const target = /^gitdir: (.+)/.exec(readPointerFile(path))?.[1];
  if (!target) return { type: 'malformed' };
  return readGitDirectory(resolve(directory, target)) ?? { type: 'dangling' };
}

/** Returns the trimmed text of a small regular file, or `''` if `path` is anything else or is unreadable. */
export function readPointerFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_POINTER_BYTES ? readFileSync(path, 'utf8').trim() : '';
  } catch {
    return '';
  }
}

function readGitDirectory(gitDirectory: string): GitEntry | undefined {
  const commonDirectory = resolve(gitDirectory, readPointerFile(join(gitDirectory, 'commondir')));
  const hasStores = ['objects', 'refs'].every((name) => existsSync(join(commonDirectory, name)));
  return hasStores && isValidHead(join(gitDirectory, 'HEAD'))
    ? { type: 'repository', gitDirectory, commonDirectory }
    : undefined;
}

function isValidHead(path: string): boolean {
  if (/^(ref:\s*refs\/|[\da-f]{40})/i.test(readPointerFile(path))) return true;
  try {
    // With `core.preferSymlinkRefs`, HEAD is a symlink whose target need not exist.
    return readlinkSync(path).startsWith('refs/');
  } catch {
    return false;
  }
}
