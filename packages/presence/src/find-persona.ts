import { basename, dirname, join } from 'node:path';
import type { LaunchOptions } from '@agentworkforce/session';
import { type SoulPersona, selectScope, soulPersona } from '@agentworkforce/soul';
import { type Locations, loadCatalog, type Resolution, resolveSelector } from '@agentworkforce/workload-router';

export interface PersonaLookup {
  persona: SoulPersona;
  resolution: Resolution;
  locations: Locations;
}

export function findPersona(selector: string, options: LaunchOptions): PersonaLookup {
  const catalog = loadCatalog(options);
  const resolution = resolveSelector(catalog, selector, options);
  const persona = soulPersona(resolution, catalog.locations, (diagnostic) =>
    options.onEvent?.({ type: 'warning', diagnostic }),
  );
  return { persona, resolution, locations: catalog.locations };
}

/** Returns the persona's `kind` directory under `locations.home`, named after a store. Exports and forks exclude it. */
export function getPrivateDirectory(kind: 'handoffs' | 'a2a', { persona, locations }: PersonaLookup): string {
  // A server's token is the same in every repository, unless a project defines the persona.
  const { folder: directory } =
    kind === 'a2a' ? selectScope(persona, persona.projectScope ? 'repository' : 'global') : persona;
  return join(locations.home, kind, `${basename(dirname(directory))}-${persona.id}`);
}
