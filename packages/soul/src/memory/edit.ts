import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { findBreaches, WorkforceError } from '@agentworkforce/workload-router';
import { checkInput, type Inputs } from '../check-input.js';
import { collapseWhitespace } from '../prompt/lines.js';
import type { SoulPersona } from '../soul-persona.js';
import type { WriteFile } from '../storage/lock.js';
import { listStoreViews } from '../storage/stores.js';
import { type MemoryEntry, readAllMemories, readMemories, readStoreMemories } from './memories.js';
import { editMemoryFile } from './memory-file.js';
import { withMemoryLock } from './memory-index.js';

/** Does not store a duplicate, which would remain after the other copy is forgotten. */
export async function storeMemory(persona: SoulPersona, input: unknown): Promise<MemoryEntry> {
  const memory = checkInput('memory_store', input);
  return withMemoryLock(persona, (write) => {
    const duplicate = findDuplicate(readMemories(persona), memory.content);
    if (!duplicate) return appendMemory(persona, write, memory);
    const { id, type, tags, importance, scope } = duplicate;
    const coversScope = scope === 'global' || persona.scope === 'repository';
    return coversScope && isDeepStrictEqual({ ...duplicate, ...memory, content: duplicate.content }, duplicate)
      ? duplicate
      : appendMemory(persona, write, memory, { type, tags, importance, supersedes: id });
  });
}

/** Stores a memory that replaces an older one, whose type, tags and importance it inherits, but not its scope. */
export async function supersedeMemory(persona: SoulPersona, input: unknown): Promise<MemoryEntry> {
  const { id, ...memory } = checkInput('memory_supersede', input);
  return withMemoryLock(persona, (write) => {
    const entries = readAllMemories(persona);
    const { type, tags, importance } = requireMemory(entries, id, persona);
    const newer = entries.find((entry) => entry.supersedes === id);
    if (newer) throw new WorkforceError('superseded', `${id} was superseded by ${newer.id} already`);
    return appendMemory(persona, write, memory, { type, tags, importance, supersedes: id });
  });
}

/** Deletes a memory and its earlier versions, which would otherwise become current again. Returns their ids. */
export async function forgetMemory(persona: SoulPersona, input: unknown): Promise<string[]> {
  const ids = listVersionIds(persona, [checkInput('memory_forget', input).id]);
  await removeMemories(listStoreViews(persona).reverse(), ids);
  return [...ids];
}

/** Moves memories, with their earlier versions, to the write store. Returns the ids that were in another store. */
export async function moveMemories(persona: SoulPersona, ids: string[]): Promise<string[]> {
  const versionIds = listVersionIds(persona, ids);
  const [, ...sources] = listStoreViews(persona);
  const entries = sources.flatMap(readStoreMemories).filter(({ id }) => versionIds.has(id));
  // They are added first, so that a crash leaves two copies instead of none.
  await withMemoryLock(persona, (write) => {
    const storedIds = new Set(readStoreMemories(persona).map(({ id }) => id));
    editMemoryFile(persona, { added: entries.filter(({ id }) => !storedIds.has(id)), removed: [] }, write);
  });
  await removeMemories(sources, versionIds);
  return ids.filter((id) => entries.some((entry) => entry.id === id));
}

/** Finds the entry with the same text, ignoring case and white space. */
export function findDuplicate(entries: MemoryEntry[], content: string): MemoryEntry | undefined {
  const text = collapseWhitespace(content).toLowerCase();
  return entries.find((entry) => collapseWhitespace(entry.content).toLowerCase() === text);
}

export function createMemoryId(): string {
  return `mem_${randomBytes(8).toString('hex')}`;
}

/** Lists `ids` and the ids of their earlier versions. Throws if one of `ids` is unknown. */
function listVersionIds(persona: SoulPersona, ids: string[]): Set<string> {
  const entries = readAllMemories(persona);
  const earlier = new Map(entries.map((entry) => [entry.id, entry.supersedes]));
  const versionIds = new Set(ids.map((id) => (earlier.has(id) ? id : requireMemory(entries, id, persona).id)));
  for (const later of versionIds) {
    const older = earlier.get(later);
    if (older && earlier.has(older)) versionIds.add(older);
  }
  return versionIds;
}

/** Removes the entries with `ids` from each of `views`. */
export async function removeMemories(views: SoulPersona[], ids: Set<string>): Promise<void> {
  for (const view of ids.size > 0 ? views : []) {
    const listMatches = (): MemoryEntry[] => readStoreMemories(view).filter(({ id }) => ids.has(id));
    if (listMatches().length === 0) continue;
    await withMemoryLock(view, (write) => editMemoryFile(view, { added: [], removed: listMatches() }, write));
  }
}

function appendMemory(
  persona: SoulPersona,
  write: WriteFile,
  memory: Inputs['memory_store'],
  inherited: Partial<MemoryEntry> = {},
): MemoryEntry {
  const [violation] = findBreaches(memory.content);
  if (violation) {
    throw new WorkforceError(
      'unconstitutional',
      `the memory tells the persona ${violation.demand}, against the constitution`,
    );
  }
  const entry = {
    id: createMemoryId(),
    type: 'general',
    tags: [],
    importance: 0.5,
    ...inherited,
    ...memory,
    timestamp: new Date().toISOString(),
    origin: persona.origin,
    scope: persona.scope,
  };
  editMemoryFile(persona, { added: [entry], removed: [] }, write);
  return entry;
}

function requireMemory(entries: MemoryEntry[], id: string, persona: SoulPersona): MemoryEntry {
  const entry = entries.find((candidate) => candidate.id === id);
  if (!entry) throw new WorkforceError('unknown-memory', `"${persona.id}" has no memory ${id}`);
  return entry;
}
