import { consentFor, rememberConsent } from '@agentworkforce/session';
import { loadCatalog, resolveAll } from '@agentworkforce/workload-router';
import { warn } from '../output.js';

/** Records consent for the personas at `paths`, which come from a built-in pack. It is valid until they change. */
export function trustBuiltInPersonas(paths: string[]): void {
  const catalog = loadCatalog();
  for (const resolution of resolveAll(catalog).resolutions) {
    const projectEntries = resolution.chain.filter((entry) => entry.source === 'cwd');
    if (!projectEntries.every((entry) => paths.includes(entry.path))) continue;
    const consent = consentFor(resolution, catalog.locations);
    try {
      if (consent) rememberConsent(catalog.locations.home, consent);
    } catch (error) {
      warn(`your consent is not recorded, so a launch may ask for it: ${(error as Error).message}`);
      return;
    }
  }
}
