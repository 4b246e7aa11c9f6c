import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type Catalog,
  chainOf,
  cycleOrderProblems,
  type Locations,
  type Persona,
  type PersonaFile,
  parseDataFile,
  pathBases,
  personaIds,
  personaValidator,
  resolveAll,
  resolveSelector,
  toEntry,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { writeContent } from '../files/tree.js';
import {
  type Destination,
  type DestinationOptions,
  findDestination,
  findInvalidFiles,
  loadLayer,
  replaceLayerEntries,
} from '../installed/destination.js';
import type { Note } from './draft.js';
import { type ExportFormat, type ExportOptions, exportPersona } from './export.js';
import { type Imported, type ImportOptions, importPersonas } from './import.js';
import { yamlText } from './write/yaml.js';

/** The personas in reach of a folder. It reads every layer, and writes to the project's, or with `user` to the user's. */
export class PersonaRegistry {
  readonly locations: Locations;
  readonly #options: DestinationOptions;
  readonly #destination: Destination;

  constructor(options: DestinationOptions = {}) {
    this.#options = options;
    this.#destination = findDestination(options);
    this.locations = this.#destination.locations;
  }

  /** Every persona that loads, with its parents merged in. */
  list(): Persona[] {
    return resolveAll(loadLayer(this.#destination).catalog).resolutions.map(({ persona }) => persona);
  }

  /** Undefined when no persona has the id. It throws for one that is broken. */
  get(id: string): Persona | undefined {
    const { catalog } = loadLayer(this.#destination);
    return personaIds(catalog).includes(id) ? resolveSelector(catalog, id).persona : undefined;
  }

  /** The persona as it is written in this registry's own layer, to change and `save`. */
  getFile(id: string): PersonaFile | undefined {
    const entry = loadLayer(this.#destination).layer.byId.get(id);
    return entry && parseDataFile(entry.path, entry.text, personaValidator).value;
  }

  /** Creates or replaces the persona's file, and returns its path. A persona that would not load is refused. */
  save(persona: PersonaFile): string {
    const { dir, source, locations } = this.#destination;
    const { catalog, layer } = loadLayer(this.#destination);
    const path = layer.byId.get(persona.id)?.path ?? join(dir, `${basename(String(persona.id))}.json`);
    const text = /\.ya?ml$/i.test(path) ? yamlText(persona) : `${JSON.stringify(persona, null, 2)}\n`;
    const other = layer.entries.find((each) => each.path === path && !each.ids.includes(persona.id));
    if (other) throw new WorkforceError('exists', `${path} holds the persona "${other.ids[0]}"`);

    const entry = toEntry(parseDataFile(path, text, personaValidator), source, pathBases(locations, source));
    const after = replaceLayerEntries(catalog, layer, [entry, ...layer.entries.filter((each) => each.path !== path)]);
    chainOf(after, after.layers.find((each) => each.source === source)?.entries[0] ?? entry);
    const problems = cycleOrderProblems(after, [path]);
    if (problems.length > 0) throw new WorkforceError('invalid-persona', `cannot save "${persona.id}"`, { problems });
    writeContent(path, { bytes: Buffer.from(text) });
    return path;
  }

  /** Removes the persona's file from this registry's own layer. Returns whether there was one. */
  delete(id: string): boolean {
    const { catalog, layer } = loadLayer(this.#destination);
    const entry = layer.byId.get(id);
    if (entry) deletePersona(catalog, entry.path);
    return entry !== undefined;
  }

  /** Imports a file, a folder or a zip. It throws if any of it could not be imported. */
  async import(path: string, options: Pick<ImportOptions, 'overwrite' | 'state'> = {}): Promise<Imported[]> {
    const { imported, problems } = await importPersonas([path], { ...this.#options, ...options });
    if (problems.length > 0) throw new WorkforceError('invalid-agent', `cannot import all of ${path}`, { problems });
    return imported;
  }

  /** Without `to`, a path that ends in .zip gets a zip, and any other one YAML file. Returns what it could not hold. */
  async export(
    id: string,
    path: string,
    options: Pick<ExportOptions, 'overwrite' | 'withState'> & { to?: ExportFormat } = {},
  ): Promise<Note[]> {
    const format = options.to ?? (/\.zip$/i.test(path) ? 'zip' : 'yaml');
    return (await exportPersona(id, format, { ...this.#options, ...options, out: path })).notes;
  }

  /** The persona `default`, which is written first if there is none. `actor` is its model. */
  ensureDefault({ actor }: { actor?: string } = {}): Persona {
    if (!this.get('default'))
      this.save({ id: 'default', description: 'The harness as it comes, in a sandbox.', model: actor });
    return this.get('default') as Persona;
  }
}

/** Removes a persona's file, unless another persona would stop loading. */
export function deletePersona(catalog: Catalog, path: string): void {
  const layer = catalog.layers.find(({ entries }) => entries.some((entry) => entry.path === path));
  if (!layer) return;
  const before = findInvalidFiles(catalog);
  const after = findInvalidFiles(
    replaceLayerEntries(
      catalog,
      layer,
      layer.entries.filter((entry) => entry.path !== path),
    ),
  );
  const needing = [...after.keys()].filter((file) => !before.has(file));
  if (needing.length > 0) {
    throw new WorkforceError('in-use', `${path} is extended by ${needing.join(', ')}`, {
      hint: 'Change or delete those first.',
    });
  }
  rmSync(path);
}
