import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { copyTree } from '@agentworkforce/system';
import {
  type Catalog,
  chainOf,
  dataFilesIn,
  type MergedPersona,
  mergeOverlays,
  pathBases,
  readEntry,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { withTempDirectory } from '../files/temp-directory.js';
import { applyChanges, type FileContent } from '../files/tree.js';
import { type Destination, loadLayer, replaceLayerEntries } from './destination.js';

/** A permission that a persona gains from a change. */
export interface Loosening {
  persona: string;
  field: string;
  effect: string;
}

/** Lists what `after` permits beyond `before`. `directory` contains the files of both. */
export type ComparePersonas = (
  before: MergedPersona,
  after: MergedPersona,
  directory: string,
) => Omit<Loosening, 'persona'>[];

/**
 * Compares each persona of the layer, merged with its parents, before and after `changes`, in which null deletes a
 * file. Works on a copy in `tempParent`, which defaults to the system temp directory.
 */
export async function findLoosenings(
  destination: Destination,
  changes: Map<string, FileContent | null>,
  compare: ComparePersonas | undefined,
  tempParent?: string,
): Promise<Loosening[]> {
  const { dir, source, locations } = destination;
  if (!compare || changes.size === 0 || !existsSync(dir)) return [];
  const { catalog, layer } = loadLayer(destination);
  // A higher layer could hide a loosening here and not in another project.
  const lowerCatalog = { ...catalog, layers: catalog.layers.slice(catalog.layers.indexOf(layer)) };
  return withTempDirectory(async (copy) => {
    const loadCopy = (deletedPaths: string[]): Catalog => {
      const paths = dataFilesIn(copy).filter((path) => !deletedPaths.includes(path));
      return replaceLayerEntries(
        lowerCatalog,
        layer,
        paths.map((path) => readEntry(path, source, pathBases(locations, source))),
      );
    };
    copyTree(realpathSync(dir), copy);
    const beforeCatalog = loadCopy([]);
    const ids = [...layer.byId.keys()];
    const before = ids.map((id) => mergePersona(beforeCatalog, id));
    // Deleted files stay on disk, since `compare` reads the files of the earlier personas.
    applyChanges(copy, new Map([...changes].filter(([, content]) => content)));
    const afterCatalog = loadCopy([...changes].flatMap(([path, content]) => (content ? [] : join(copy, path))));
    // A new file with the id of a lower layer's persona extends that persona.
    const addedIds = [...(afterCatalog.layers[0]?.byId.keys() ?? [])].filter((id) => !layer.byId.has(id));
    return [...before, ...addedIds.map((id) => mergePersona(beforeCatalog, id))].flatMap((previous) => {
      const updated = previous && mergePersona(afterCatalog, previous.id);
      if (!previous || !updated || isDeepStrictEqual(previous, updated)) return [];
      return compare(previous, updated, copy).map((loosening) => ({ persona: updated.id, ...loosening }));
    });
  }, tempParent);
}

/** Returns `undefined` if no persona has `id`, or if it does not load and so cannot be launched. */
function mergePersona(catalog: Catalog, id: string): MergedPersona | undefined {
  const entry = catalog.layers.find(({ byId }) => byId.has(id))?.byId.get(id);
  try {
    return entry && mergeOverlays(chainOf(catalog, entry).map(({ overlay }) => overlay));
  } catch (error) {
    if (error instanceof WorkforceError) return undefined;
    throw error;
  }
}
