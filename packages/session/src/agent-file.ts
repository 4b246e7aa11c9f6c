import type { Gap } from '@agentworkforce/harness-kit';
import { type Catalog, fileSelector } from '@agentworkforce/workload-router';

/** What a selector is resolved in and by. */
export interface Selected {
  catalog: Required<Catalog>;
  selector: string;
  /** Present when the selector named a file. */
  file?: { selector: string; gaps: Gap[] };
}

/** A selector that is a path brings that file into the project's layer, so it needs consent wherever it lies. */
export async function selectIn(catalog: Required<Catalog>, selector: string): Promise<Selected> {
  const named = fileSelector(selector);
  if (!named) return { catalog, selector };
  const { readAgentFile } = await import('@agentworkforce/packs/formats/agent-file');
  const file = readAgentFile(named.path, catalog);
  return {
    catalog: file.catalog,
    selector: [file.id, named.tier].filter(Boolean).join('@'),
    file: { selector: file.selector, gaps: file.notes.filter(({ field }) => field !== 'name') },
  };
}
