import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Diagnostic, WorkforceError } from '../errors.js';
import { BUILT_IN_PERSONAS } from '../generated/built-ins.js';
import { isDataFileName, locate } from '../reading/data-file.js';
import type { Env } from '../vocabulary.js';
import { type Config, readConfig } from './config.js';
import { type Entry, type PersonaSource, readEntry, toEntry } from './entry.js';
import { findLocations, type Locations } from './locations.js';
import type { PathBases } from './overlay.js';
import { openParseCache } from './parse-cache.js';

/** Every persona file in reach, by layer. */
export interface Catalog {
  /** Absent, like `config`, in the catalog of built-ins alone. */
  locations?: Locations;
  config?: Config;
  /** Highest first. */
  layers: Layer[];
}

export interface Layer {
  source: PersonaSource;
  /** Absent for the built-ins. */
  dir?: string;
  entries: Entry[];
  byId: Map<string, Entry>;
}

export interface Place {
  /** The default is the process's working folder. */
  cwd?: string;
  /** The default is the process's environment. */
  env?: Env;
  /** More folders of personas, above those in the user's config. */
  personaDirs?: string[];
  /** Lets a large catalog's parsed YAML be kept in the user's cache, for the next reader. */
  keepParsed?: boolean;
}

/** Reads the layers that apply in a folder. Without `keepParsed`, it writes nothing. */
export function loadCatalog({
  cwd = process.cwd(),
  env = process.env,
  personaDirs = [],
  keepParsed,
}: Place = {}): Required<Catalog> {
  const locations = findLocations(cwd, env);
  const config = readConfig(locations);
  config.personaDirs.unshift(...personaDirs.map((dir) => resolve(locations.cwd, dir)));
  const folders = layerFolders(locations, config).map((folder) => ({ ...folder, files: dataFilesIn(folder.dir) }));
  const cache = openParseCache(
    locations.home,
    folders.flatMap(({ files }) => files),
  );
  const layers = folders.map(({ source, dir, files }) => {
    const entries = files.map((path) => readEntry(path, source, pathBases(locations, source), cache?.texts));
    return toLayer(source, entries, dir);
  });
  if (keepParsed) cache?.keep(layers.flatMap(({ entries }) => entries.map(({ text }) => text)));
  return { locations, config, layers: [...layers, ...builtInCatalog().layers] };
}

export function builtInCatalog(): Catalog {
  const entries = Object.entries(BUILT_IN_PERSONAS).map(([name, value]) =>
    toEntry({ path: `built-in ${name}`, text: '', value, problems: [] }, 'library', { userHome: '' }),
  );
  return { layers: [toLayer('library', entries)] };
}

/** The folders that hold personas, highest first. The user's own comes last unless the config places it. */
export function layerFolders(
  { projectFolder, userPersonas }: Locations,
  { personaDirs }: Config,
): { source: PersonaSource; dir: string }[] {
  const project = projectFolder && join(projectFolder, 'personas');
  const folders = [...new Set([...personaDirs, userPersonas])]
    .map((dir): { source: PersonaSource; dir: string } => ({
      source: dir === userPersonas ? 'user' : `dir:${personaDirs.indexOf(dir) + 1}`,
      dir,
    }))
    .filter(({ dir }) => dir !== project);
  return project ? [{ source: 'cwd', dir: project }, ...folders] : folders;
}

/** What is wrong with the config and with each file by itself. */
export function catalogProblems({ config, layers }: Catalog): Diagnostic[] {
  const missing = layers.filter(({ source, dir }) => source.startsWith('dir:') && dir && !existsSync(dir));
  return [
    ...(config?.warnings ?? []),
    ...missing.map(
      ({ source, dir }): Diagnostic => ({
        severity: 'warning',
        message: `the persona folder ${dir} does not exist`,
        hint: `Remove it with: agentworkforce sources remove ${source}`,
      }),
    ),
    ...layers.flatMap((layer) => layer.entries.flatMap((entry) => entry.problems)),
  ];
}

export function pathBases({ userHome, projectRoot }: Locations, source: PersonaSource): PathBases {
  return source === 'cwd' ? { userHome, projectRoot } : { userHome };
}

/** Two files with one id are both broken: either might hold the restrictions that the user counts on. */
export function toLayer(source: PersonaSource, entries: Entry[], dir?: string): Layer {
  const byId = new Map<string, Entry>();
  for (const entry of entries) {
    for (const id of entry.ids) {
      const other = byId.get(id);
      if (other?.overlay && entry.overlay) {
        entry.problems.push(
          ...locate(entry, [
            {
              field: ['id'],
              message: `the id "${id}" is also used by ${other.path}`,
              hint: 'Rename or remove one of the two.',
            },
          ]),
        );
        delete entry.overlay;
      }
      if (!other || other.overlay) byId.set(id, entry);
    }
  }
  return { source, ...(dir && { dir }), entries, byId };
}

/** The JSON and YAML files in a folder. Only a folder that does not exist counts as empty. */
export function dataFilesIn(dir: string): string[] {
  try {
    return readdirSync(dir, { withFileTypes: true })
      .filter((item) => !item.isDirectory() && isDataFileName(item.name))
      .map((item) => `${dir}/${item.name}`)
      .sort();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new WorkforceError('unreadable-folder', `cannot read the folder ${dir}: ${(cause as Error).message}`, {
      cause,
    });
  }
}
