import { basename, dirname, join } from 'node:path';
import { type Catalog, chainOf, WorkforceError } from '@agentworkforce/workload-router';
import { listAssetReferences } from '../pack/install-layout.js';

/** Maps each of `removedFiles` that a remaining persona extends or references to that persona's id. */
export function findFilesInUse(catalog: Catalog, dir: string, removedFiles: string[]): Map<string, string> {
  const requiredPaths = collectRequiredPaths(catalog, new Set(removedFiles.map((file) => join(dir, file))));
  const inUse = new Map<string, string>();
  for (const file of removedFiles) {
    for (let path = file; path !== '.'; path = dirname(path)) {
      const id = requiredPaths.get(join(dir, path));
      if (id !== undefined) inUse.set(file, id);
    }
  }
  return inUse;
}

function collectRequiredPaths(catalog: Catalog, removedFiles: Set<string>): Map<string, string> {
  const requiredPaths = new Map<string, string>();
  for (const entry of catalog.layers.flatMap((layer) => layer.entries)) {
    if (removedFiles.has(entry.path)) continue;
    try {
      for (const ancestor of chainOf(catalog, entry)) {
        const paths = [ancestor.path, ...listAssetReferences(ancestor).map(({ origin }) => origin)];
        for (const path of paths) requiredPaths.set(path, entry.ids[0] ?? basename(entry.path));
      }
    } catch (error) {
      // Ignore personas that already fail to load.
      if (!(error instanceof WorkforceError)) throw error;
    }
  }
  return requiredPaths;
}
