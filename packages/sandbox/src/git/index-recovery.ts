import { createHash } from 'node:crypto';
import { readFileIfExists } from '../disk/files.js';
import type { Environment } from '../sandbox-types.js';
import { readTree } from './history.js';
import { getObjectFormat, type Repo } from './repo.js';

/** Whether an index file is empty or does not end in its checksum. With `index.skipHash`, git writes zeros there. */
export function isIndexCorrupt(repo: Repo, file: string): boolean {
  const bytes = readFileIfExists(file) ?? Buffer.alloc(0);
  const checksumBytes = getObjectFormat(repo) === 'sha1' ? 20 : 32;
  if (bytes.length < 12 + checksumBytes) return true;
  const checksum = bytes.subarray(-checksumBytes);
  const expected = createHash(getObjectFormat(repo)).update(bytes.subarray(0, -checksumBytes)).digest();
  return !checksum.equals(expected) && checksum.some((byte) => byte !== 0);
}

/** The entries of an index that has nothing staged beyond `commit`. */
export function readCommitEntries(repo: Repo, env: Environment, commit: string | undefined): Map<string, string> {
  return new Map([...readTree(repo, env, commit)].map(([path, entry]) => [path, `${entry} 0`]));
}
