import { basename, dirname, join, relative } from 'node:path';
import {
  didYouMean,
  type Entry,
  type FieldPath,
  type Link,
  PERSONA_TIERS,
  SIDECAR_KINDS,
  soulFiles,
  valueAt,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { editData, parseData } from '../files/edit-data.js';
import { createSizeLimiter, type FileContent, listFilesInsideRoot, readContent } from '../files/tree.js';
import { type Pack, relabelPaths } from './read-pack.js';

export const ASSETS_DIRECTORY = '__assets';

/** The prefix of an installed asset path, keyed by top-level persona field. */
const PATH_PREFIXES: Record<string, string> = { skills: './', soul: 'file:' };

/** A pack's persona and the files that installing it writes. */
export interface PackPersona {
  id: string;
  entry: Link;
  /** The persona file's name. */
  file: string;
  /** The persona file and its assets, keyed by path relative to the personas directory. */
  files: Map<string, FileContent & { origin: string }>;
  references: AssetReference[];
}

/** A persona field that references a file or directory in the pack. */
export interface AssetReference {
  field: FieldPath;
  originalValue: string;
  /** The field's value after installation. */
  installedValue: string;
  origin: string;
}

/** Lays out the personas in `ids` (default: all) and their parents in the pack. Throws if any is invalid or unsafe. */
export async function buildInstallLayout(pack: Pack, ids?: string[]): Promise<PackPersona[]> {
  const selected = ids ? selectWithParents(pack, ids) : pack.entries;
  const problems = selected.flatMap((entry) => entry.problems).filter(({ severity }) => severity === 'error');
  if (problems.length > 0) {
    throw new WorkforceError('invalid-pack', `${pack.name} contains invalid personas`, {
      problems: relabelPaths(pack, problems),
    });
  }
  const validEntries = selected.filter((entry): entry is Link => entry.overlay !== undefined);
  rejectDuplicates(pack, validEntries, 'id', (entry) => entry.overlay.id);
  rejectDuplicates(pack, validEntries, 'file name', (entry) => basename(entry.path));
  const checkSize = createSizeLimiter(pack.name);
  return Promise.all(validEntries.map((entry) => buildPackPersona(pack, entry, checkSize)));
}

/** Lists the files and directories that a persona file references. `origin` is the absolute path. */
export function listAssetReferences({ path, text, overlay }: Link): Omit<AssetReference, 'installedValue'>[] {
  const tiers = PERSONA_TIERS.map((tier) => ({ fieldPrefix: ['tiers', tier], settings: overlay.tiers?.[tier] }));
  const sidecars = [{ fieldPrefix: [], settings: overlay }, ...tiers].flatMap(({ fieldPrefix, settings }) =>
    SIDECAR_KINDS.map((kind) => ({ field: [...fieldPrefix, kind], origin: settings?.[kind] })),
  );
  const skills = (overlay.skills ?? []).map((skill, index) => ({ field: ['skills', index], origin: skill.path }));
  const souls = soulFiles(overlay).map(({ field, path }) => ({ field, origin: path }));
  let file: unknown;
  return [...sidecars, ...skills, ...souls].flatMap(({ field, origin }) => {
    if (!origin) return [];
    file ??= parseData(path, text);
    const value = valueAt(file, field);
    // A `drift.personaPath` under `~` is a per-user file, not a pack asset.
    if (typeof value === 'string')
      return field[0] === 'drift' && value.startsWith('~') ? [] : { field, origin, originalValue: value };
    return { field: [...field, 'source'], origin, originalValue: String(valueAt(value, ['source'])) };
  });
}

function selectWithParents(pack: Pack, ids: string[]): Entry[] {
  const findById = (id: string): Entry[] => pack.entries.filter((entry) => entry.ids.includes(id));
  const unknownId = ids.find((id) => findById(id).length === 0);
  if (unknownId !== undefined) {
    const knownIds = pack.entries.flatMap((entry) => entry.ids[0] ?? []);
    throw new WorkforceError('unknown-persona', `${pack.name} has no persona "${unknownId}"`, {
      hint: didYouMean(unknownId, knownIds) ?? `Available personas: ${knownIds.join(', ')}.`,
    });
  }
  const selected = new Set(ids.flatMap(findById));
  for (const entry of selected) {
    for (const name of [entry.overlay?.extends ?? []].flat()) {
      const byId = findById(name);
      const parents = byId.length ? byId : pack.entries.filter((other) => other.intents.includes(name));
      for (const parent of parents) selected.add(parent);
    }
  }
  return pack.entries.filter((entry) => selected.has(entry));
}

function rejectDuplicates(pack: Pack, validEntries: Link[], keyName: string, getKey: (entry: Link) => string): void {
  const seen = new Map<string, Link>();
  for (const entry of validEntries) {
    // Compare in lowercase because many file systems are case-insensitive.
    const duplicate = seen.get(getKey(entry).toLowerCase());
    if (duplicate) {
      const paths = [duplicate, entry].map(({ path }) => relative(pack.root, path)).join(' and ');
      throw new WorkforceError('invalid-pack', `${paths} in ${pack.name} have the same ${keyName}, "${getKey(entry)}"`);
    }
    seen.set(getKey(entry).toLowerCase(), entry);
  }
}

async function buildPackPersona(pack: Pack, entry: Link, checkSize: (size: number) => void): Promise<PackPersona> {
  const { id } = entry.overlay;
  const file = basename(entry.path);
  const files: PackPersona['files'] = new Map();
  const references = listAssetReferences(entry).map((reference): AssetReference => {
    const { origin, field } = reference;
    const directory = relative(dirname(entry.path), dirname(origin)).replace(
      /(?<=^|\/)(\.\.|__assets\/[^/]+)(?=\/|$)/g,
      '_',
    );
    const installedPath = join(ASSETS_DIRECTORY, id, directory, basename(origin));
    for (const path of listFilesInsideRoot(origin, pack.root)) {
      const content = readContent(path);
      checkSize(content.bytes.length);
      files.set(join(installedPath, relative(origin, path)), { ...content, origin: path });
    }
    return { ...reference, installedValue: `${PATH_PREFIXES[field[0] ?? ''] ?? ''}${installedPath}` };
  });
  const edits = references.map(({ field, installedValue: installed }) => ({ field, value: installed }));
  const text = await editData(file, entry.text, edits).catch((error) => {
    if (error.code !== 'cannot-edit') throw error;
    // Fall back to JSON, which is valid YAML with all aliases expanded.
    return editData('.json', `${JSON.stringify(parseData(file, entry.text), null, 2)}\n`, edits);
  });
  files.set(file, { bytes: Buffer.from(text), origin: entry.path });
  return { id, entry, file, files, references };
}
