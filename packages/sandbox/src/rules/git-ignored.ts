import { join } from 'node:path';
import { readFileIfExists, readTextOrEmpty } from '../disk/files.js';
import { getBaseName, joinRelative, listAncestors, lstatIfExists, toDiskPath, toRelativePath } from '../disk/paths.js';
import { createTrackedTest } from '../git/index-file.js';
import { locateRepo, readGlobalExcludes } from '../git/repo.js';
import type { Environment, Roots } from '../sandbox-types.js';
import { compileGitignore, type Ignore } from './patterns.js';

/** Without git there is often no .gitignore, and these names mean nothing else. */
const ALWAYS_IGNORED_NAMES = new Set(['node_modules', '.venv', '__pycache__']);

/** Returns a test of whether git ignores a path, for both sides alike. It caches, so it is valid for one scan. */
export function createIgnoredTest(
  roots: Roots,
  env: Environment,
  caseless: boolean,
): (path: string, isDirectory: boolean) => boolean {
  const sides = [roots.mirror, roots.project];
  const hasRepo = memoize((directory) =>
    sides.some((root) => lstatIfExists(toDiskPath(root, joinRelative(directory, '.git')))),
  );
  const getTrackedTests = memoize((top) =>
    sides.flatMap((root) => locateRepo(join(root, top)) ?? []).map((repo) => createTrackedTest(repo, env)),
  );
  const getIgnoreList = memoize((directory): Ignore | undefined => {
    const files = sides.map((root) => toDiskPath(root, joinRelative(directory, '.gitignore')));
    const file = files.find((candidate) => lstatIfExists(candidate)?.isFile());
    const repo = hasRepo(directory)
      ? (locateRepo(join(roots.project, directory)) ?? locateRepo(join(roots.mirror, directory)))
      : undefined;
    const shared = repo ? [readGlobalExcludes(env), readTextOrEmpty(join(repo.commonDir, 'info/exclude'))] : [];
    const text = [...shared, file ? readFileIfExists(file)?.toString().trimStart() : ''].join('\n');
    return text.trim() === '' ? undefined : compileGitignore(text.normalize(), caseless);
  });

  return (path, isDirectory) => {
    const directories = [...listAncestors(path), ''];
    const top = directories.find(hasRepo);
    if (top === undefined && ALWAYS_IGNORED_NAMES.has(getBaseName(path))) return true;
    const verdicts = directories
      .slice(0, directories.indexOf(top ?? '') + 1)
      .map((directory) =>
        getIgnoreList(directory)?.test(toRelativePath(directory, path).normalize() + (isDirectory ? '/' : '')),
      );
    const ignored = verdicts.find((verdict) => verdict?.ignored || verdict?.unignored)?.ignored;
    // Virtual environments and some caches ignore themselves, with a .gitignore of `*`.
    if (!ignored && !(isDirectory && getIgnoreList(path)?.ignores('.gitignore'))) return false;
    return top === undefined || !getTrackedTests(top).some((tracks) => tracks(toRelativePath(top, path)));
  };
}

function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}
