import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WorkforceError } from '@agentworkforce/workload-router';
import { extract } from 'tar';
import { createSizeLimiter } from '../files/tree.js';

/** Extracts `file` into `tempDirectory` and returns the archive root. Throws if an entry or link escapes it. */
export function unpackTarball(file: string, tempDirectory: string): string {
  const cwd = join(tempDirectory, 'unpacked');
  mkdirSync(cwd, { recursive: true });
  const checkSize = createSizeLimiter('the archive');
  try {
    extract({
      file,
      cwd,
      sync: true,
      strict: true,
      preserveOwner: false,
      filter(_, entry) {
        checkSize(entry.size);
        return true;
      },
    });
  } catch (cause) {
    const { message, entry } = cause as Error & { entry?: { path: string } };
    const entrySuffix = entry ? ` (${entry.path})` : '';
    throw new WorkforceError('invalid-tarball', `cannot unpack ${basename(file)}: ${message}${entrySuffix}`, { cause });
  }
  const [firstEntry, ...otherEntries] = readdirSync(cwd, { withFileTypes: true });
  return firstEntry?.isDirectory() && otherEntries.length === 0 && firstEntry.name !== 'personas'
    ? join(cwd, firstEntry.name)
    : cwd;
}
