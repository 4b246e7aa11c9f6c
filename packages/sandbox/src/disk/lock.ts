import { mkdirSync, readlinkSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, ignoreMissingPath, SandboxError } from '../errors.js';
import { announceOwner, formatOwner, getOwnerId, getPipePath, isOwnerAlive, isOwnerStopped } from './lock-owner.js';
import { lstatIfExists } from './paths.js';

/** How long `withLock` waits for one owner. The wait starts again when the lock changes owner. */
const LOCK_TIMEOUT_MS = 30_000;
const STOPPED_OWNER_TIMEOUT_MS = 2000;

/** The locks of this process, each with the function that ends its announcement. */
const ownedLocks = new Map<string, () => void>();

/**
 * A lock is a symlink that names its owner. It needs no data block, so it works on a full disk, and it is free as soon
 * as its owner exits.
 */
export function tryLock(file: string): boolean {
  const owner = readOwner(file);
  if (owner !== undefined && (isOwnerAlive(file, owner) || !removeStaleLock(file, owner))) return false;
  mkdirSync(dirname(file), { recursive: true });
  const endAnnouncement = announceOwner(file, [...ownedLocks.keys()].at(-1));
  try {
    symlinkSync(getOwnerId(), file);
  } catch (error) {
    endAnnouncement();
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
  ownedLocks.get(file)?.();
  ownedLocks.set(file, endAnnouncement);
  return true;
}

/** `keepPipe` saves the next owner a subprocess. A FIFO that another lock shares is removed even so. */
export function unlock(file: string, { keepPipe = false } = {}): void {
  try {
    const pipe = getPipePath(file);
    if (!keepPipe || lstatIfExists(pipe)?.nlink !== 1) ignoreMissingPath(() => unlinkSync(pipe));
    ignoreMissingPath(() => unlinkSync(file));
  } finally {
    ownedLocks.get(file)?.();
    ownedLocks.delete(file);
  }
}

export function isLocked(file: string): boolean {
  const owner = readOwner(file);
  return owner !== undefined && isOwnerAlive(file, owner);
}

export function withLock<T>(file: string, work: () => T, timeoutMs: number = LOCK_TIMEOUT_MS): T {
  waitForLock(file, timeoutMs);
  try {
    return work();
  } finally {
    unlock(file);
  }
}

export function sleepSync(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

function waitForLock(file: string, timeoutMs: number): void {
  let holding = { key: '', since: 0, checkedAt: 0 };
  while (!tryLock(file)) {
    const owner = readOwner(file);
    const now = Date.now();
    const key = `${owner} ${lstatIfExists(file)?.birthtimeMs}`;
    if (key !== holding.key) holding = { key, since: now, checkedAt: now };
    const isCheckDue = now - holding.checkedAt > STOPPED_OWNER_TIMEOUT_MS;
    if (isCheckDue) holding.checkedAt = now;
    const isStopped = owner !== undefined && isCheckDue && isOwnerStopped(owner);
    if (isStopped || now - holding.since > timeoutMs) throw createBusyError(file, owner ?? '', isStopped);
    sleepSync(5);
  }
}

function createBusyError(file: string, owner: string, isStopped: boolean): SandboxError {
  const state = isStopped
    ? `is stopped; \`kill -CONT ${Number.parseInt(owner, 10)}\` continues it`
    : 'is still syncing';
  return new SandboxError('project-busy', `the project is locked by ${formatOwner(owner)}, which ${state}`, {
    hint: `The lock is ${file}.`,
  });
}

/** Removals are serialized by a second lock; otherwise a process could remove the next owner's lock. */
function removeStaleLock(file: string, owner: string): boolean {
  const removalLock = `${file}.clearing`;
  if (!tryLock(removalLock)) return false;
  try {
    if (readOwner(file) === owner) unlock(file);
  } finally {
    unlock(removalLock);
  }
  return true;
}

function readOwner(file: string): string | undefined {
  return ignoreMissingPath(() => readlinkSync(file));
}
