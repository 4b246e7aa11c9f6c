import { join } from 'node:path';
import { PERSONAS, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog, resolveSelector, validateCatalog } from '@agentworkforce/workload-router';
import { soulPersona } from '../src/index.js';

/** Creates a home directory with `files` as personas. A key without an extension is also the persona's id. */
export function createHome(files) {
  const home = scratchDir();
  const named = Object.entries(files).map(([name, value]) =>
    name.includes('.') ? [name, value] : [`${name}.json`, { id: name, ...value }],
  );
  writeFiles(join(home, PERSONAS), Object.fromEntries(named));
  const catalogOptions = { cwd: home, env: { HOME: home } };
  const warnings = [];
  return {
    home,
    catalogOptions,
    warnings,
    problems: () => validateCatalog(loadCatalog(catalogOptions)).problems.map(({ message }) => message),
    load(id, cwd = home) {
      const catalog = loadCatalog({ ...catalogOptions, cwd });
      return soulPersona(resolveSelector(catalog, id), catalog.locations, ({ message }) => warnings.push(message));
    },
  };
}

export function createPersona(fields) {
  return createHome({ sage: fields }).load('sage');
}

export function createEvolutionFields(instance = {}, rest = {}) {
  const boundaries = { immutableTraits: ['honest', 'measured calm'], minFormality: -2, maxFormality: 5 };
  return { soul: {}, ...rest, evolution: { instance: { enabled: true, boundaries, ...instance }, ...rest.evolution } };
}
