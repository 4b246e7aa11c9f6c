import { chmodSync, fstatSync, readdirSync } from 'node:fs';
import { copyFile } from '@agentworkforce/system';
import { readFileStart, removeTree, withDescriptor } from '../disk/files.js';
import { computeFingerprint } from '../disk/fingerprint.js';
import { sleepSync } from '../disk/lock.js';
import { type DiskPath, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors, ignoreMissingPath } from '../errors.js';
import type { Roots } from '../sandbox-types.js';
import { listDatabasePaths } from './data-store.js';
import { applyWal, WAL_HEADER_BYTES } from './sqlite-wal.js';

const TIMEOUT_MS = 3000;
const MIN_ATTEMPT_COUNT = 3;
const SQLITE_HEADER_BYTES = 100;

/**
 * Copies a database that may be in use to the mirror, without locking or writing the project's files. A SQLite database
 * becomes one file with every committed transaction. Returns false, leaving no copy, if each attempt overlapped a write.
 */
export function snapshotDatabase(roots: Roots, path: string): boolean {
  const deadline = Date.now() + TIMEOUT_MS;
  for (let attempt = 1; ; attempt++) {
    for (const file of listDatabasePaths(path)) removeTree(roots.mirror, file);
    if (attempt > MIN_ATTEMPT_COUNT && Date.now() > deadline) return false;
    const before = readFingerprint(roots.project, path);
    if (
      before !== undefined &&
      ignoreMissingPath(() => copyDatabase(roots, path)) &&
      readFingerprint(roots.project, path) === before
    )
      return true;
    sleepSync(attempt % 3);
  }
}

/**
 * Whether this process, such as a program that uses the SDK, has the file open. Reading it here would release that
 * connection's POSIX locks, because closing any descriptor of a file releases all locks of the process.
 */
export function isOpenInThisProcess(file: DiskPath): boolean {
  const stats = lstatIfExists(file);
  return (ignoreErrors(() => readdirSync('/dev/fd')) ?? []).some((number) => {
    const opened = ignoreErrors(() => fstatSync(Number(number)));
    return opened !== undefined && opened.ino === stats?.ino && opened.dev === stats.dev;
  });
}

function copyDatabase({ project, mirror }: Roots, path: string): true {
  const target = toDiskPath(mirror, path);
  copyFile(toDiskPath(project, path), target);
  chmodSync(target, 0o600);
  if (lstatIfExists(toDiskPath(project, `${path}.wal`)))
    copyFile(toDiskPath(project, `${path}.wal`), toDiskPath(mirror, `${path}.wal`));
  if (lstatIfExists(toDiskPath(project, `${path}-wal`)))
    withDescriptor(toDiskPath(project, `${path}-wal`), 'r', (wal) =>
      withDescriptor(target, 'r+', (copy) => applyWal(wal, copy)),
    );
  return true;
}

/** A value that stays the same for as long as a copy is consistent, or undefined in the middle of a commit. */
function readFingerprint(root: string, path: string): string | undefined {
  // Until the log restarts, which changes its header, it has every page that a checkpoint writes to the main file.
  const walHeader = readFileStart(toDiskPath(root, `${path}-wal`), WAL_HEADER_BYTES);
  if (walHeader.length === WAL_HEADER_BYTES) return walHeader.toString('hex');
  // SQLite sets the journal's magic number before it writes to the main file, and clears it to commit.
  if (readFileStart(toDiskPath(root, `${path}-journal`), 1)[0]) return undefined;
  const fingerprints = [path, `${path}.wal`]
    .map((file) => lstatIfExists(toDiskPath(root, file)))
    .map((stats) => stats && computeFingerprint(stats));
  return `${fingerprints} ${readFileStart(toDiskPath(root, path), SQLITE_HEADER_BYTES).toString('hex')}`;
}
