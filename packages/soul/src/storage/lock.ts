import { mkdirSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { WorkforceError } from '@agentworkforce/workload-router';

/** Replaces a file atomically. */
export type WriteFile = (path: string, text: string, options?: { fsync: boolean }) => void;

/** Age at which the lock of a killed process becomes stale. */
const STALE_MS = 8000;
/** About one minute in total. */
const MAX_RETRIES = 400;

/** Runs `work` under an inter-process lock on `path`. With `wait: false`, throws `busy` if the lock is held. */
export async function withLock<T>(
  directory: string,
  path: string,
  work: (write: WriteFile) => T | Promise<T>,
  { wait = true }: { wait?: boolean } = {},
): Promise<T> {
  const [{ default: lockfile }, { default: atomic }] = await Promise.all([
    import('proper-lockfile'),
    import('write-file-atomic'),
  ]);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  let compromiseError: Error | undefined;
  const options = {
    realpath: false,
    stale: STALE_MS,
    // The default handler throws from a timer, which would crash a process that resumed from system sleep.
    onCompromised(error: Error): void {
      compromiseError = error;
    },
  };
  // The library's retry option would also retry on an unwritable directory.
  const acquire = (attempt: number): Promise<() => Promise<void>> =>
    lockfile.lock(path, options).catch(async (cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'ELOCKED') throw cause;
      if (!wait || attempt === MAX_RETRIES)
        throw new WorkforceError('busy', `another process holds ${path}.lock`, { cause });
      await pause(Math.min(150, 5 * 1.3 ** attempt * (1 + Math.random())));
      return acquire(attempt + 1);
    });
  const release = await acquire(0);
  try {
    return await work((file, text, options) => atomic.sync(file, text, { mode: 0o600, ...options }));
  } finally {
    if (!compromiseError) await release();
  }
}
