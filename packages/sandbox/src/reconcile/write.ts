import {
  accessSync,
  chmodSync,
  constants,
  lchownSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { copyFile } from '@agentworkforce/system';
import { removeTree } from '../disk/files.js';
import { computeShortHash } from '../disk/hashes.js';
import { type DiskPath, encodePath, getParentPath, joinRelative, lstatIfExists, toDiskPath } from '../disk/paths.js';
import type { AttributeCopier } from './attributes.js';
import { type FileState, isUnchangedOnDisk, type ScannedFileState } from './file-state.js';

export const TEMP_FILE_PREFIX = '.agentworkforce-draft-';

/** The path changed between the scan and the write. The next pass decides again. */
export class ConcurrentModificationError extends Error {}

/** A file state to write, with the source of its content. */
export interface Replacement extends FileState {
  source?: DiskPath;
  bytes?: Buffer;
  mtimeMs?: number;
}

export interface WriteHooks {
  /** Runs when the temp file has its content. */
  onTempFile?(tempFile: DiskPath): void;
  /** Runs just before the old version is replaced or removed. */
  beforeChange?(): void;
  /** Overwrites the existing file through its inode, from the finished temp file, instead of renaming over it. */
  inPlace?: boolean;
}

export function getTempFileName(sessionId: string): string {
  return TEMP_FILE_PREFIX + computeShortHash(sessionId);
}

/** Changes one tree, a path at a time. Unless a write is `inPlace`, readers see a file's old or new bytes, never a part. */
export class TreeWriter {
  private readonly tempFileName: string;

  constructor(
    private readonly root: string,
    sessionId: string,
    private readonly attributes?: AttributeCopier,
  ) {
    this.tempFileName = getTempFileName(sessionId);
  }

  /** Replaces `current`, which is absent or not a directory, with `next`. */
  put(path: string, current: ScannedFileState | undefined, next: Replacement, hooks: WriteHooks = {}): void {
    const target = toDiskPath(this.root, path);
    if (next.kind === 'folder') {
      this.assertUnchanged(path, current, hooks);
      mkdirSync(target);
      this.inheritOwner(target, path);
      chmodSync(target, next.mode | 0o700);
      return;
    }
    const tempPath = joinRelative(getParentPath(path), this.tempFileName);
    const tempFile = toDiskPath(this.root, tempPath);
    this.assertNoSymlinkAncestor(path);
    try {
      removeTree(this.root, tempPath);
      const replacesFile = current?.kind === 'file' && next.kind === 'file' && !hooks.inPlace;
      const exists = replacesFile && this.attributes?.createTempFile(path, tempFile);
      if (next.kind === 'link') symlinkSync(encodePath(next.content), tempFile);
      else if (next.source) copyFile(next.source, tempFile, exists ? { inPlace: true } : { exclusive: true });
      else writeFileSync(tempFile, next.bytes ?? '', { flag: exists ? 'w' : 'wx', mode: 0o600 });
      this.inheritOwner(tempFile, path);
      if (next.kind === 'file') {
        hooks.onTempFile?.(tempFile);
        chmodSync(tempFile, next.mode);
        if (next.mtimeMs !== undefined) utimesSync(tempFile, next.mtimeMs / 1000, next.mtimeMs / 1000);
      }
      this.assertUnchanged(path, current, hooks);
      if (!hooks.inPlace) renameSync(tempFile, target);
    } catch (error) {
      removeTree(this.root, tempPath);
      throw error;
    }
    if (hooks.inPlace) this.overwriteFromTempFile(path, next.mode);
  }

  /** Finishes an `inPlace` write. The temp file stays until it succeeds, so that recovery can repeat it. */
  overwriteFromTempFile(path: string, mode: number): void {
    const target = toDiskPath(this.root, path);
    const tempFile = this.getTempFile(path);
    const stats = lstatSync(target);
    const isOwner = process.getuid?.() === stats.uid || process.getuid?.() === 0;
    if (isOwner && (stats.mode & 0o200) === 0) chmodSync(target, stats.mode | 0o200);
    copyFile(tempFile, target, { inPlace: true });
    if (isOwner) chmodSync(target, mode);
    unlinkSync(tempFile);
  }

  getTempFile(path: string): DiskPath {
    return toDiskPath(this.root, joinRelative(getParentPath(path), this.tempFileName));
  }

  /** Removes a file, a symlink or an empty directory. */
  remove(path: string, current: ScannedFileState, hooks: WriteHooks = {}): void {
    accessSync(toDiskPath(this.root, getParentPath(path)), constants.W_OK);
    this.assertUnchanged(path, current, hooks);
    if (current.kind === 'folder') rmdirSync(toDiskPath(this.root, path));
    else unlinkSync(toDiskPath(this.root, path));
  }

  setMode(path: string, current: ScannedFileState, mode: number, hooks: WriteHooks = {}): void {
    this.assertUnchanged(path, current, hooks);
    chmodSync(toDiskPath(this.root, path), mode);
  }

  private assertUnchanged(path: string, current: ScannedFileState | undefined, hooks: WriteHooks): void {
    const target = toDiskPath(this.root, path);
    this.assertNoSymlinkAncestor(path);
    if (!isUnchangedOnDisk(target, current)) throw new ConcurrentModificationError();
    hooks.beforeChange?.();
    if (current?.kind === 'folder') return;
    // Saving the old version takes time and changes its ctime, so check mtime and size again.
    const now = lstatIfExists(target);
    if (now?.mtimeMs !== current?.mtimeMs || now?.size !== current?.size) throw new ConcurrentModificationError();
  }

  /** Prevents a write through a symlink that has replaced a parent directory. */
  private assertNoSymlinkAncestor(path: string): void {
    if (!path.includes('/')) return;
    const directory = toDiskPath(this.root, getParentPath(path));
    if (!realpathSync.native(directory, 'buffer').equals(Buffer.from(directory)))
      throw new ConcurrentModificationError();
  }

  /** When root writes to another user's project, the files keep that user as their owner. */
  private inheritOwner(file: DiskPath, path: string): void {
    if (process.getuid?.() !== 0 || !this.keepsOwners) return;
    const { uid, gid } =
      lstatIfExists(toDiskPath(this.root, path)) ?? lstatSync(toDiskPath(this.root, getParentPath(path)));
    if (uid !== 0) lchownSync(file, uid, gid);
  }

  private get keepsOwners(): boolean {
    return lstatSync(this.root).uid !== 0;
  }
}
