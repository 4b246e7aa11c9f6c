import { readLock } from '@agentworkforce/workload-router';
import { editLockfile } from '../files/edit-lockfile.js';
import { applyChanges, computeHash } from '../files/tree.js';
import { listConflictCopies } from './conflict-copies.js';
import { type DestinationOptions, findDestination, findPack, loadLayer, readInstalledFile } from './destination.js';
import { findFilesInUse } from './in-use.js';
import { syncOriginals } from './originals.js';

export interface UninstallResult {
  pack: string;
  dir: string;
  removed: string[];
  /** These remain in the lockfile, so that a later `--force` uninstall can remove them. */
  kept: { file: string; reason: string }[];
}

/** Removes a pack's files. Without `force`, keeps edited files and those that a remaining persona requires. */
export async function uninstallPack(
  nameOrSource: string,
  options: DestinationOptions & { force?: boolean } = {},
): Promise<UninstallResult> {
  const destination = findDestination(options);
  const { dir, lockPath } = destination;
  const pack = findPack(readLock(lockPath), nameOrSource, destination);
  return editLockfile(lockPath, (lock) => {
    const files = lock.packs[pack]?.files ?? {};
    const existingFiles = Object.keys(files).flatMap((file) => {
      const content = readInstalledFile(destination, file);
      return content ? { file, isEdited: computeHash(content.bytes) !== files[file] } : [];
    });
    const reasons = new Map<string, string>();
    if (!options.force) {
      const unedited = existingFiles.flatMap(({ file, isEdited }) => (isEdited ? [] : file));
      for (const { file, isEdited } of existingFiles) if (isEdited) reasons.set(file, 'edited locally');
      for (const [file, id] of findFilesInUse(loadLayer(destination).catalog, dir, unedited))
        reasons.set(file, `required by ${id}`);
    }
    const removed = existingFiles.flatMap(({ file }) => (reasons.has(file) ? [] : file));
    for (const { file, copy } of listConflictCopies(Object.keys(files), destination)) {
      const content = readInstalledFile(destination, copy);
      if (options.force || (content && computeHash(content.bytes) === files[file])) removed.push(copy);
    }
    applyChanges(dir, new Map(removed.map((file) => [file, null])));
    for (const file of Object.keys(files)) if (!reasons.has(file)) delete files[file];
    const lockedPack = lock.packs[pack];
    // With an empty `personas` list, `update` tracks the kept files and does not reinstall the removed ones.
    if (lockedPack && reasons.size > 0) lockedPack.personas = [];
    else delete lock.packs[pack];
    syncOriginals(destination, lock, []);
    return { pack, dir, removed, kept: [...reasons].map(([file, reason]) => ({ file, reason })) };
  });
}
