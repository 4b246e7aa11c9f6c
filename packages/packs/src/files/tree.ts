import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isInside, WorkforceError } from '@agentworkforce/workload-router';

const LIMITS = { files: 10_000, bytes: 100 * 2 ** 20 };

export interface FileContent {
  bytes: Buffer;
  executable?: boolean;
}

/** File contents keyed by relative path. */
export type FileTree = Map<string, FileContent>;

/** Returns a function to call with each file's size. It throws once the file count or total size exceeds `LIMITS`. */
export function createSizeLimiter(label: string): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    bytes += size;
    if (++files <= LIMITS.files && bytes <= LIMITS.bytes) return;
    throw new WorkforceError(
      'too-large',
      `${label} exceeds the limit of ${LIMITS.files} files or ${LIMITS.bytes / 2 ** 20} MB`,
    );
  };
}

/** Lists the files at or below `path`. Follows symlinks inside `root`, and throws on one that points outside it. */
export function listFilesInsideRoot(
  path: string,
  root: string,
  shouldDescend: (dir: string) => boolean = () => true,
): string[] {
  const checkSize = createSizeLimiter(path);
  const walk = (current: string, ancestors: string[]): string[] => {
    const resolvedPath = resolveRealPathInside(current, root);
    const stats = statSync(resolvedPath);
    checkSize(stats.size);
    if (!stats.isDirectory()) return stats.isFile() ? [current] : [];
    if (ancestors.includes(resolvedPath) || !shouldDescend(current)) return [];
    return readdirSync(current)
      .filter((name) => name !== '.git' && name !== '.DS_Store')
      .sort()
      .flatMap((name) => walk(join(current, name), [...ancestors, resolvedPath]));
  };
  return walk(path, []);
}

export function resolveRealPathInside(path: string, root: string): string {
  const resolvedPath = existsSync(path) ? realpathSync.native(path) : undefined;
  if (resolvedPath && isInside(resolvedPath, root)) return resolvedPath;
  const isSymlink = isInside(path, root) && (resolvedPath || lstatSync(path, { throwIfNoEntry: false }));
  const reason = isSymlink
    ? 'is a symlink that points outside the pack'
    : resolvedPath
      ? 'is outside the pack'
      : 'is not in the pack';
  throw new WorkforceError('unsafe-path', `${relative(root, path)} ${reason}`);
}

export function readContent(path: string): FileContent {
  return { bytes: readFileSync(path), executable: (statSync(path).mode & 0o100) !== 0 };
}

/** Joins `dir` and `path`. Throws if a parent directory is a symlink that points outside `dir`. */
export function resolveInsideRoot(dir: string, path: string): string {
  const absolutePath = join(dir, path);
  let parent = dirname(absolutePath);
  while (parent !== dir && !lstatSync(parent, { throwIfNoEntry: false })) parent = dirname(parent);
  if (parent === dir || (existsSync(parent) && isInside(realpathSync(parent), realpathSync(dir)))) return absolutePath;
  throw new WorkforceError('unsafe-path', `${parent} is a symlink that points outside ${dir}`);
}

/** Writes `path` atomically. An existing symlink at `path` is replaced, not followed. */
export function writeContent(path: string, { bytes, executable }: FileContent, { isPrivate = false } = {}): void {
  mkdirSync(dirname(path), { recursive: true });
  const tempPath = join(dirname(path), `.draft-${process.pid}-${Math.random().toString(36).slice(2)}`);
  writeFileSync(tempPath, bytes, { flag: 'wx', mode: (executable ? 0o777 : 0o666) & (isPrivate ? 0o700 : 0o777) });
  renameSync(tempPath, path);
}

/** Writes each file in `changes` under `dir`, or deletes it if null. Validates all paths before the first write. */
export function applyChanges(dir: string, changes: Map<string, FileContent | null>): void {
  const resolvedChanges = [...changes].map(([path, content]) => ({
    absolutePath: resolveInsideRoot(dir, path),
    content,
  }));
  const removedPaths = resolvedChanges.flatMap(({ absolutePath, content }) => (content ? [] : absolutePath));
  for (const absolutePath of removedPaths) rmSync(absolutePath, { force: true });
  for (const directory of new Set(removedPaths.map((absolutePath) => dirname(absolutePath)))) {
    for (let parent = directory; parent !== dir && isEmptyDirectory(parent); parent = dirname(parent))
      rmdirSync(parent);
  }
  // Write assets first, so that a persona file never exists before the files that it references.
  for (const isAsset of [true, false]) {
    for (const { absolutePath, content } of resolvedChanges) {
      if (content && isAsset === (dirname(absolutePath) !== dir)) writeContent(absolutePath, content);
    }
  }
}

/**
 * Returns the SHA-256 of `bytes`. For text, ignores CRLF and the byte order mark, which checkouts and editors change.
 */
export function computeHash(bytes: Buffer): string {
  return createHash('sha256')
    .update(decodeText(bytes) ?? bytes)
    .digest('hex');
}

export function computeHashes(tree: FileTree): Record<string, string> {
  return Object.fromEntries([...tree].map(([path, { bytes }]) => [path, computeHash(bytes)]));
}

/** Decodes UTF-8 and normalizes CRLF to LF. Returns `undefined` for binary content. */
export function decodeText(bytes: Buffer): string | undefined {
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

function isEmptyDirectory(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true && readdirSync(path).length === 0;
}
