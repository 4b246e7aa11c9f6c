import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../disk/files.js';
import { toDiskPath } from '../disk/paths.js';
import type { SyncContext } from '../mirror/sync-context.js';
import type { Environment } from '../sandbox-types.js';
import type { PathComparison } from './reconcile.js';

export const MAX_MERGE_BYTES: number = 16 << 20;

/** Three-way merges a file. Returns undefined if the changes overlap or it is not text. */
export function mergeText(context: SyncContext, { path, base, project, mirror }: PathComparison): Buffer | undefined {
  if (base?.kind !== 'file' || Math.max(project?.size ?? 0, mirror?.size ?? 0) > MAX_MERGE_BYTES) return undefined;
  const { roots, slot, env } = context;
  const original = context.readAncestorText(path, base.content);
  if (!original) return undefined;
  const [user, other] = [readFileSync(toDiskPath(roots.project, path)), readFileSync(toDiskPath(roots.mirror, path))];
  return mergeBytes({ user, original, other }, slot.directory, env);
}

/** Runs `git merge-file` on three texts, in a temporary directory below `scratch`. */
export function mergeBytes(
  texts: Record<'user' | 'original' | 'other', Buffer>,
  scratch: string,
  env: Environment,
): Buffer | undefined {
  const directory = join(scratch, 'merge');
  mkdirSync(directory, { recursive: true });
  try {
    for (const [name, bytes] of Object.entries(texts)) writeFileSync(join(directory, name), bytes);
    const options = { cwd: directory, env, maxBuffer: 3 * MAX_MERGE_BYTES };
    const { status, stdout } = spawnSync('git', ['merge-file', '--stdout', 'user', 'original', 'other'], options);
    return status === 0 ? stdout : undefined;
  } finally {
    removeTree(directory);
  }
}
