import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LockFile } from '@agentworkforce/workload-router';
import {
  computeHash,
  decodeText,
  type FileContent,
  readContent,
  resolveInsideRoot,
  writeContent,
} from '../files/tree.js';
import type { Destination } from './destination.js';

/** Reads the stored pack version (the merge base) for `hash`. Returns `undefined` if it is missing or corrupt. */
export function readOriginalText(destination: Destination, hash: string | undefined): string | undefined {
  const path = hash && join(getOriginalsDirectory(destination), hash);
  if (!path || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const { bytes } = readContent(path);
  return computeHash(bytes) === hash ? decodeText(bytes) : undefined;
}

/**
 * Stores the pack version of each text file in `originals/`, and deletes those that `lock` no longer references. They
 * are committed with the lockfile, so any clone can merge without fetching the previous version.
 */
export function syncOriginals(destination: Destination, lock: Required<LockFile>, added: Iterable<FileContent>): void {
  const directory = getOriginalsDirectory(destination);
  const lockedHashes = new Set(Object.values(lock.packs).flatMap((pack) => Object.values(pack.files)));
  const storedHashes = new Set(existsSync(directory) ? readdirSync(directory) : []);
  for (const { bytes } of added) {
    const hash = computeHash(bytes);
    const isStored = storedHashes.has(hash) && readOriginalText(destination, hash) !== undefined;
    if (!isStored && lockedHashes.has(hash) && decodeText(bytes) !== undefined)
      writeContent(join(directory, hash), { bytes });
  }
  if (!existsSync(directory)) return;
  for (const name of storedHashes) {
    if (/^[0-9a-f]{64}$/.test(name) && !lockedHashes.has(name)) rmSync(join(directory, name));
  }
  if (readdirSync(directory).length === 0) rmdirSync(directory);
}

function getOriginalsDirectory({ lockPath }: Destination): string {
  return dirname(resolveInsideRoot(dirname(lockPath), 'originals/any'));
}
