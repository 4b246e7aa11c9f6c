import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { copyTree } from '@agentworkforce/system';
import {
  type Catalog,
  type Diagnostic,
  dataFilesIn,
  distinct,
  type Entry,
  type LockedPack,
  type LockFile,
  pathBases,
  type Revision,
  readEntry,
  readLock,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { editLockfile } from '../files/edit-lockfile.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { applyChanges, computeHashes } from '../files/tree.js';
import { withPack } from '../pack/fetch-pack.js';
import { type Pack, relabelPaths } from '../pack/read-pack.js';
import { formatLockedSource, parsePackSource } from '../pack/source.js';
import { listConflictCopies } from './conflict-copies.js';
import {
  type Destination,
  type DestinationOptions,
  findDestination,
  findInvalidFiles,
  findPack,
  loadLayer,
  replaceLayerEntries,
} from './destination.js';
import { findFilesInUse } from './in-use.js';
import { type ComparePersonas, findLoosenings, type Loosening } from './loosenings.js';
import { syncOriginals } from './originals.js';
import { type FileUpdate, planUpdate, type UpdatePlan } from './plan-update.js';

export interface UpdateOptions extends DestinationOptions {
  /** Reports the changes without applying them. */
  check?: boolean;
  /** A new source, such as a tag or an exact version. Requires exactly one pack name. */
  to?: string;
  /** Computes each pack's `loosenings`, which is empty without it. */
  compare?: ComparePersonas;
}

export interface PackUpdate {
  pack: string;
  builtIn: boolean;
  from: Revision;
  to: Revision;
  outdated: boolean;
  files: FileUpdate[];
  /** The permissions that the layer's personas gain from the update. */
  loosenings: Loosening[];
  /** The `.new` conflict copies from previous updates that still exist. */
  unresolved: string[];
}

export interface UpdateResult {
  dir: string;
  packs: PackUpdate[];
  /** The errors of the packs that were not updated. */
  problems: Diagnostic[];
}

/** Merges the latest version of the packs in `namesOrSources` (default: all) with the local edits. */
export async function updatePacks(namesOrSources: string[] = [], options: UpdateOptions = {}): Promise<UpdateResult> {
  const destination = findDestination(options);
  const lock = readLock(destination.lockPath);
  const names = namesOrSources.length
    ? namesOrSources.map((nameOrSource) => findPack(lock, nameOrSource, destination))
    : Object.keys(lock.packs);
  if (options.to && namesOrSources.length !== 1)
    throw new WorkforceError('usage', '--to requires exactly one pack name');
  const updates: UpdateResult = { dir: destination.dir, packs: [], problems: [] };
  for (const name of new Set(names)) {
    try {
      updates.packs.push(await updatePack(name, lock.packs[name]?.source ?? name, destination, options));
    } catch (error) {
      if (!(error instanceof WorkforceError)) throw error;
      updates.problems.push({ severity: 'error', message: `${name} was not updated` }, ...error.diagnostics);
    }
  }
  return updates;
}

function updatePack(
  name: string,
  currentSource: string,
  destination: Destination,
  { check, to, compare }: UpdateOptions,
): Promise<PackUpdate> {
  const { cwd, projectRoot, userHome } = destination.locations;
  const source = parsePackSource(to ?? currentSource, to ? cwd : projectRoot, userHome);
  const nextSource = formatLockedSource(to ?? currentSource, source, destination.projectRoot);
  return withPack(source, destination.spawnContext, (pack) => {
    const runUpdate = async (lock: Required<LockFile>): Promise<PackUpdate> => {
      const locked = lock.packs[findPack(lock, name, destination)] as LockedPack;
      const { catalog, layer } = loadLayer(destination);
      const plan = await planUpdate(pack, { destination, layer, locked });
      if (check) plan.files.push(...plan.dropped.map((file): FileUpdate => ({ file, outcome: 'removed' })));
      else
        await simulateUpdate(
          plan,
          destination,
          (entries) => replaceLayerEntries(catalog, layer, entries),
          findInvalidFiles(catalog),
        );
      const removals = plan.files.flatMap(({ file, outcome }) =>
        outcome === 'removed' ? [[file, null] as const] : [],
      );
      const changes = new Map([...plan.changes, ...removals]);
      // With `check`, use the system temp directory, because the project may be read-only.
      const loosenings = await findLoosenings(
        destination,
        changes,
        compare,
        check ? undefined : dirname(destination.dir),
      );
      const files = computeHashes(plan.incoming);
      const [from, to] = [getRevision(locked), getRevision(pack)];
      const outdated =
        JSON.stringify(from) !== JSON.stringify(to) ||
        Object.keys({ ...files, ...locked.files }).some((file) => files[file] !== locked.files[file]);
      const unresolved = listConflictCopies(Object.keys(locked.files), destination).map(({ copy }) => copy);
      if (!check) {
        applyChanges(destination.dir, plan.changes);
        lock.packs[name] = { source: nextSource, ...to, personas: locked.personas, repository: pack.repository, files };
        syncOriginals(destination, lock, plan.incoming.values());
      }
      return {
        pack: name,
        builtIn: source.kind === 'built-in',
        from,
        to,
        outdated,
        files: plan.files,
        loosenings,
        unresolved,
      };
    };
    return check ? runUpdate(readLock(destination.lockPath)) : editLockfile(destination.lockPath, runUpdate);
  });
}

/**
 * Applies `plan` to a copy of `dir` and adds the removals of unused files to `plan`. Throws if a currently valid
 * persona would fail to load. The copy is a sibling of `dir`, so that relative paths resolve identically.
 */
async function simulateUpdate(
  plan: UpdatePlan,
  { dir, locations, source }: Destination,
  buildCatalog: (entries: Entry[]) => Catalog,
  existingErrors: Map<string, Diagnostic[]>,
): Promise<void> {
  if (plan.changes.size + plan.dropped.length === 0) return;
  await withTempDirectory(async (copy) => {
    const loadCopy = (): Catalog =>
      buildCatalog(dataFilesIn(copy).map((path) => readEntry(path, source, pathBases(locations, source))));
    if (existsSync(dir)) copyTree(realpathSync(dir), copy);
    applyChanges(copy, plan.changes);
    const inUse = findFilesInUse(loadCopy(), copy, plan.dropped);
    for (const file of plan.dropped) {
      const id = inUse.get(file);
      if (!id) plan.changes.set(file, null);
      plan.files.push(
        id
          ? { file, outcome: 'kept', detail: `removed from the pack, but required by ${id}` }
          : { file, outcome: 'removed' },
      );
    }
    applyChanges(copy, new Map([...plan.changes].filter(([, content]) => !content)));
    const problems = [...findInvalidFiles(loadCopy())].flatMap(([path, diagnostics]) =>
      existingErrors.has(path.replace(copy, () => dir)) ? [] : diagnostics,
    );
    if (problems.length === 0) return;
    const newProblems = distinct(problems).map((problem) => ({
      ...problem,
      message: `after the update, ${problem.message}`,
    }));
    throw new WorkforceError('update-breaks', 'some personas would fail to load after the update', {
      problems: relabelPaths({ root: copy, label: dir }, newProblems),
    });
  }, dirname(dir));
}

function getRevision({ version, commit }: LockedPack | Pack): Revision {
  return { version, commit };
}
