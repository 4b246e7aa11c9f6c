import { readlinkSync, type Stats } from 'node:fs';
import { computeFingerprint, computeTrustedFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { computeBlobId } from '../disk/hashes.js';
import { type DiskPath, decodePath, isPathInside, lstatIfExists } from '../disk/paths.js';

export type Side = 'project' | 'mirror';
export type FileKind = 'file' | 'folder' | 'link';

/** The state of a path. */
export interface FileState {
  kind: FileKind;
  mode: number;
  /** A file's blob id, a symlink's target, or '' for a directory. */
  content: string;
}

/** A file state with the stat data that a scan read. */
export interface ScannedFileState extends FileState {
  fingerprint: number;
  /** The fingerprint to store: NO_FINGERPRINT while a write could still leave it unchanged. */
  trustedFingerprint: number;
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

/** The `content` of a file that was not hashed. */
export const UNREAD = '?';

export function isSameState(a: FileState | undefined, b: FileState | undefined): boolean {
  return hasSameContent(a, b) && a?.mode === b?.mode;
}

export function hasSameContent(a: FileState | undefined, b: FileState | undefined): boolean {
  return a?.kind === b?.kind && a?.content === b?.content && a?.content !== UNREAD;
}

export function toFileState({ kind, mode, content }: FileState): FileState {
  return { kind, mode, content };
}

/** Returns undefined for sockets, pipes and devices, which are not synced. */
export function getFileKind(stats: Stats | undefined): FileKind | undefined {
  if (stats?.isFile()) return 'file';
  if (stats?.isDirectory()) return 'folder';
  return stats?.isSymbolicLink() ? 'link' : undefined;
}

/** Reads the state of `file`. A regular file is hashed unless `content` is given. */
export function readFileState(
  file: DiskPath,
  stats: Stats | undefined = lstatIfExists(file),
  content?: string,
): ScannedFileState | undefined {
  const kind = getFileKind(stats);
  if (!stats || !kind) return undefined;
  return {
    kind,
    mode: kind === 'link' ? 0 : stats.mode & 0o7777,
    content: kind === 'file' ? (content ?? computeBlobId(file)) : kind === 'link' ? readSymlinkTarget(file) : '',
    fingerprint: computeFingerprint(stats),
    trustedFingerprint: computeTrustedFingerprint(stats),
    size: stats.size,
    mtimeMs: stats.mtimeMs,
    ctimeMs: stats.ctimeMs,
  };
}

/** Whether `file` still matches the scanned state. */
export function isUnchangedOnDisk(file: DiskPath, scanned: ScannedFileState | undefined): boolean {
  const stats = lstatIfExists(file);
  if (!stats || !scanned) return !stats && !scanned;
  if (scanned.kind === 'folder') return stats.isDirectory();
  if (computeFingerprint(stats) !== scanned.fingerprint) return false;
  return (
    scanned.trustedFingerprint !== NO_FINGERPRINT ||
    scanned.content === UNREAD ||
    scanned.kind === 'link' ||
    computeBlobId(file) === scanned.content
  );
}

export function readSymlinkTarget(link: DiskPath): string {
  return decodePath(readlinkSync(link, 'buffer'));
}

/** Moves an absolute path below `from` to the same position below `to`. */
export function rebasePath(target: string, from: string, to: string): string {
  return isPathInside(target, from) ? to + target.slice(from.length) : target;
}

/** Directories stay writable in the mirror, and a read-only file loses only its write bits. */
export function getMirrorMode({ kind, mode }: FileState, readonly: boolean): number {
  if (kind === 'folder') return mode | 0o700;
  return readonly ? mode & ~0o222 : mode;
}
