import { join } from 'node:path';
import { joinRelative, lstatIfExists } from '../disk/paths.js';
import { MIRROR_MARKER_FILE } from '../git/mirror-repo.js';
import { locateRepo } from '../git/repo.js';
import type { MirrorMetadata } from './slot.js';
import type { SyncContext } from './sync-context.js';

/**
 * The slot's `facts.json`. It is rebuilt if it is corrupt, or if the mirror has another inode but still its own
 * repository, as after a restore from a backup. Otherwise a mirror that does not match counts as removed.
 */
export function readMirrorMetadata({ slot, base }: SyncContext): MirrorMetadata {
  const { metadata, mirror } = slot;
  const root = lstatIfExists(mirror)?.ino;
  if (metadata && metadata.root === root) return metadata;
  const fallback: MirrorMetadata = { rulesKey: '', root: -1, repos: [], topLevelNames: 0, bytes: 0, usedAt: 0 };
  const hasMirrorRepo = (directory: string): boolean => {
    const repo = lstatIfExists(join(mirror, joinRelative(directory, '.git'))) && locateRepo(join(mirror, directory));
    return repo !== undefined && lstatIfExists(join(repo.gitDir, MIRROR_MARKER_FILE)) !== undefined;
  };
  if (root === undefined || !lstatIfExists(join(slot.directory, 'facts.json'))) return metadata ?? fallback;
  if (metadata && !hasMirrorRepo('')) return metadata;
  const directories = [...base.entries].flatMap(([path, { kind }]) => (kind === 'folder' ? path : []));
  const rebuilt = { ...(metadata ?? { ...fallback, repos: ['', ...directories.sort()].filter(hasMirrorRepo) }), root };
  slot.metadata = rebuilt;
  return rebuilt;
}
