import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { type LockFile, readLock, WorkforceError } from '@agentworkforce/workload-router';
import { lock as acquire } from 'proper-lockfile';
import { writeContent } from './tree.js';

const LOCK_OPTIONS = { stale: 30_000, retries: { retries: 800, factor: 1, minTimeout: 25, randomize: true } };

/** Runs `callback` on the lockfile at `path` under an exclusive file lock, and saves it if `callback` succeeds. */
export async function editLockfile<T>(
  path: string,
  callback: (lock: Required<LockFile>) => T | Promise<T>,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const release = await acquire(path, { ...LOCK_OPTIONS, realpath: false }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ELOCKED') throw cause;
    throw new WorkforceError('lock-busy', `timed out waiting for another command to unlock ${path}`, { cause });
  });
  try {
    const lock = readLock(path);
    const before = serializeLock(lock);
    const result = await callback(lock);
    const after = serializeLock(lock);
    if (after === before) return result;
    if (Object.keys({ ...lock.packs, ...lock.skills }).length > 0) writeContent(path, { bytes: Buffer.from(after) });
    else if (existsSync(path)) rmSync(path);
    return result;
  } finally {
    await release();
  }
}

/** Sorts keys so that the output does not depend on install order. */
function serializeLock({ version, packs, skills }: Required<LockFile>): string {
  const lock = { version, packs, skills };
  const sortKeys = (_: string, value: unknown): unknown =>
    value !== lock && value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return `${JSON.stringify(lock, sortKeys, 2)}\n`;
}
