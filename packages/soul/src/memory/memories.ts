import { basename, dirname, join } from 'node:path';
import { expandPath, facultyOf, type MemoryScope } from '@agentworkforce/workload-router';
import { listHeldEffects } from '../journal/journal.js';
import type { SoulPersona } from '../soul-persona.js';
import { parseLine, readLines } from '../storage/json-lines.js';
import type { Origin } from '../storage/origin.js';
import { listStoreViews } from '../storage/stores.js';

/** One line of `memories.jsonl`. */
export interface MemoryEntry {
  id: string;
  type: string;
  content: string;
  tags: string[];
  /** 0 to 1. */
  importance: number;
  timestamp: string;
  /** It may name a memory in another store, which is then hidden wherever this one is read. */
  supersedes?: string;
  origin?: Origin;
  /** The scope of the store that it was read from. Not stored. */
  scope?: MemoryScope;
}

/** Returns the memory file of the write store. Each store has its own directory, also under `basePath`. */
export function getMemoryPath(persona: SoulPersona): string {
  const { folder: directory, userHome, id } = persona;
  const basePath = facultyOf(persona, 'memory')?.basePath;
  const base = basePath && join(expandPath(basePath, userHome, userHome), basename(dirname(directory)), id);
  return join(base || directory, 'memories.jsonl');
}

/** Returns the non-superseded memories of every store, oldest first within each store. Read-only. */
export function readMemories(persona: SoulPersona): MemoryEntry[] {
  return omitSuperseded(readAllMemories(persona));
}

export function readAllMemories(persona: SoulPersona): MemoryEntry[] {
  return listStoreViews(persona).reduceRight((all: MemoryEntry[], view) => all.concat(readStoreMemories(view)), []);
}

export function omitSuperseded(entries: MemoryEntry[]): MemoryEntry[] {
  const superseded = new Set(entries.filter((entry) => entry.supersedes).map((entry) => entry.supersedes));
  return superseded.size === 0 ? entries : entries.filter((entry) => !superseded.has(entry.id));
}

/** Every version of every memory in the write store, with the session's held changes. */
export function readStoreMemories(persona: SoulPersona): MemoryEntry[] {
  const file = getMemoryPath(persona);
  const lines = readLines(file);
  let entries = lines.map((line) => parseLine<Partial<MemoryEntry>>(line)).filter(isMemory);
  const unreadableCount = lines.length - entries.length;
  if (unreadableCount > 0) {
    const message = `${unreadableCount} of ${lines.length} lines are not valid memory entries; they are skipped and left in the file`;
    persona.warn({ severity: 'warning', message, file });
  }
  for (const effect of listHeldEffects(persona)) {
    if (effect.type !== 'memories') continue;
    const changedIds = new Set([...effect.removed, ...effect.added].map(({ id }) => id));
    entries = [...entries.filter(({ id }) => !changedIds.has(id)), ...effect.added];
  }
  for (const entry of entries) entry.scope = persona.scope;
  return entries;
}

function isMemory(entry: Partial<MemoryEntry> | undefined): entry is MemoryEntry {
  return (
    typeof entry?.id === 'string' &&
    typeof entry.content === 'string' &&
    typeof entry.timestamp === 'string' &&
    typeof entry.importance === 'number' &&
    Array.isArray(entry.tags)
  );
}
