import { listAncestors, lstatIfExists, toDiskPath } from '../disk/paths.js';
import type { OpenFiles } from '../open-files/open-files.js';
import { type FileState, hasSameContent, readFileState } from '../reconcile/file-state.js';
import {
  type DataStore,
  findUseReason,
  getMainFile,
  hasDatabaseExtension,
  isDataDirectory,
  listStoreFiles,
} from './data-store.js';

/**
 * The paths of `changes` (newest first) that `undo` must leave, each with its reason. A data store is restored whole or
 * not at all, so it stays if it is in use or if any of its files has changed since.
 */
export function findBlockedStoreFiles(
  openFiles: OpenFiles,
  root: string,
  changes: { path: string; after?: FileState }[],
): { reasons: Map<string, string>; inUsePaths: Set<string> } {
  const latestVersions = new Map(changes.toReversed().map(({ path, after }) => [path, after]));
  const directories = new Set([...latestVersions.keys()].flatMap(listAncestors));
  const dataDirectories = new Set(
    [...directories].filter((directory) =>
      isDataDirectory((name) => lstatIfExists(toDiskPath(root, `${directory}/${name}`)) !== undefined),
    ),
  );
  const stores = new Map<string, { store: DataStore; paths: string[] }>();
  for (const path of latestVersions.keys()) {
    const directory = listAncestors(path).findLast((ancestor) => dataDirectories.has(ancestor));
    const store: DataStore =
      directory === undefined
        ? { kind: 'database', path: getMainFile(path) ?? path }
        : { kind: 'directory', path: directory };
    if (store.path === path && !hasDatabaseExtension(path) && listStoreFiles(root, store).length < 2) continue;
    if (!stores.has(store.path)) stores.set(store.path, { store, paths: [] });
    stores.get(store.path)?.paths.push(path);
  }
  const reasons = new Map<string, string>();
  const inUsePaths = new Set<string>();
  for (const { store, paths } of stores.values()) {
    const isEdited = (path: string): boolean =>
      !hasSameContent(readFileState(toDiskPath(root, path)), latestVersions.get(path));
    const hasNewLog =
      store.kind === 'database' &&
      listStoreFiles(root, store).some(
        (file) => /wal$/.test(file) && !latestVersions.has(file) && lstatIfExists(toDiskPath(root, file))?.size,
      );
    const useReason = findUseReason(openFiles, root, store);
    if (useReason !== undefined) for (const path of paths) inUsePaths.add(path);
    const reason = useReason ?? (hasNewLog || paths.some(isEdited) ? `${store.path} has changed since` : undefined);
    if (reason !== undefined) for (const path of paths) reasons.set(path, reason);
  }
  return { reasons, inUsePaths };
}
