import { chmodSync, lstatSync, utimesSync } from 'node:fs';
import { removeTree } from '../disk/files.js';
import { computeCopyFingerprint, computeTrustedFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { computeBlobId } from '../disk/hashes.js';
import { getParentPath, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { hasCode } from '../errors.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { type FileState, getMirrorMode } from '../reconcile/file-state.js';
import { listDatabasePaths, listStoreFiles } from './data-store.js';
import { isOpenInThisProcess, snapshotDatabase } from './snapshot.js';
import { type ExcludedStore, listBasePaths, listChangedFiles } from './store-filter.js';

/** If the mirror's store has changed, saves all of its files as conflict copies and removes it from the mirror. */
export function evictChangedStore(context: SyncContext, store: ExcludedStore, { shouldSave = true } = {}): void {
  const { base, journal, roots } = context;
  if (listChangedFiles(context, store, 'mirror').length === 0) return;
  const files = listStoreFiles(roots.mirror, store);
  if (shouldSave) journal.saveStoreConflictCopy(store.path, store.reason, roots.mirror, files);
  // The base goes first: files that it lists and the mirror lacks would count as the agent's deletions.
  for (const path of listBasePaths(context, store)) base.record(path, undefined);
  base.invalidate(getParentPath(store.path));
  base.save();
  for (const path of store.kind === 'directory' ? [store.path] : files) removeTree(roots.mirror, path);
}

/** Gives the mirror a consistent copy of a database. A data directory in use cannot be copied consistently. */
export function populateStore(context: SyncContext, store: ExcludedStore, { shouldSave = true } = {}): void {
  const { journal, roots, rules } = context;
  evictChangedStore(context, store, { shouldSave });
  if (
    rules.isHidden(store.path, store.kind === 'directory') ||
    !lstatIfExists(toDiskPath(roots.mirror, getParentPath(store.path)))
  )
    return;
  const failure = store.kind === 'directory' ? store.reason : refreshSnapshot(context, store);
  if (failure === undefined) return;
  const state = lstatIfExists(toDiskPath(roots.mirror, store.path))
    ? 'the agent had an older copy of'
    : 'the agent had no copy of';
  journal.warn(`${state} ${store.path}: ${failure}`);
}

/** Returns why there is no snapshot, or undefined on success. */
function refreshSnapshot(context: SyncContext, store: ExcludedStore): string | undefined {
  const { base, roots, rules } = context;
  const { path } = store;
  const stats = lstatIfExists(toDiskPath(roots.project, path));
  if (!stats?.isFile()) return store.reason;
  // With side files the sum matches no single file's stamp, so that a scan compares the content.
  const fingerprints = listStoreFiles(roots.project, store)
    .filter((file) => !file.endsWith('-shm'))
    .map((file) => lstatIfExists(toDiskPath(roots.project, file)))
    .map((fileStats) => (fileStats ? computeTrustedFingerprint(fileStats) : NO_FINGERPRINT));
  const fingerprint = fingerprints.includes(NO_FINGERPRINT)
    ? NO_FINGERPRINT
    : fingerprints.reduce((sum, part) => sum + part) % 2 ** 52;
  if (fingerprint !== NO_FINGERPRINT && base.entries.get(path)?.project === fingerprint) return undefined;
  if (isOpenInThisProcess(toDiskPath(roots.project, path))) return 'it is open in this process';
  for (const file of listDatabasePaths(path)) base.record(file, undefined);
  try {
    if (!snapshotDatabase(roots, path)) return 'it changed during every attempt to copy it';
  } catch (error) {
    if (!hasCode(error, 'EACCES')) throw error;
    for (const file of listDatabasePaths(path)) removeTree(roots.mirror, file);
    return 'you cannot read it';
  }
  for (const file of listStoreFiles(roots.mirror, store)) {
    const copy = toDiskPath(roots.mirror, file);
    const version: FileState = { kind: 'file', mode: stats.mode & 0o7777, content: computeBlobId(copy) };
    chmodSync(copy, getMirrorMode(version, rules.isReadOnly(file)));
    utimesSync(copy, stats.mtimeMs / 1000, stats.mtimeMs / 1000);
    base.record(file, version, file === path ? fingerprint : NO_FINGERPRINT, computeCopyFingerprint(lstatSync(copy)));
  }
  return undefined;
}
