import { searchPersonasAndPacks } from '@agentworkforce/packs';
import { type Catalog, resolveSelector, WorkforceError } from '@agentworkforce/workload-router';
import type { SaveTarget } from './target.js';

/** Throws if a parent in `names` exists only in a layer above `target` or in the uninstalled core pack. */
export async function rejectInaccessibleParents(
  { layers, ...rest }: Required<Catalog>,
  target: SaveTarget,
  names: string[],
): Promise<void> {
  const targetIndex = Math.max(
    layers.findIndex(({ source }) => source === target.source),
    0,
  );
  for (const name of names) {
    try {
      resolveSelector({ ...rest, layers: layers.slice(targetIndex) }, name);
    } catch (error) {
      if (!(error instanceof WorkforceError && error.code === 'unknown-persona')) throw error;
      const higherLayer = layers.slice(0, targetIndex).find((layer) => layer.byId.has(name));
      if (higherLayer) {
        throw new WorkforceError(
          'unknown-persona',
          `a persona in ${target.source} cannot extend "${name}", which is in the higher layer ${higherLayer.source}`,
          {
            hint: `Save it in that layer with --save-in-directory=${higherLayer.source}`,
          },
        );
      }
      const { personas } = await searchPersonasAndPacks([name], { offline: true });
      if (personas.some(({ id, source }) => id === name && source === 'core')) {
        throw new WorkforceError('unknown-persona', `"${name}" is in the core pack, and is not installed`, {
          hint: `Install it with: agentworkforce install core --persona ${name}${targetIndex > 0 ? ' --user' : ''}`,
        });
      }
    }
  }
}
