import { createHash, type Hash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { WorkforceError } from '../errors.js';

const LIMITS = { files: 10_000, bytes: 100 * 2 ** 20 };

/**
 * The SHA-256 of a file or folder, the same on every checkout: it covers names, contents and link targets, and not
 * line endings, modes or `.git`.
 */
export function contentHash(path: string): string {
  const hash = createHash('sha256');
  add(hash, realpathSync.native(path), '', { root: path, files: 0, bytes: 0 });
  return hash.digest('hex');
}

function add(hash: Hash, path: string, name: string, seen: { root: string; files: number; bytes: number }): void {
  const stats = lstatSync(path);
  seen.bytes += stats.size;
  if (++seen.files > LIMITS.files || seen.bytes > LIMITS.bytes) {
    throw new WorkforceError(
      'skill-too-large',
      `${seen.root} holds more than ${LIMITS.files} files or ${LIMITS.bytes / 2 ** 20} MB`,
    );
  }
  if (stats.isDirectory()) {
    for (const child of readdirSync(path).sort()) {
      if (child !== '.git' && child !== '.DS_Store') add(hash, `${path}/${child}`, `${name}/${child}`, seen);
    }
  } else if (stats.isSymbolicLink()) {
    hash.update(`link\0${name}\0${readlinkSync(path)}\0`);
  } else if (stats.isFile()) {
    const bytes = readFileSync(path, 'latin1').replaceAll('\r\n', '\n');
    hash.update(`file\0${name}\0${bytes.length}\0`).update(bytes, 'latin1');
  }
}
