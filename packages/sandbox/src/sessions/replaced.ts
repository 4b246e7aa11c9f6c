import { join } from 'node:path';
import { linkOrCopy, removeTree, withParentDirectory } from '../disk/files.js';
import { type DiskPath, lstatIfExists, toDiskPath } from '../disk/paths.js';
import type { Roots } from '../sandbox-types.js';
import type { Journal, ReplacedEntry } from './journal.js';

const REPLACED_DIRECTORY = 'replaced';

/**
 * Hard-links a mirror file before it is replaced. Of a frequently changed path, the first and last versions are kept.
 */
export function preserveReplacedFile(journal: Journal, path: string, file: DiskPath): void {
  const held = journal.preservedFiles.get(path) ?? [];
  const middle = held.length > 1 ? held.pop() : undefined;
  if (middle && !wasWritten(journal, middle)) removeTree(journal.directory, middle.link);
  const link = `${REPLACED_DIRECTORY}/${journal.entries.length}-${process.pid}`;
  withParentDirectory(join(journal.directory, link), () => linkOrCopy(file, join(journal.directory, link)));
  journal.preservedFiles.set(path, [...held, journal.recordReplacedFile(path, link)]);
}

/** Saves each replaced file that was written to afterwards as a conflict copy, and removes the mirror's other ones. */
export function saveLateWrites(journal: Journal, roots: Roots): void {
  for (const entry of journal.entries.filter((candidate) => candidate.type === 'replaced')) {
    if (!wasWritten(journal, entry)) continue;
    const file = join(journal.directory, entry.link);
    const isStillInPlace = Object.values(roots).some(
      (root) => lstatIfExists(toDiskPath(root, entry.path))?.ino === lstatIfExists(file)?.ino,
    );
    if (!isStillInPlace)
      journal.saveConflictCopy(entry.path, 'a program went on writing to it after it was replaced', file);
  }
  removeTree(journal.directory, REPLACED_DIRECTORY);
}

function wasWritten(journal: Journal, { link, size, mtimeMs }: ReplacedEntry): boolean {
  const stats = lstatIfExists(join(journal.directory, link));
  return stats !== undefined && (stats.size !== size || stats.mtimeMs !== mtimeMs);
}
