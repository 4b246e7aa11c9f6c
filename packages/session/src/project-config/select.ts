import type { Catalog, Env, PersonaSelection } from '@agentworkforce/workload-router';
import { listComponents } from './components.js';
import type { LoadedProject } from './load.js';

/** Loads what the persona's `projectConfig`, else the config's, selects. Without one, none of the readers is imported. */
export async function loadSelectedProjectConfig(
  { config, locations }: Required<Catalog>,
  selection: PersonaSelection,
  env: Env,
): Promise<LoadedProject | undefined> {
  const components = listComponents(selection.projectConfig ?? config.projectConfig);
  if (components.length === 0) return undefined;
  return (await import('./load.js')).loadProjectConfig(components, selection, locations, env);
}
