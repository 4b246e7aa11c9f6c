import ignore from 'ignore';

/** One list of gitignore patterns. */
export interface Ignore {
  ignores(path: string): boolean;
  test(path: string): { ignored: boolean; unignored: boolean };
}

export type Matcher = (path: string, isDirectory?: boolean) => boolean;

/** Matches as gitignore does. One regular expression rejects most paths before the exact, slower test. */
export function createMatcher(writtenPatterns: string[], caseless: boolean): Matcher {
  // macOS stores names in NFD or NFC, and opens them by either.
  const patterns = writtenPatterns.map((pattern) => pattern.normalize());
  const positive = patterns.filter((pattern) => !pattern.startsWith('!'));
  if (positive.length === 0) return () => false;
  const couldMatch = new RegExp(`(?:${positive.map(buildPrefilter).join('|')})(?:/|$)`, caseless ? 'is' : 's');
  let exact: Ignore | undefined;
  return (diskPath, isDirectory) => {
    const path = diskPath.normalize();
    if (!couldMatch.test(path)) return false;
    exact ??= compileGitignore(patterns, caseless);
    return exact.ignores(isDirectory ? `${path}/` : path);
  };
}

export function compileGitignore(patterns: string | string[], caseless: boolean): Ignore {
  return ignore({ ignorecase: caseless, allowRelativePaths: true }).add(patterns);
}

/** Removes blank lines and comments, and converts `./a`, which matches nothing in git, to `/a`. */
export function normalizePatterns(patterns: string[]): string[] {
  return patterns
    .map((pattern) =>
      pattern
        .trim()
        .replace(/^(!?)\.\/$/, '$1*')
        .replace(/^(!?)\.\//, '$1/'),
    )
    .filter((pattern) => pattern !== '' && !pattern.startsWith('#'));
}

/** A pattern that matches just this path. */
export function toLiteralPattern(path: string): string {
  return `/${path.replace(/[\\*?[\] ]/g, '\\$&').replaceAll('\n', '?')}`;
}

/** The last literal part of `pattern`. Every matching path has a segment that ends with it. */
function buildPrefilter(pattern: string): string {
  if (/[[\\]/.test(pattern)) return '';
  const endings = pattern.split('/').map((segment) => segment.replace(/^.*[*?]/, ''));
  return (endings.findLast((ending) => ending !== '') ?? '').replace(/[$()+.^{|}\]]/g, '\\$&');
}
