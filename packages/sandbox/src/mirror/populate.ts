import { lstatSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { populateStore } from '../data-stores/excluded-stores.js';
import { removeTree } from '../disk/files.js';
import {
  getParentPath,
  isPathInside,
  joinRelative,
  lstatIfExists,
  readDirectoryIfExists,
  toDiskPath,
  toRelativePath,
} from '../disk/paths.js';
import { createMirrorError, hasCode } from '../errors.js';
import { RepoPair } from '../git/pair.js';
import { applyActions } from '../reconcile/apply.js';
import type { ScannedFileState } from '../reconcile/file-state.js';
import { reconcile } from '../reconcile/reconcile.js';
import { type ScanResult, scanPaths } from '../reconcile/scan.js';
import { ConcurrentModificationError } from '../reconcile/write.js';
import { isDotfile } from '../rules/dotfiles.js';
import type { Progress } from '../sandbox-types.js';
import { hasInspectionRecord } from '../unsynced/inspection-record.js';
import { createZoneSaver, saveUnsyncedWrites } from '../unsynced/save-writes.js';
import { listZonePaths } from '../unsynced/zones.js';
import { CACHES, type Dependencies } from './dependencies.js';
import type { MirrorMetadata } from './slot.js';
import type { SyncContext } from './sync-context.js';

/** For fewer new files, hashing them is faster than parsing git's index. */
const MIN_FILES_FOR_INDEX_LOOKUP = 200;
const ATTEMPTS = 5;

export interface PopulateOptions {
  /** Deletes the mirror's own changes and build output instead of saving them. */
  discard?: boolean;
  isProjectUnchanged?: boolean;
  /** The directories whose rule files have been read. Finding another throws `RuleFilesDiscoveredError`. */
  ruleDirectories?: string[];
  onProgress?: Progress;
}

export class RuleFilesDiscoveredError extends Error {
  constructor(readonly directories: string[]) {
    super('the project has rule files that have not been read');
  }
}

/** Updates a new or reused mirror from the project. Never writes to the project. */
export function populateMirror(
  context: SyncContext,
  dependencies: Dependencies,
  options: PopulateOptions,
): Omit<MirrorMetadata, 'rulesKey'> {
  const { base, roots } = context;
  const isReused = lstatIfExists(roots.mirror) !== undefined;
  mkdirSync(roots.mirror, { recursive: true });
  const repos = new Set<string>();
  let pairs = new Map<string, RepoPair>();
  const zones: ScanResult['zones'] = new Map();
  const inProject = options.isProjectUnchanged ? [] : base.listDirtyPaths('project', roots.project);
  let dirtyPaths = new Set(['', ...inProject, ...base.listDirtyPaths('mirror', roots.mirror)]);
  let bytes = 0;
  for (let attempt = 1; dirtyPaths.size > 0 && attempt <= ATTEMPTS; attempt++) {
    context.openFiles.reset();
    const scan = scanPaths(context, dirtyPaths, { isPopulating: true });
    const dotfiles = [...scan.dotfiles, ...[...base.entries.keys()].filter(isDotfile)];
    const unread = dotfiles
      .map(getParentPath)
      .filter((directory) => options.ruleDirectories?.includes(directory) === false);
    if (unread.length > 0) throw new RuleFilesDiscoveredError(unread);
    for (const prefix of scan.repos) repos.add(prefix);
    pairs = RepoPair.findAll(context, [...repos].sort());
    for (const [path, zone] of scan.zones) zones.set(path, zone);
    dirtyPaths = runPopulatePass(context, dependencies, scan, pairs, options);
    bytes += scan.newBytes;
  }
  for (const pair of pairs.values()) pair.reset();
  for (const prefix of repos) if (!pairs.has(prefix)) removeTree(roots.mirror, joinRelative(prefix, '.git'));
  // Without the record, as in a mirror of release 0.1.0, earlier sessions' files may exist only here.
  if (!hasInspectionRecord(context.slot) && !options.discard)
    saveUnsyncedWrites(context, dependencies, isReused ? zones : new Map(), { isReported: false });
  if (options.discard) {
    const agentCreated = listZonePaths(zones, 'dependency').flatMap((root) =>
      lstatIfExists(toDiskPath(roots.project, root)) ? CACHES.map((name) => `${root}/${name}`) : root,
    );
    for (const path of [...listZonePaths(zones, 'scratch'), ...agentCreated]) removeTree(roots.mirror, path);
    for (const name of context.slot.mirrorSiblings) removeTree(dirname(roots.mirror), name);
  }
  bytes += dependencies.refresh(listZonePaths(zones, 'dependency'), {
    // The guard mounts these read-only.
    mayLink: (root) => context.visibleRoot === roots.project && context.rules.isReadOnly(root, true),
    onProgress: options.onProgress,
  });
  base.compact();
  return {
    root: lstatSync(roots.mirror).ino,
    repos: [...pairs.keys()],
    topLevelNames: readDirectoryIfExists(roots.mirror).length,
    bytes,
    usedAt: Date.now(),
  };
}

/** Invalidates each directory that contains a path outside the ancestor store, so that every full pass lists it. */
export function markForRescan(context: SyncContext, scan: ScanResult, unfinished: Iterable<string>): void {
  const unknown = scan.unreadable.map(({ path }) => path);
  const stores = scan.excludedStores.map(({ path }) => path);
  for (const path of [...scan.zones.keys(), ...stores, ...unknown, ...unfinished])
    context.base.invalidate(getParentPath(path));
  for (const path of [...scan.repos, ...unknown, ...unfinished]) context.base.invalidate(path);
}

/** Returns the paths that were modified concurrently. */
function runPopulatePass(
  context: SyncContext,
  dependencies: Dependencies,
  scan: ScanResult,
  pairs: Map<string, RepoPair>,
  options: PopulateOptions,
): Set<string> {
  const actions = reconcile(scan.comparisons, {
    getRejectionReason: () => (options.discard ? '' : 'written in the mirror between sessions'),
    deferRejectedWrites: false,
  });
  const failures = applyActions(context, actions, {
    isPopulating: true,
    lookUpBlobId: actions.length >= MIN_FILES_FOR_INDEX_LOOKUP ? createBlobIdLookup(pairs) : undefined,
    onProgress: options.onProgress,
    zones: scan.zones,
    beforeRemovingZone: options.discard ? undefined : createZoneSaver(context, dependencies),
  });
  for (const store of scan.excludedStores) populateStore(context, store, { shouldSave: !options.discard });
  const problems = failures.map(({ action, error }) => ({ path: action.comparison.path, error }));
  markForRescan(
    context,
    scan,
    problems.map(({ path }) => path),
  );
  context.base.save();
  const fatal = problems.find(
    ({ error }) => !(error instanceof ConcurrentModificationError) && !hasCode(error, 'EACCES'),
  );
  if (fatal) throw createMirrorError(fatal.path, fatal.error);
  const unreadable = [...scan.unreadable, ...problems.filter(({ error }) => hasCode(error, 'EACCES'))].map(
    ({ path }) => path,
  );
  if (unreadable.length > 0)
    context.journal.warn(
      `not mirrored, since you cannot read it: ${unreadable.slice(0, 3).join(', ')}${unreadable.length > 3 ? ', …' : ''}`,
    );
  return new Set(problems.filter(({ error }) => error instanceof ConcurrentModificationError).map(({ path }) => path));
}

function createBlobIdLookup(
  pairs: Map<string, RepoPair>,
): (path: string, scanned: ScannedFileState) => string | undefined {
  const deepestFirst = [...pairs.keys()].sort().reverse();
  const lookups = new Map(deepestFirst.map((prefix) => [prefix, pairs.get(prefix)?.createIndexLookup()]));
  return (path, scanned) => {
    const prefix = deepestFirst.find((directory) => isPathInside(path, directory)) ?? '';
    return lookups.get(prefix)?.(toRelativePath(prefix, path), scanned);
  };
}
