import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock, unlock } from '@agentworkforce/sandbox';
import { digest } from '@agentworkforce/session';
import { WorkforceError } from '@agentworkforce/workload-router';

/**
 * Runs `action` with a temp directory for snapshots and sandboxes. Throws `busy` if another run holds the lock for
 * `key`, since both would pay for the same trials.
 */
export async function withWorkDirectory<T>(
  home: string,
  key: unknown,
  action: (directory: string) => Promise<T>,
): Promise<T> {
  const parent = join(home, 'evals', 'work');
  const runId = digest(key).slice(0, 16);
  const getLockPath = (name: string): string => join(parent, `${name}.lock`);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  if (!tryLock(getLockPath(runId))) throw new WorkforceError('busy', 'this suite is already running');
  const staleNames = readdirSync(parent).filter((name) => {
    const ownerId = /^(\w+)-\w+$/.exec(name)?.[1];
    if (!ownerId || ownerId === runId) return ownerId === runId;
    const isFree = tryLock(getLockPath(ownerId));
    if (isFree) unlock(getLockPath(ownerId));
    return isFree;
  });
  try {
    for (const name of staleNames) removeInBackground(join(parent, name));
    const directory = mkdtempSync(join(parent, `${runId}-`));
    return await action(directory).finally(() => removeInBackground(directory));
  } finally {
    unlock(getLockPath(runId));
  }
}

/** Removing repository copies can take many seconds. `chmod` handles directories that an agent made unwritable. */
function removeInBackground(directory: string): void {
  const script = 'rm -rf -- "$0" || { chmod -R u+rwx "$0"; rm -rf -- "$0"; }';
  spawn('/bin/sh', ['-c', script, directory], {
    stdio: 'ignore',
    detached: true,
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
  })
    .on('error', () => {})
    .unref();
}
