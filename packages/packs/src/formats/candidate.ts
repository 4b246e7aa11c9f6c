import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Entry, type Layer, WorkforceError } from '@agentworkforce/workload-router';
import type { FileContent } from '../files/tree.js';
import type { Destination } from '../installed/destination.js';
import { entryOf } from './agent-file.js';
import { bundle } from './assets.js';
import { type Draft, note } from './draft.js';
import { type Past, readPast } from './state.js';

export interface Candidate {
  draft: Draft;
  entry: Entry;
  changes: Map<string, FileContent | null>;
  past?: Past;
}

/** A project often has one agent in several harnesses' formats. They may differ, so each is kept. */
export function claimId(draft: Draft, claimed: Map<string, Draft>): void {
  const { persona, format } = draft;
  const first = claimed.get(persona.id.toLowerCase());
  if (first && format === 'agentworkforce') {
    // Other personas may extend it by its id.
    throw new WorkforceError('exists', `the id "${persona.id}" is also that of ${first.path}`, {
      hint: 'Rename one of the two.',
    });
  }
  if (first) {
    const stem = first.format === format ? persona.id : `${persona.id}-${format}`;
    persona.id = stem;
    for (let count = 2; claimed.has(persona.id.toLowerCase()); count++) persona.id = `${stem}-${count}`;
    note(draft, 'name', `the id is ${persona.id}, since ${first.path} has that name too`);
  }
  claimed.set(persona.id.toLowerCase(), draft);
}

/** Checks a draft and works out what importing it writes. No changes means that it is there already. */
export function prepare(
  draft: Draft,
  { dir, source, locations }: Destination,
  layer: Layer,
  places: Map<number, string>,
  options: { overwrite?: boolean; state?: boolean },
): Candidate {
  const { id, cycleOrder } = draft.persona;
  const holder = cycleOrder ? (places.get(cycleOrder) ?? id) : id;
  if (holder !== id) {
    throw new WorkforceError('invalid-persona', `the cycle order ${cycleOrder} is that of "${holder}" already`, {
      hint: 'Give it another number, or 0.',
    });
  }
  const entry = entryOf(draft, source, locations);
  if (!entry.overlay)
    throw new WorkforceError('invalid-persona', `cannot import ${draft.path}`, {
      problems: entry.problems.filter(({ severity }) => severity === 'error'),
    });
  for (const { message } of entry.problems) note(draft, 'warning', message);
  const { unused: _, ...located } = entry.overlay;
  const files = bundle(located, draft.notes, draft.reach);
  const past = options.state === false ? undefined : readPast(draft);

  const isSame = ([path, { bytes }]: [string, FileContent]): boolean =>
    lstatSync(join(dir, path), { throwIfNoEntry: false })?.isFile() === true &&
    readFileSync(join(dir, path)).equals(bytes);
  const fresh = [...files].filter((file) => !isSame(file));
  const file = join(dir, `${id}.json`);
  const old = layer.byId.get(id)?.path;
  const stranger = layer.entries.find((other) => other.path === file && !other.ids.includes(id));
  const inTheWay =
    fresh.length > 0 && [old, ...fresh.map(([path]) => join(dir, path))].find((path) => path && existsSync(path));
  if (stranger || (inTheWay && !options.overwrite)) {
    throw new WorkforceError('exists', `conflict: ${id} is skipped, since ${stranger?.path ?? inTheWay} exists`, {
      hint: stranger ? `That file holds "${stranger.ids[0]}": rename it.` : 'Replace it with --overwrite.',
    });
  }
  if (cycleOrder) places.set(cycleOrder, id);
  const changes = new Map<string, FileContent | null>(options.overwrite ? files : fresh);
  if (options.overwrite && old && old !== file) changes.set(basename(old), null);
  return { draft, entry, changes, past };
}
