// On Node 20, `copyFileSync` and `cpSync` loop forever when the source shrinks during the copy. Use these instead.
import {
  closeSync,
  constants,
  copyFileSync,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  type PathLike,
  readdirSync,
  readlinkSync,
  readSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

const CHUNK_BYTES = 2 ** 18;

/** Device numbers on which a clone has failed. */
const devicesWithoutClones = new Set<number>();
let buffers: { chunk: Buffer; zeros: Buffer } | undefined;

export interface CopyFileOptions {
  /** Fails with EEXIST if `target` exists. */
  exclusive?: boolean;
  /** Overwrites the content of an existing `target`, and keeps its inode, mode and extended attributes. */
  inPlace?: boolean;
}

export interface CopyTreeOptions {
  /** Copies what a symlink points to, instead of the symlink. */
  dereference?: boolean;
  /** Called with each source path; false skips it and its contents. */
  filter?: (source: string) => boolean;
}

/**
 * Copies a file's content and mode, as a clone where the file system supports that. The copy ends at EOF, or at the
 * size that `source` had when it was opened. Returns the stats of `source` at that time.
 */
export function copyFile(source: PathLike, target: PathLike, options: CopyFileOptions = {}): Stats {
  // O_NONBLOCK: opening a FIFO that has replaced the file would otherwise wait for a writer.
  const input = openSync(source, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(input);
    if (!stats.isFile()) throw Object.assign(new Error(`${source} is not a regular file`), { code: 'ENOENT' });
    if (!options.inPlace && tryClone(source, target, stats, options)) return stats;
    const output = openSync(target, options.exclusive ? 'wx' : 'w', 0o600);
    try {
      copyBytes(input, output, stats.size);
      if (!options.inPlace) fchmodSync(output, stats.mode);
    } finally {
      closeSync(output);
    }
    return stats;
  } finally {
    closeSync(input);
  }
}

/** Copies a file, symlink or directory tree over `target`. Sockets, pipes and devices are skipped. */
export function copyTree(source: string, target: string, options: CopyTreeOptions = {}): void {
  mkdirSync(dirname(target), { recursive: true });
  copyEntry(source, target, options);
}

function copyEntry(source: string, target: string, options: CopyTreeOptions): void {
  if (options.filter?.(source) === false) return;
  const stats = options.dereference ? statSync(source) : lstatSync(source);
  if (stats.isDirectory()) {
    mkdirSync(target, { recursive: true, mode: stats.mode | 0o700 });
    for (const name of readdirSync(source)) copyEntry(join(source, name), join(target, name), options);
    return;
  }
  rmSync(target, { force: true });
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), target);
  else if (stats.isFile()) copyFile(source, target);
}

function tryClone(source: PathLike, target: PathLike, { dev }: Stats, { exclusive }: CopyFileOptions): boolean {
  if (devicesWithoutClones.has(dev)) return false;
  try {
    copyFileSync(source, target, constants.COPYFILE_FICLONE_FORCE | (exclusive ? constants.COPYFILE_EXCL : 0));
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' && code !== 'EEXIST') devicesWithoutClones.add(dev);
    return false;
  }
}

function copyBytes(input: number, output: number, maxBytes: number): void {
  buffers ??= { chunk: Buffer.allocUnsafe(CHUNK_BYTES), zeros: Buffer.alloc(CHUNK_BYTES) };
  const { chunk, zeros } = buffers;
  let position = 0;
  let endsInHole = false;
  while (position < maxBytes) {
    const byteCount = readSync(input, chunk, 0, Math.min(CHUNK_BYTES, maxBytes - position), position);
    if (byteCount === 0) break;
    // Skipping zeros keeps a sparse file sparse.
    endsInHole = byteCount === CHUNK_BYTES && chunk.equals(zeros);
    let written = endsInHole ? byteCount : 0;
    while (written < byteCount) written += writeSync(output, chunk, written, byteCount - written, position + written);
    position += byteCount;
  }
  if (endsInHole) ftruncateSync(output, position);
}
