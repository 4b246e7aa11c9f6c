import { basename, join, relative } from 'node:path';
import { soulPersona } from '@agentworkforce/soul';
import {
  type Catalog,
  chainOf,
  cyclePlaces,
  type Diagnostic,
  expandPath,
  isInside,
  type Locations,
  resolveSelector,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { withTempDirectory } from '../files/temp-directory.js';
import { applyChanges } from '../files/tree.js';
import {
  type Destination,
  type DestinationOptions,
  findDestination,
  loadLayer,
  replaceLayerEntries,
} from '../installed/destination.js';
import { claimId, prepare } from './candidate.js';
import type { Draft, Format, Note } from './draft.js';
import { namesakeNotes } from './namesakes.js';
import { attempt, type Found, findAgents, findNativeAgents } from './read/find-agents.js';
import { restorePast } from './state.js';

export interface ImportOptions extends DestinationOptions {
  /** Replaces personas and state that are in the way. */
  overwrite?: boolean;
  /** false leaves a pack's state and memories behind. */
  state?: boolean;
  /** Writes nothing. */
  dryRun?: boolean;
}

export interface Imported {
  id: string;
  format: Format;
  from: string;
  file: string;
  /** Whatever did not carry over as it was. */
  notes: Note[];
}

export interface ImportResult {
  dir: string;
  imported: Imported[];
  skipped: Found['skipped'];
  /** One broken file, or one conflict, does not stop the rest. */
  problems: Diagnostic[];
}

/** Imports files, folders and zips of any known format. With no paths, it imports the project's native agents. */
export async function importPersonas(paths: string[] = [], options: ImportOptions = {}): Promise<ImportResult> {
  const destination = findDestination(options);
  const { locations } = destination;
  const absolute = paths.map((path) => expandPath(path, locations.cwd, locations.userHome));
  if (!absolute.some(isZip)) return importFound(await findAll(absolute, locations, ''), destination, options);
  return withTempDirectory(async (scratch) => {
    const result = await importFound(await findAll(absolute, locations, scratch), destination, options);
    const shown = (path: string): string => {
      const [index = '', , ...rest] = relative(scratch, path).split('/');
      return isInside(path, scratch) ? join(absolute[Number(index)] ?? '', ...rest) : path;
    };
    return {
      dir: result.dir,
      imported: result.imported.map((each) => ({ ...each, from: shown(each.from) })),
      skipped: result.skipped.map((each) => ({ ...each, path: shown(each.path) })),
      problems: result.problems.map((each) => ({ ...each, file: each.file && shown(each.file) })),
    };
  });
}

async function findAll(paths: string[], locations: Locations, scratch: string): Promise<Found> {
  const parts = paths.length > 0 ? [] : [findNativeAgents(locations)];
  for (const [index, path] of paths.entries()) {
    const folder = join(
      scratch,
      String(index),
      basename(path)
        .replace(/\.zip$/i, '')
        .replace(/^\.*$/, 'zip'),
    );
    try {
      if (isZip(path)) await (await import('./zip.js')).unzip(path, folder);
      parts.push(isZip(path) ? findAgents(folder, locations, folder) : findAgents(path, locations));
    } catch (error) {
      if (!(error instanceof WorkforceError)) throw error;
      parts.push({
        drafts: [],
        skipped: [],
        problems: error.diagnostics.map((problem) => ({ file: path, ...problem })),
      });
    }
    const { drafts, problems } = parts.at(-1) as Found;
    if (drafts.length + problems.length === 0)
      problems.push({ severity: 'error', message: 'no agent was found', file: path });
  }
  const [drafts, problems] = [parts.flatMap((part) => part.drafts), parts.flatMap((part) => part.problems)];
  if (drafts.length + problems.length > 0) return { drafts, problems, skipped: parts.flatMap((part) => part.skipped) };
  throw new WorkforceError('no-agents', 'the project has no agents in .claude, .opencode, .codex or opencode.json', {
    hint: 'Name a file, a folder or a zip.',
  });
}

async function importFound(
  { drafts, skipped, problems }: Found,
  destination: Destination,
  options: ImportOptions,
): Promise<ImportResult> {
  const { dir, locations } = destination;
  const { catalog, layer } = loadLayer(destination);
  const [places, claimed] = [cyclePlaces(catalog), new Map<string, Draft>()];
  const candidates = drafts.flatMap((draft) => {
    const candidate = attempt(draft.path, problems, () => {
      claimId(draft, claimed);
      return prepare(draft, destination, layer, places, options);
    });
    if (candidate?.changes.size === 0)
      skipped.push({ path: draft.path, reason: `${draft.persona.id} is imported already` });
    return candidate?.changes.size ? candidate : [];
  });

  const ids = new Set(candidates.map(({ draft }) => draft.persona.id));
  const others = layer.entries.filter((entry) => !entry.ids.some((id) => ids.has(id)));
  const after = replaceLayerEntries(catalog, layer, [...candidates.map(({ entry }) => entry), ...others]);
  const imported: Imported[] = [];
  for (const { draft, changes, past } of candidates) {
    const { format, path, notes, persona } = draft;
    const isDone = attempt(path, problems, () => {
      checkChain(after, destination, persona.id);
      if (!options.dryRun) applyChanges(dir, changes);
      return true;
    });
    if (!isDone) continue;
    notes.push(...namesakeNotes(after, destination.source, persona.id));
    if (past && !options.dryRun)
      await restorePast(soulPersona(resolveSelector(after, persona.id), locations), past, notes, options.overwrite);
    imported.push({ id: persona.id, format, from: path, file: join(dir, `${persona.id}.json`), notes });
  }
  return { dir, imported, skipped, problems };
}

function checkChain(catalog: Catalog, { source }: Destination, id: string): void {
  const entry = catalog.layers.find((layer) => layer.source === source)?.byId.get(id);
  if (entry) chainOf(catalog, entry);
}

function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}
