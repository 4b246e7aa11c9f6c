import { closeSync, fsync, fsyncSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, ignoreErrors } from '../errors.js';

/** Files that recovery needs, and their directories, which have changed since the last flush. */
const pendingPaths = new Set<string>();

/** Has the next flush fsync `file` and its directory. Batching makes that one fsync a file for each sync pass. */
export function scheduleFsync(file: string): void {
  pendingPaths.add(file).add(dirname(file));
}

export function flushToDisk(): void {
  for (const path of takePendingPaths()) fsyncPath(path);
}

/** Flushes on the thread pool, so that the harness runs meanwhile. A path that fails is left to the next flush. */
export function flushToDiskInBackground(): void {
  for (const path of takePendingPaths()) {
    const descriptor = ignoreErrors(() => openSync(path, 'r'));
    if (descriptor === undefined) continue;
    fsync(descriptor, (error) => {
      closeSync(descriptor);
      if (error) pendingPaths.add(path);
    });
  }
}

export function fsyncPath(path: string): void {
  const descriptor = ignoreErrors(() => openSync(path, 'r'));
  if (descriptor === undefined) return;
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some file systems cannot fsync a directory.
    if (!hasCode(error, 'EINVAL', 'ENOTSUP')) throw error;
  } finally {
    closeSync(descriptor);
  }
}

function takePendingPaths(): string[] {
  const paths = [...pendingPaths];
  pendingPaths.clear();
  return paths;
}
