import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { installPack, writeStarter } from '@agentworkforce/packs';
import {
  type Catalog,
  loadCatalog,
  personaIds,
  resolveSelector,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { say } from '../output.js';
import type { SaveTarget } from './target.js';

/** Writes a starter persona and its JSON schema to `target`, and returns the persona's path. */
export async function saveStarter(
  catalog: Required<Catalog>,
  target: SaveTarget,
  id: string,
  parentNames: string[],
): Promise<string> {
  if (!/^\w[\w-]{0,99}$/.test(id)) {
    throw new WorkforceError('usage', `"${id}" is not a valid id: use up to 100 letters, digits, _ and -`, {
      hint: "To describe a persona to the agent: agentworkforce create --input TASK_DESCRIPTION='…'",
    });
  }
  const path = join(target.dir, `${id}.json`);
  const targetIndex = catalog.layers.findIndex((layer) => layer.source === target.source);
  const existingPath = lstatSync(path, { throwIfNoEntry: false })
    ? path
    : catalog.layers[targetIndex]?.byId.get(id)?.path;
  if (existingPath) throw new WorkforceError('persona-exists', `"${id}" already exists: ${existingPath}`);

  const missing = parentNames.filter((name) => !personaIds(catalog).includes(name));
  const installedPaths: string[] = [];
  for (const name of missing) installedPaths.push(...(await installSoul(name, target)));
  // A persona can extend only personas in its own layer or a lower one.
  const visibleCatalog = {
    ...catalog,
    layers: (missing.length > 0 ? loadCatalog() : catalog).layers.slice(Math.max(targetIndex, 0)),
  };
  const parents = parentNames.map((name) => resolveSelector(visibleCatalog, name).persona.id);
  // A persona implicitly extends the same id in a lower layer; the default starter prompt would override that parent's.
  if (parents.length === 0 && visibleCatalog.layers.some((layer) => layer.byId.has(id))) parents.push(id);
  writeStarter(target.dir, id, parents);
  if (installedPaths.length > 0)
    (await import('../packs/trust-built-in.js')).trustBuiltInPersonas([path, ...installedPaths]);
  return path;
}

/** Installs `name` from the souls pack and returns the installed paths, or `[]` if the pack has no such persona. */
async function installSoul(name: string, { source }: SaveTarget): Promise<string[]> {
  if (source === 'library') return [];
  try {
    const { dir, installed } = await installPack('souls', { personas: [name], user: source !== 'cwd' });
    for (const { id } of installed) say(`Installed ${id} from the souls pack.`);
    return installed.map(({ file }) => join(dir, file));
  } catch (error) {
    if (!(error instanceof WorkforceError && error.code === 'unknown-persona')) throw error;
    return [];
  }
}
