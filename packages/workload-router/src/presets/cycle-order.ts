import type { Catalog } from '../catalog/catalog.js';
import type { Entry } from '../catalog/entry.js';
import type { Diagnostic } from '../errors.js';
import { locate } from '../reading/data-file.js';

/** The id of the persona at each place of the cycle. Of two that claim a place, the first has it. */
export function cyclePlaces(catalog: Catalog): Map<number, string> {
  return new Map(
    claims(catalog)
      .map(({ id, place }): [number, string] => [place, id])
      .reverse(),
  );
}

/** A problem for each of these files that claims a place which another persona claims too. */
export function cycleOrderProblems(catalog: Catalog, paths?: string[]): Diagnostic[] {
  const all = claims(catalog);
  return all.flatMap(({ id, place, entry }) => {
    const other = all.find((claim) => claim.place === place && claim.id !== id);
    if (!other || paths?.includes(entry.path) === false) return [];
    const message = `cycleOrder ${place} is also that of "${other.id}"`;
    return locate(entry, [{ field: ['cycleOrder'], message, hint: 'Give it another number, or 0 to leave it out.' }]);
  });
}

/** For each id, the highest file that names a place. */
function claims({ layers }: Catalog): { id: string; place: number; entry: Entry }[] {
  const byId = new Map<string, { id: string; place: number; entry: Entry }>();
  for (const entry of layers.flatMap((layer) => layer.entries)) {
    const { id = '', cycleOrder: place } = entry.overlay ?? {};
    if (place !== undefined && !byId.has(id)) byId.set(id, { id, place, entry });
  }
  return [...byId.values()].filter(({ place }) => place > 0);
}
