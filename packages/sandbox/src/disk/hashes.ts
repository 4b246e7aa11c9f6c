import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from 'node:fs';
import type { DiskPath } from './paths.js';

const CHUNK_BYTES = 1 << 20;

/** Content is identified by its git blob id, so that git's index can supply the id without the file being read. */
export function computeBlobIdFromBytes(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** With `maxBytes`, the id of only the file's start. */
export function computeBlobId(file: DiskPath, maxBytes: number = Number.POSITIVE_INFINITY): string {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const size = Math.min(fstatSync(descriptor).size, maxBytes);
    const hash = createHash('sha1').update(`blob ${size}\0`);
    const chunk = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
    // The bound on `position` ends the loop for a file that grows faster than it is hashed.
    for (let position = 0; position < size; ) {
      const byteCount = readSync(descriptor, chunk, 0, Math.min(chunk.length, size - position), position);
      if (byteCount === 0) break;
      hash.update(chunk.subarray(0, byteCount));
      position += byteCount;
    }
    return hash.digest('hex');
  } finally {
    closeSync(descriptor);
  }
}

export function startsWithFile(file: DiskPath, prefixFile: DiskPath): boolean {
  return computeBlobId(file, lstatSync(prefixFile).size) === computeBlobId(prefixFile);
}

/** A 10-character hash, for directory names. */
export function computeShortHash(text: string): string {
  return createHash('sha1').update(text).digest('hex').slice(0, 10);
}
