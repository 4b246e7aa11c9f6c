import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Catalog, catalogProblems, dataFilesIn, pathBases, toLayer } from './catalog/catalog.js';
import { chainOf } from './catalog/chain.js';
import { type Entry, readEntry } from './catalog/entry.js';
import { mergeOverlays } from './catalog/merge.js';
import { type Diagnostic, WorkforceError } from './errors.js';
import { cycleOrderProblems } from './presets/cycle-order.js';
import { locate } from './reading/data-file.js';
import { distinct } from './resolve.js';
import { lineage, loadProfiles, profileFiles } from './routing/profiles.js';

/** Says why a rule of `deny` or `only` would not hold. What the tools are called is harness-kit's knowledge. */
export type RuleCheck = (rule: string, servers: string[]) => { reason: string; hint?: string } | undefined;

export interface Validation {
  /** The persona files that were checked. */
  files: string[];
  problems: Diagnostic[];
}

/** Checks the config, the routing profiles and every persona file in every layer. */
export function validateCatalog(catalog: Catalog, checkRule?: RuleCheck): Validation {
  const entries = catalog.layers.filter((layer) => layer.dir).flatMap((layer) => layer.entries);
  const profiles = profileFiles(catalog);
  const problems = [
    ...catalogProblems(catalog),
    ...entries.flatMap((entry) => chainProblems(catalog, entry, checkRule)),
    ...cycleOrderProblems(catalog),
    ...profiles.flatMap((file) => problemsOf(() => lineage(file, profiles))),
    ...problemsOf(() => loadProfiles(catalog)),
  ];
  return { files: entries.map((entry) => entry.path), problems: distinct(problems) };
}

/** Checks files, or folders of them. One that is in no layer may extend its siblings and whatever the catalog has. */
export function validateFiles(catalog: Required<Catalog>, paths: string[], checkRule?: RuleCheck): Validation {
  const files = paths
    .map((path) => resolve(catalog.locations.cwd, path))
    .flatMap((path) => (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? dataFilesIn(path) : [path]));
  const views = new Map<string, Catalog>();
  const profiles = profileFiles(catalog);
  const problems = files.flatMap((path) => {
    const profile = profiles.find((file) => file.path === path);
    if (profile) return problemsOf(() => lineage(profile, profiles));
    const dir = dirname(path);
    const view = views.get(dir) ?? withFolder(catalog, dir);
    views.set(dir, view);
    const layer = view.layers.find((candidate) => candidate.dir === dir);
    const entry = layer?.entries.find((candidate) => candidate.path === path) ?? readLoose(catalog, path);
    return [...entry.problems, ...chainProblems(view, entry, checkRule)];
  });
  const clashes = [...views.values()].flatMap((view) => cycleOrderProblems(view, files));
  return { files, problems: distinct([...problems, ...clashes]) };
}

function withFolder(catalog: Required<Catalog>, dir: string): Catalog {
  if (catalog.layers.some((layer) => layer.dir === dir)) return catalog;
  // Any folder may be named, so only the neighbours that are personas count.
  const entries = dataFilesIn(dir)
    .map((path) => readLoose(catalog, path))
    .filter((entry) => entry.overlay);
  return { ...catalog, layers: [toLayer('dir:0', entries, dir), ...catalog.layers] };
}

function readLoose({ locations }: Required<Catalog>, path: string): Entry {
  return readEntry(path, 'dir:0', pathBases(locations, 'cwd'));
}

function chainProblems(catalog: Catalog, entry: Entry, checkRule?: RuleCheck): Diagnostic[] {
  const overlay = entry.overlay ?? entry.remainder;
  let servers: string[] = [];
  const problems = problemsOf(() => {
    const chain = chainOf(catalog, entry.overlay ? entry : { ...entry, overlay });
    servers = Object.keys(mergeOverlays(chain.map((link) => link.overlay)).mcpServers ?? {});
  });
  const faults = (['deny', 'ask', 'only'] as const).flatMap((list) =>
    (overlay?.permissions?.[list] ?? []).flatMap((rule, index) => {
      const fault = checkRule?.(rule, servers);
      return fault
        ? { field: ['permissions', list, index], message: `cannot keep "${rule}": ${fault.reason}`, hint: fault.hint }
        : [];
    }),
  );
  return [...problems, ...locate(entry, faults)];
}

function problemsOf(check: () => unknown): Diagnostic[] {
  try {
    check();
    return [];
  } catch (error) {
    if (!(error instanceof WorkforceError)) throw error;
    return error.diagnostics;
  }
}
