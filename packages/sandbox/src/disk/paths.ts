import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ignoreMissingPath } from '../errors.js';

export type DiskPath = string | Buffer;

// A name that is not UTF-8 is represented as a string in which each high byte is a lone surrogate.
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const NO_THROW_IF_MISSING = { throwIfNoEntry: false };

/** Joins `root` and `path`, as a Buffer if `path` is not valid UTF-8. */
export function toDiskPath(root: string, path: string): DiskPath {
  return ESCAPED_BYTE.test(path) ? encodePath(`${root}/${path}`) : `${root}/${path}`;
}

export function encodePath(path: string): Buffer {
  const parts = path.split(ESCAPED_BYTE);
  return Buffer.concat(parts.map((part, n) => (n % 2 ? Buffer.of(part.charCodeAt(0) & 0xff) : Buffer.from(part))));
}

export function decodePath(bytes: Buffer, start = 0, end: number = bytes.length): string {
  const text = bytes.toString('utf8', start, end);
  if (!text.includes('\ufffd')) return text;
  const escapeByte = (byte: string): string => String.fromCharCode(0xdc00 + byte.charCodeAt(0));
  return bytes
    .toString('latin1', start, end)
    .split('/')
    .map((raw) => {
      const name = Buffer.from(raw, 'latin1').toString();
      return name.includes('\ufffd') ? raw.replace(/[\x80-\xff]/g, escapeByte) : name;
    })
    .join('/');
}

export function readDirectory(directory: DiskPath): string[] {
  const names = readdirSync(directory);
  if (!names.some((name) => name.includes('\ufffd'))) return names;
  return readdirSync(directory, 'buffer').map((name) => decodePath(name));
}

/** The directory's entries, or none if it does not exist. */
export function readDirectoryIfExists(directory: DiskPath): string[] {
  return lstatIfExists(directory) ? (ignoreMissingPath(() => readDirectory(directory)) ?? []) : [];
}

/** The relative paths of all files below a directory, or none if it does not exist. */
export function listFilesRecursively(root: string, directory = ''): string[] {
  if (!lstatIfExists(toDiskPath(root, directory))) return [];
  return (ignoreMissingPath(() => readdirSync(toDiskPath(root, directory), { withFileTypes: true })) ?? []).flatMap(
    (entry) =>
      entry.isDirectory()
        ? listFilesRecursively(root, joinRelative(directory, entry.name))
        : joinRelative(directory, entry.name),
  );
}

export function lstatIfExists(path: DiskPath): Stats | undefined {
  return ignoreMissingPath(() => lstatSync(path, NO_THROW_IF_MISSING));
}

export function joinRelative(directory: string, name: string): string {
  return directory === '' ? name : `${directory}/${name}`;
}

export function getParentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The parent directories of a relative path, nearest first, excluding the root. */
export function listAncestors(path: string): string[] {
  const ancestors: string[] = [];
  for (let directory = getParentPath(path); directory !== ''; directory = getParentPath(directory))
    ancestors.push(directory);
  return ancestors;
}

/** Whether `path` equals `directory` or is below it. Every relative path is below ''. */
export function isPathInside(path: string, directory: string): boolean {
  return directory === '' || path === directory || path.startsWith(`${directory}/`);
}

export function toRelativePath(directory: string, path: string): string {
  return directory === '' ? path : path.slice(directory.length + 1);
}

/** Resolves symlinks in `path`, whose last segments need not exist. */
export function resolveRealPath(path: string): string {
  const absolute = resolve(path);
  return (
    ignoreMissingPath(() => realpathSync.native(absolute)) ??
    join(resolveRealPath(dirname(absolute)), basename(absolute))
  );
}
