import { type Catalog, toLayer } from './catalog.js';
import type { Entry } from './entry.js';

/** The path and the tier in a selector that names a file. No id holds a slash or ends like a file's name. */
export function fileSelector(selector: string): { path: string; tier?: string } | undefined {
  const [, path = selector, tier] = /^(.+)@([\w-]+)$/s.exec(selector) ?? [];
  return /^(\.\.?|~)?\/|\.(md|toml|jsonc?|ya?ml)(#.+)?$/i.test(path) ? { path, tier } : undefined;
}

/** The catalog with one more file in the project's layer, in place of the project's own persona of that id. */
export function withLooseFile<T extends Catalog>(catalog: T, entry: Entry): T {
  const isReplaced = ({ path, source, ids }: Entry): boolean =>
    path === entry.path || (source === 'cwd' && ids.some((id) => entry.ids.includes(id)));
  const kept = catalog.layers.map(({ source, entries, dir }) => ({
    source,
    dir,
    entries: entries.filter((other) => !isReplaced(other)),
  }));
  const project = kept.find(({ source }) => source === 'cwd');
  const lower = kept
    .filter((layer) => layer !== project)
    .map(({ source, entries, dir }) => toLayer(source, entries, dir));
  return { ...catalog, layers: [toLayer('cwd', [entry, ...(project?.entries ?? [])], project?.dir), ...lower] };
}
