import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs `callback` with a new private temp directory under `parent`, then removes the directory. */
export async function withTempDirectory<T>(
  callback: (dir: string) => Promise<T>,
  parent: string = tmpdir(),
): Promise<T> {
  mkdirSync(parent, { recursive: true });
  const dir = realpathSync(mkdtempSync(join(parent, '.agentworkforce-')));
  try {
    return await callback(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
