import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Catalog, loadCatalog, type Place, WorkforceError } from '@agentworkforce/workload-router';
import {
  type EvalResults,
  getResultsDirectory,
  getResultsPath,
  listResultsFiles,
  readResults,
} from './results/store.js';
import { type EvalReport, summarizeResults } from './results/summarize.js';
import { tryResolveSubject } from './subjects.js';
import { readSuite } from './suite/read-suite.js';

/** Merges `sources`: results files, directories or suite files. Defaults to all of the project's results. */
export function readReport(sources: string[] = [], options: Place = {}): EvalReport {
  const catalog = loadCatalog(options);
  const { locations } = catalog;
  const resolveResultsFiles = (source: string): string[] => {
    const path = resolve(locations.cwd, source);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new WorkforceError('no-results', `${path} does not exist`);
    if (stats.isDirectory()) return listResultsFiles(path);
    return [/\.(ya?ml|jsonc?)$/i.test(path) ? getResultsPath(locations, readSuite(path, options).name) : path];
  };
  const results = readResults(
    sources.length > 0 ? sources.flatMap(resolveResultsFiles) : listResultsFiles(getResultsDirectory(locations)),
  );
  if (results.plans.length === 0) {
    throw new WorkforceError('no-results', `there are no eval results for ${sources.join(', ') || 'this project'}`, {
      hint: results.warnings.join('\n  ') || 'Run a suite with: agentworkforce eval run <suite>',
    });
  }
  return buildReport(results, catalog, options);
}

export function buildReport(results: EvalResults, catalog: Required<Catalog>, { env }: Place): EvalReport {
  return summarizeResults(results, (persona) => tryResolveSubject(catalog, persona, { env })?.personaVersion);
}
