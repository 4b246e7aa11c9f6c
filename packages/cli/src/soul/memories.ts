import { createMemoryStore, type MemoryStore, type SoulPersona } from '@agentworkforce/soul';
import { facultyOf, loadCatalog, resolveSelector } from '@agentworkforce/workload-router';

/** A project's persona needs consent to use a memory provider, a `basePath` or the global scope. */
export async function openMemories(selector: string, persona: SoulPersona): Promise<MemoryStore> {
  if (persona.projectScope && (facultyOf(persona, 'memory') || persona.memory?.scope === 'global')) {
    const { consentFor, obtainConsent } = await import('@agentworkforce/session');
    const catalog = loadCatalog();
    const consent = consentFor(resolveSelector(catalog, selector), catalog.locations);
    if (consent?.grants.some(({ field }) => field === 'faculties.memory' || field === 'memory.scope')) {
      await obtainConsent(consent, false, catalog.locations.home);
    }
  }
  return createMemoryStore(persona, process.env, { mayRemoveAny: true });
}
