import { lstatSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import {
  type Diagnostic,
  distinct,
  type Layer,
  type LockedPack,
  type LockFile,
  type Revision,
  readLock,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { editLockfile } from '../files/edit-lockfile.js';
import { applyChanges, computeHashes, type FileContent, resolveInsideRoot } from '../files/tree.js';
import { withPack } from '../pack/fetch-pack.js';
import { ASSETS_DIRECTORY, buildInstallLayout, type PackPersona } from '../pack/install-layout.js';
import { type Pack, relabelPaths } from '../pack/read-pack.js';
import { formatLockedSource, parsePackSource } from '../pack/source.js';
import {
  type Destination,
  type DestinationOptions,
  findDestination,
  findInvalidFiles,
  loadLayer,
  replaceLayerEntries,
} from './destination.js';
import { type ComparePersonas, findLoosenings, type Loosening } from './loosenings.js';
import { syncOriginals } from './originals.js';
import { getOutdatedFileWarnings } from './outdated-files.js';

export interface InstallOptions extends DestinationOptions {
  /** The ids to install, with their parents in the pack. The default is the whole pack. */
  personas?: string[];
  /** Overwrites conflicting files. */
  overwrite?: boolean;
  /** Computes `loosenings`, which is empty without it. */
  compare?: ComparePersonas;
}

export interface InstallResult extends Revision {
  pack: string;
  builtIn: boolean;
  /** The personas directory. */
  dir: string;
  installed: { id: string; file: string }[];
  /** Skipped personas, each with its conflicting file. */
  conflicts: { id: string; file: string }[];
  /** The permissions that the replaced personas gained. */
  loosenings: Loosening[];
  warnings: Diagnostic[];
}

/** Copies a pack's personas into a layer and records them in the lockfile. Writes nothing unless all would load. */
export async function installPack(sourceSpec: string, options: InstallOptions = {}): Promise<InstallResult> {
  const destination = findDestination(options);
  const { cwd, userHome } = destination.locations;
  const source = parsePackSource(sourceSpec, cwd, userHome);
  const lockedSource = formatLockedSource(sourceSpec, source, destination.projectRoot);
  return withPack(source, destination.spawnContext, async (pack) => {
    const personas = await buildInstallLayout(pack, options.personas);
    // Validate first: `editLockfile` creates the lockfile's directory, which a failed install must not leave behind.
    if (!lstatSync(destination.dir, { throwIfNoEntry: false })) {
      planInstall(destination, readLock(destination.lockPath), pack, personas, options);
    }
    return editLockfile(destination.lockPath, async (lock) => {
      const { selected, replaced, conflicts, warnings } = planInstall(destination, lock, pack, personas, options);
      const changes = new Map<string, FileContent | null>([
        ...replaced.map((path) => [path, null] as const),
        ...selected.flatMap(({ files }) => [...files]),
      ]);
      const loosenings =
        replaced.length > 0
          ? await findLoosenings(destination, changes, options.compare, dirname(destination.dir))
          : [];
      if (selected.length > 0) warnings.push(...getOutdatedFileWarnings(lock.packs[pack.name], pack, selected));
      if (selected.length > 0)
        applyInstall(destination, lock, pack, { selected, replaced, lockedSource, requestedIds: options.personas });
      const { name, version, commit } = pack;
      const installed = selected.map(({ id, file }) => ({ id, file }));
      const builtIn = source.kind === 'built-in';
      return { pack: name, version, commit, builtIn, dir: destination.dir, installed, conflicts, loosenings, warnings };
    });
  });
}

/** Returns the existing file that has `persona.id` or that installing `persona` would overwrite. */
export function findConflictingFile(persona: PackPersona, { dir }: Destination, layer: Layer): string | undefined {
  const sameId = layer.byId.get(persona.id);
  if (sameId) return basename(sameId.path);
  return [...persona.files.keys()].findLast((path) =>
    lstatSync(resolveInsideRoot(dir, path), { throwIfNoEntry: false }),
  );
}

function planInstall(
  destination: Destination,
  lock: Required<LockFile>,
  pack: Pack,
  personas: PackPersona[],
  { overwrite, personas: requestedIds }: InstallOptions,
): Pick<InstallResult, 'conflicts' | 'warnings'> & { selected: PackPersona[]; replaced: string[] } {
  const { catalog, layer } = loadLayer(destination);
  const [selected, conflicts]: [PackPersona[], InstallResult['conflicts']] = [[], []];
  for (const persona of personas) {
    const file = findConflictingFile(persona, destination, layer);
    const isInstalledParent =
      file && requestedIds?.includes(persona.id) === false && lock.packs[pack.name]?.files?.[file];
    if (isInstalledParent) continue;
    if (file && !overwrite) conflicts.push({ id: persona.id, file });
    else selected.push(persona);
  }
  const [ids, names] = [new Set(selected.map(({ id }) => id)), new Set(selected.map(({ file }) => file))];
  const replaced = layer.entries.filter((entry) => names.has(basename(entry.path)) || ids.has(entry.ids[0] ?? ''));
  const retained = layer.entries.filter((entry) => !replaced.includes(entry));
  const entries = selected.map(({ entry }) => entry);
  const errorsByPath = findInvalidFiles(replaceLayerEntries(catalog, layer, [...retained, ...entries]));
  const problems = entries.flatMap((entry) => errorsByPath.get(entry.path) ?? []);
  if (problems.length > 0) {
    throw new WorkforceError('invalid-pack', `${pack.name} contains personas that would fail to load in this layer`, {
      problems: relabelPaths(pack, distinct(problems)),
    });
  }
  const existingErrors = errorsByPath.size > 0 ? findInvalidFiles(catalog) : errorsByPath;
  const warnings = [...errorsByPath]
    .flatMap(([path, diagnostics]) => (existingErrors.has(path) ? [] : diagnostics))
    .map((problem): Diagnostic => ({ ...problem, severity: 'warning' }));
  return { selected, conflicts, warnings, replaced: replaced.map((entry) => basename(entry.path)) };
}

function applyInstall(
  destination: Destination,
  lock: Required<LockFile>,
  { name, version, commit, repository }: Pack,
  {
    selected,
    replaced,
    lockedSource,
    requestedIds,
  }: { selected: PackPersona[]; replaced: string[]; lockedSource: string; requestedIds?: string[] },
): void {
  const files = new Map(selected.flatMap((persona) => [...persona.files]));
  const assetDirectories = selected.map(({ id }) => `${ASSETS_DIRECTORY}/${id}/`);
  const changes = new Map<string, FileContent | null>(replaced.map((path) => [path, null]));
  for (const [owner, locked] of Object.entries(lock.packs)) {
    for (const path of Object.keys(locked.files)) {
      if (changes.has(path) || files.has(path) || assetDirectories.some((directory) => path.startsWith(directory))) {
        changes.set(path, null);
        delete locked.files[path];
      }
    }
    if (owner !== name && Object.keys(locked.files).length === 0) delete lock.packs[owner];
  }
  applyChanges(destination.dir, new Map([...changes, ...files]));

  const previous: LockedPack | undefined = Object.hasOwn(lock.packs, name) ? lock.packs[name] : undefined;
  const isPartial = requestedIds && (!previous || previous.personas);
  lock.packs[name] = {
    source: lockedSource,
    ...{ version, commit, repository },
    personas: isPartial ? [...new Set([...(previous?.personas ?? []), ...requestedIds])].sort() : undefined,
    files: { ...previous?.files, ...computeHashes(files) },
  };
  syncOriginals(destination, lock, files.values());
}
