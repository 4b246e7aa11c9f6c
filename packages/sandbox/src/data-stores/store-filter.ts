import { computeFingerprint } from '../disk/fingerprint.js';
import { getParentPath, isPathInside, joinRelative, listAncestors, lstatIfExists, toDiskPath } from '../disk/paths.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { hasSameContent, readFileState, type Side } from '../reconcile/file-state.js';
import { CONFLICT } from '../reconcile/reconcile.js';
import {
  type DataStore,
  findUseReason,
  getMainFile,
  hasDatabaseExtension,
  holdsNoData,
  isDataDirectory,
  listDatabasePaths,
  listStoreFiles,
} from './data-store.js';

export interface ExcludedStore extends DataStore {
  reason: string;
}

/**
 * Keeps data stores out of one scan.
 *
 * Syncing a store file by file is correct only while no process uses it and only one side has changed it. Any other
 * store is excluded whole: each side keeps its own, and the final sync saves the mirror's. When the mirror is
 * populated, a database that could be written during the copy is excluded too, and gets a snapshot instead.
 */
export class StoreFilter {
  readonly excluded: ExcludedStore[] = [];
  private readonly mainFiles = new Set<string>();
  private readonly decisions = new Map<string, boolean>();

  constructor(
    private readonly context: SyncContext,
    private readonly isPopulating: boolean,
  ) {}

  /** Identifies databases by their side files. Call it with the scan's paths before they are visited. */
  noteSideFiles(directory: string, names: Iterable<string>): void {
    for (const name of names) {
      const mainFile = getMainFile(joinRelative(directory, name));
      if (mainFile !== undefined && this.isFileOnEitherSide(mainFile)) this.mainFiles.add(mainFile);
    }
  }

  excludesFile(path: string): boolean {
    const mainFile = getMainFile(path) ?? path;
    const isDatabase = this.mainFiles.has(mainFile) || (mainFile === path && hasDatabaseExtension(path));
    return isDatabase && this.decide({ kind: 'database', path: mainFile });
  }

  excludesDirectory(path: string, hasEntry: (name: string) => boolean): boolean {
    return path !== '' && isDataDirectory(hasEntry) && this.decide({ kind: 'directory', path });
  }

  /** The data directory above `path` that the base knows, if it is excluded. */
  isInExcludedDirectory(path: string): boolean {
    const { entries } = this.context.base;
    return listAncestors(path).some((directory) =>
      this.excludesDirectory(directory, (name) => entries.has(`${directory}/${name}`)),
    );
  }

  private decide(store: DataStore): boolean {
    if (!this.decisions.has(store.path)) {
      const reason = this.findExclusionReason(store);
      if (reason !== undefined) this.excluded.push({ ...store, reason });
      this.decisions.set(store.path, reason !== undefined);
    }
    return this.decisions.get(store.path) as boolean;
  }

  private findExclusionReason(store: DataStore): string | undefined {
    const { openFiles, roots, rules } = this.context;
    if (rules.isHidden(store.path, store.kind === 'directory')) return 'hidden';
    if (this.isPopulating && store.kind === 'database' && listStoreFiles(roots.project, store).join() === store.path)
      return 'written in the mirror between sessions';
    return (
      findUseReason(openFiles, roots.project, store) ??
      (this.isPopulating ? undefined : findUseReason(openFiles, roots.mirror, store, { holdersAreVisible: true })) ??
      (this.hasConflict(store) ? CONFLICT : undefined)
    );
  }

  /** Files that are equal on both sides do not count: an interrupted sync may have copied them already. */
  private hasConflict(store: DataStore): boolean {
    const { roots } = this.context;
    const differs = (path: string): boolean =>
      !hasSameContent(readFileState(toDiskPath(roots.project, path)), readFileState(toDiskPath(roots.mirror, path)));
    const sides = ['mirror', 'project'] as const;
    return !this.isPopulating && sides.every((side) => listChangedFiles(this.context, store, side).some(differs));
  }

  private isFileOnEitherSide(path: string): boolean {
    const { base, roots } = this.context;
    const isInScannedDirectory = getParentPath(path) === '' || base.entries.get(getParentPath(path))?.kind !== 'link';
    return isInScannedDirectory && Object.values(roots).some((root) => lstatIfExists(toDiskPath(root, path))?.isFile());
  }
}

/** The store's paths in the base. */
export function listBasePaths({ base }: SyncContext, { kind, path }: DataStore): string[] {
  if (kind === 'database') return listDatabasePaths(path).filter((file) => base.entries.has(file));
  return [...base.entries.keys()].filter((entry) => isPathInside(entry, path));
}

/** The store's files that one side has added, changed or deleted. */
export function listChangedFiles(context: SyncContext, store: DataStore, side: Side): string[] {
  const { base, roots } = context;
  const paths = new Set([...listStoreFiles(roots[side], store), ...listBasePaths(context, store)]);
  return [...paths].filter((path) => {
    const known = base.entries.get(path);
    const stats = lstatIfExists(toDiskPath(roots[side], path));
    if (known?.kind === 'folder' || holdsNoData(path, stats?.size)) return false;
    if (!known || !stats) return true;
    return (
      known[side] !== computeFingerprint(stats) &&
      !hasSameContent(known, readFileState(toDiskPath(roots[side], path), stats))
    );
  });
}
