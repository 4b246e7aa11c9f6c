import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { checkLineage } from '@agentworkforce/soul';
import {
  type Catalog,
  chainOf,
  type Diagnostic,
  didYouMean,
  type Entry,
  findLocations,
  type Layer,
  type Locations,
  type LockFile,
  loadCatalog,
  lockPathFor,
  type Place,
  toLayer,
  WorkforceError,
} from '@agentworkforce/workload-router';
import type { SpawnContext } from '../fetching/program.js';
import { type FileContent, readContent, resolveInsideRoot } from '../files/tree.js';

export interface DestinationOptions extends Pick<Place, 'cwd' | 'env'> {
  /** Selects the user layer instead of the project layer. */
  user?: boolean;
}

/** The layer that packs are installed in. */
export interface Destination {
  source: 'cwd' | 'user';
  dir: string;
  lockPath: string;
  /** Unset for the user layer. */
  projectRoot?: string;
  locations: Locations;
  /** `cwd` is the layer's root, so that a project's .npmrc cannot affect the user layer. */
  spawnContext: SpawnContext;
}

export function findDestination({ cwd = process.cwd(), env = process.env, user }: DestinationOptions): Destination {
  const locations = findLocations(cwd, env);
  const { projectFolder, projectRoot, checkoutRoot, userPersonas } = locations;
  const source = user || !projectFolder ? 'user' : 'cwd';
  const dir = source === 'cwd' && projectFolder ? join(projectFolder, 'personas') : userPersonas;
  if (source === 'cwd') resolveInsideRoot(checkoutRoot, join(dir.slice(checkoutRoot.length), 'any'));
  return {
    source,
    dir,
    lockPath: lockPathFor(locations, source),
    ...(source === 'cwd' && { projectRoot }),
    locations,
    spawnContext: { cwd: source === 'cwd' ? projectRoot : locations.userHome, env },
  };
}

/** Loads the current catalog and the destination's layer. */
export function loadLayer({ source, dir, locations, spawnContext }: Destination): { catalog: Catalog; layer: Layer } {
  const catalog = loadCatalog({ cwd: locations.cwd, env: spawnContext.env });
  return { catalog, layer: catalog.layers.find((layer) => layer.source === source) ?? toLayer(source, [], dir) };
}

/** Returns a copy of `catalog` in which `layer` contains `entries`. */
export function replaceLayerEntries(catalog: Catalog, layer: Layer, entries: Entry[]): Catalog {
  const copies = entries.map((entry) => ({ ...entry, source: layer.source, problems: [...entry.problems] }));
  const layers = catalog.layers.map((userLayerHint) =>
    userLayerHint === layer ? toLayer(layer.source, copies, layer.dir) : userLayerHint,
  );
  return { ...catalog, layers };
}

/** Returns the diagnostics of each persona file that fails to load, keyed by path. */
export function findInvalidFiles({ layers }: Catalog): Map<string, Diagnostic[]> {
  const errorsByPath = new Map<string, Diagnostic[]>();
  for (const entry of layers.flatMap((candidate) => candidate.entries)) {
    try {
      checkLineage(chainOf({ layers }, entry));
    } catch (error) {
      if (!(error instanceof WorkforceError)) throw error;
      errorsByPath.set(entry.path, error.diagnostics);
    }
  }
  return errorsByPath;
}

/** Reads an installed file. Returns `undefined` if it was deleted. */
export function readInstalledFile({ dir }: Destination, path: string): FileContent | undefined {
  const absolutePath = resolveInsideRoot(dir, path);
  const stats = lstatSync(absolutePath, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isFile()) return readContent(absolutePath);
  throw new WorkforceError(
    'unsafe-path',
    `${absolutePath} was installed as a file, and is now a symlink or a directory`,
    {
      hint: 'Restore the file, or remove it.',
    },
  );
}

/** Returns the lockfile key of the pack whose name or source is `nameOrSource`. */
export function findPack({ packs }: Required<LockFile>, nameOrSource: string, { source }: Destination): string {
  const names = Object.keys(packs);
  const name =
    names.find((candidate) => candidate === nameOrSource) ??
    names.find((candidate) => packs[candidate]?.source === nameOrSource);
  if (name !== undefined) return name;
  const userLayerHint = source === 'cwd' ? ' For a pack in the user layer, pass --user.' : '';
  throw new WorkforceError('unknown-pack', `no pack named "${nameOrSource}" is installed`, {
    hint: didYouMean(nameOrSource, names) ?? `Installed: ${names.join(', ') || 'none'}.${userLayerHint}`,
  });
}
