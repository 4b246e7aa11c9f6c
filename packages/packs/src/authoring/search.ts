import { type Diagnostic, loadCatalog, type Place, resolveAll, WorkforceError } from '@agentworkforce/workload-router';
import { runNpm } from '../fetching/npm.js';
import type { SpawnContext } from '../fetching/program.js';
import { BUILT_IN_PACK_NAMES } from '../generated/built-in-pack-names.js';
import { withPack } from '../pack/fetch-pack.js';
import { PACK_KEYWORD } from './check-pack.js';

export interface SearchResults {
  /** `source` is the layer name or, if the persona is not installed, the name of its built-in pack. */
  personas: { id: string; source: string; installed: boolean; description: string }[];
  packs: { name: string; version: string; description: string }[];
  warnings: Diagnostic[];
}

interface NpmSearchResult {
  name: string;
  version?: string;
  'dist-tags'?: { latest?: string };
  description?: string;
  keywords?: string[] | string;
}

/** Finds the available personas, built-in pack personas and npm packs that match all of `words`. */
export async function searchPersonasAndPacks(
  words: string[],
  options: Place & { offline?: boolean } = {},
): Promise<SearchResults> {
  const catalog = loadCatalog(options);
  const context = { cwd: catalog.locations.projectRoot, env: options.env ?? process.env };
  const terms = words.flatMap((word) => word.toLowerCase().split(/\s+/));
  const matchesAllTerms = (...texts: unknown[]): boolean =>
    terms.every((term) => texts.join(' ').toLowerCase().includes(term));
  const results: SearchResults = { personas: [], packs: [], warnings: [] };

  const { resolutions } = resolveAll(catalog);
  for (const {
    source,
    persona: { id, intent, description, tags },
  } of resolutions) {
    if (matchesAllTerms(id, intent, description, tags))
      results.personas.push({ id, source, installed: true, description });
  }
  for (const name of BUILT_IN_PACK_NAMES) {
    const entries = await withPack({ kind: 'built-in', name }, context, async (pack) => pack.entries);
    for (const { id, intent, description = '', tags } of entries.flatMap((entry) => entry.overlay ?? [])) {
      if (!matchesAllTerms(id, intent, description, tags) || resolutions.some(({ persona }) => persona.id === id))
        continue;
      results.personas.push({ id, source: name, installed: false, description });
    }
  }
  if (options.offline) return results;
  try {
    // The registry uses extra search terms only for ranking, so filter by `terms` locally.
    let listings = await searchNpm(`keywords:${PACK_KEYWORD}`, context);
    // Private registries such as Verdaccio do not support `keywords:` and match only package names.
    if (listings.length === 0) listings = await searchNpm(terms.join(' '), context);
    results.packs = listings
      .filter(
        ({ name, description, keywords = [] }) =>
          keywords?.includes(PACK_KEYWORD) && matchesAllTerms(name, description, keywords),
      )
      .map(({ name, version, description, 'dist-tags': tags }) => ({
        name,
        version: version ?? tags?.latest ?? '',
        description: description ?? '',
      }));
  } catch (error) {
    if (!(error instanceof WorkforceError)) throw error;
    results.warnings.push({ severity: 'warning', message: `npm was not searched: ${error.message}` });
  }
  return results;
}

async function searchNpm(text: string, context: SpawnContext): Promise<NpmSearchResult[]> {
  const args = ['search', '--json', '--searchlimit=250', '--fetch-retries=0', '--fetch-timeout=15000'];
  return JSON.parse(await runNpm([...args, '--', text], context));
}
