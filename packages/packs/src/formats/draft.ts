import type { Locations, PersonaFile } from '@agentworkforce/workload-router';

/** How far back a note is looked for, before it is added again. */
const RECENT_NOTES = 100;

export type Format = 'claude' | 'opencode' | 'codex' | 'cleveragents' | 'openpersona' | 'openclaw' | 'agentworkforce';

/** Something that did not carry over as it was. It never holds a value that could be a secret. */
export interface Note {
  field: string;
  message: string;
}

/** An agent from any format as a persona, before anything is checked or written. */
export interface Draft {
  format: Format;
  /** The file that it was read from, where its relative paths start. */
  path: string;
  persona: PersonaFile;
  notes: Note[];
  /** The real folders whose files it may bring along. */
  reach: string[];
  /** The folder that holds its state and memories, when it comes with any. */
  stateFolder?: string;
}

/** A file to read, and what lies around it. */
export interface Source {
  path: string;
  /** The real folder that the file's references may not leave: its project, its archive or its own folder. */
  root: string;
  locations: Locations;
}

export function newDraft(format: Format, { path, root }: Source, name: string): Draft {
  const id = toId(name);
  const notes = id === name ? [] : [{ field: 'name', message: `the id is ${id}` }];
  return { format, path, persona: { id }, notes, reach: [root] };
}

export function note({ notes }: { notes: Note[] }, field: string, message: string): void {
  const isRepeat = notes.slice(-RECENT_NOTES).some((other) => other.field === field && other.message === message);
  if (!isRepeat) notes.push({ field, message });
}

/** The object without its undefined entries, or undefined when none is left. */
export function compact<T extends object>(value: T): T | undefined {
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

/** The list without repeats, or undefined when it is empty. */
export function nonEmpty<T>(items: T[] | undefined): T[] | undefined {
  return items?.length ? [...new Set(items)] : undefined;
}

export function mapEntries<From, To>(
  record: Record<string, From> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> | undefined {
  return record && Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A letter with no plain form becomes its code, so that names in any script get ids of their own. */
function toId(name: string): string {
  if (/^\w[\w-]{0,99}$/.test(name)) return name;
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const spelt = plain.replace(/(?![a-z])\p{L}/gu, (letter) => `-u${letter.codePointAt(0)?.toString(16)}`);
  return spelt.replace(/\W+/g, '-').slice(0, 100).replace(/^-|-$/g, '') || 'agent';
}
