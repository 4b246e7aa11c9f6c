import { accessSync, constants } from 'node:fs';
import { lstatIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import { type FileState, hasSameContent } from '../reconcile/file-state.js';
import { formatHolder } from './holder.js';
import type { OpenFiles } from './open-files.js';

export type WriteStrategy =
  | { type: 'rename' | 'in-place' }
  | { type: 'blocked'; reason: string /** Only readers have it open. */; isRead: boolean };

/**
 * Decides how `next` may take the place of `current`, given that a file which a process has open is never replaced or
 * deleted. A file with a writer or a lock is left alone. One with only readers is overwritten through its inode, as is
 * one whose holders cannot be seen.
 */
export function chooseWriteStrategy(
  openFiles: OpenFiles,
  root: string,
  path: string,
  current: FileState | undefined,
  next: FileState | undefined,
): WriteStrategy {
  const file = toDiskPath(root, path);
  const stats = current?.kind === 'file' && !hasSameContent(current, next) ? lstatIfExists(file) : undefined;
  if (!stats) return { type: 'rename' };
  const holder = openFiles.findHolder(root, path);
  // A write through a hard link would also change the other paths, which the rules may protect.
  const canOverwrite = next?.kind === 'file' && stats.nlink === 1;
  if (holder && (holder.isWriter || !canOverwrite))
    return { type: 'blocked', reason: formatHolder(holder), isRead: !holder.isWriter };
  if (holder) return { type: 'in-place' };
  if (!canOverwrite || openFiles.seesDescriptors(stats)) return { type: 'rename' };
  const isWritable = ignoreErrors(() => accessSync(file, constants.W_OK) ?? true);
  return { type: isWritable ? 'in-place' : 'rename' };
}
