import {
  chmodSync,
  closeSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { hasCode, ignoreMissingPath } from '../errors.js';
import {
  type DiskPath,
  joinRelative,
  lstatIfExists,
  readDirectory,
  readDirectoryIfExists,
  toDiskPath,
} from './paths.js';

export function readFileIfExists(file: DiskPath): Buffer | undefined {
  return lstatIfExists(file) && ignoreMissingPath(() => readFileSync(file));
}

export function readTextOrEmpty(file: string): string {
  return readFileIfExists(file)?.toString() ?? '';
}

/** Runs `create`, and retries it after creating the parent directory of `file` if that is missing. */
export function withParentDirectory(file: string, create: () => void): void {
  try {
    create();
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
    mkdirSync(dirname(file), { recursive: true });
    create();
  }
}

/** Replaces `file` atomically. */
export function writeFileAtomic(
  file: string,
  contents: string | Buffer,
  beforeRename?: (tempFile: string) => void,
): void {
  const tempFile = `${file}.${process.pid}.lock`;
  withParentDirectory(file, () => writeFileSync(tempFile, contents));
  beforeRename?.(tempFile);
  renameSync(tempFile, file);
}

/** Hard-links `source` to `target`, or copies it if the file system cannot. */
export function linkOrCopy(source: DiskPath, target: DiskPath): void {
  try {
    linkSync(source, target);
  } catch (error) {
    if (!hasCode(error, 'EXDEV', 'EPERM', 'EMLINK', 'ENOTSUP')) throw error;
    const tempFile = Buffer.concat([Buffer.from(target), Buffer.from('.part')]);
    copyFile(source, tempFile);
    renameSync(tempFile, target);
  }
}

/** Removes a file or a tree, including read-only directories. */
export function removeTree(root: string, path = ''): void {
  const target = path === '' ? root : toDiskPath(root, path);
  const stats = lstatIfExists(target);
  if (!stats) return;
  if (!stats.isDirectory()) {
    unlinkSync(target);
    return;
  }
  if ((stats.mode & 0o700) !== 0o700) chmodSync(target, 0o700);
  for (const name of readDirectory(target)) removeTree(root, joinRelative(path, name));
  rmdirSync(target);
}

export function computeTreeSize(root: string, path = ''): number {
  const stats = lstatIfExists(toDiskPath(root, path));
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return readDirectoryIfExists(toDiskPath(root, path)).reduce(
    (sum, name) => sum + computeTreeSize(root, joinRelative(path, name)),
    0,
  );
}

/** The first `byteCount` bytes of a file, or none if it does not exist. */
export function readFileStart(file: DiskPath, byteCount: number): Buffer {
  const bytes = Buffer.alloc(byteCount);
  return bytes.subarray(
    0,
    ignoreMissingPath(() => withDescriptor(file, 'r', (descriptor) => readSync(descriptor, bytes))) ?? 0,
  );
}

export function withDescriptor<T>(file: DiskPath, flags: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(file, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
