// Parsing and ranking thousands of memories would slow every launch, so a large memory file has an index file.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseLine } from '@agentworkforce/workload-router';
import { collapseWhitespace } from '../prompt/lines.js';
import type { SoulPersona } from '../soul-persona.js';
import { type WriteFile, withLock } from '../storage/lock.js';
import { listStoreViews, registerStores } from '../storage/stores.js';
import { getMemoryPath, type MemoryEntry, omitSuperseded, readStoreMemories } from './memories.js';
import { computeRelevance, getSearchText, getTopIndices, type RankedMemory, rankMemories } from './search.js';

export interface MemorySelection {
  memories: RankedMemory[];
  /** Total number of memories. */
  count: number;
  /** True if a large memory file has a missing or stale index. */
  needsIndex?: boolean;
}

interface StoreSelection extends MemorySelection {
  /** The ids in other stores that this store supersedes. */
  supersededIds: string[];
}

const MIN_INDEXED_BYTES = 100_000;

/** Returns the top `limit` memories of all stores, in `rankMemories` order. Read-only. */
export function selectMemories(persona: SoulPersona, topic: string, limit: number): MemorySelection {
  const lists = listStoreViews(persona)
    .map((view) => selectStoreMemories(view, topic, limit))
    .filter(({ count }) => count > 0);
  if (lists.length <= 1) return lists[0] ?? { memories: [], count: 0 };
  const supersededIds = new Set(lists.flatMap((list) => list.supersededIds));
  const candidates = lists.flatMap((list) => list.memories);
  const current = candidates.filter(({ id }) => !supersededIds.has(id));
  return {
    memories: rankMemories(current, topic, limit),
    count: lists.reduce((sum, list) => sum + list.count, current.length - candidates.length),
    needsIndex: lists.some((list) => list.needsIndex),
  };
}

/** Runs `work` under the lock of the write store's memory file, then rebuilds the index. */
export function withMemoryLock<T>(persona: SoulPersona, work: (write: WriteFile) => T): Promise<T> {
  const path = getMemoryPath(persona);
  return withLock(dirname(path), path, (write) => {
    registerStores(persona, write);
    // Delete the index first, so that a crash cannot leave a forgotten memory in it.
    rmSync(getIndexPath(persona), { force: true });
    const result = work(write);
    const fingerprint = computeStatFingerprint(persona);
    // Held changes stay out of the index, which other launches read.
    const storedView = { ...persona, journal: undefined };
    if (fingerprint)
      write(getIndexPath(persona), serializeIndex(fingerprint, readStoreMemories(storedView)), { fsync: false });
    return result;
  });
}

/** Rebuilds the index of each store that is large enough to have one. */
export async function rebuildMemoryIndexes(persona: SoulPersona): Promise<void> {
  for (const view of listStoreViews(persona).filter(computeStatFingerprint)) await withMemoryLock(view, () => {});
}

function selectStoreMemories(view: SoulPersona, topic: string, limit: number): StoreSelection {
  const fingerprint = computeStatFingerprint(view);
  const indexed = fingerprint && selectFromIndex(getIndexPath(view), fingerprint, topic, limit);
  if (indexed) return indexed;
  const entries = readStoreMemories(view);
  const current = omitSuperseded(entries);
  return {
    memories: rankMemories(current, topic, limit),
    count: current.length,
    needsIndex: fingerprint !== undefined,
    supersededIds: listExternalSupersededIds(entries),
  };
}

function listExternalSupersededIds(entries: MemoryEntry[]): string[] {
  const ids = new Set(entries.map(({ id }) => id));
  return entries.flatMap(({ supersedes }) => (supersedes && !ids.has(supersedes) ? supersedes : []));
}

/**
 * The index has four parts: the fingerprint; the superseded ids of other stores; one line with each memory's tab-
 * separated search text; and one line per memory. Memories are in their topic-independent rank order, which is stable
 * over time because all weights decay at the same rate.
 */
function serializeIndex(fingerprint: string, entries: MemoryEntry[]): string {
  const ranked = rankMemories(omitSuperseded(entries));
  const words = ranked.map((entry) => collapseWhitespace(getSearchText(entry))).join('\t');
  const lines = ranked.map(({ id, timestamp, content, tags, importance }) =>
    JSON.stringify({ id, timestamp, content, tags, importance }),
  );
  return [
    fingerprint,
    listExternalSupersededIds(entries).map(collapseWhitespace).join('\t'),
    words,
    ...lines,
    fingerprint,
  ].join('\n');
}

function selectFromIndex(path: string, fingerprint: string, topic: string, limit: number): StoreSelection | undefined {
  const [first, superseded = '', words = '', ...lines] = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  if (first !== fingerprint || lines.pop() !== fingerprint) return undefined;
  const indices = topic
    ? getTopIndices(computeRelevance(words.split('\t'), topic), limit)
    : [...lines.slice(0, limit).keys()];
  const memories = indices.flatMap((index) => parseLine<RankedMemory>(lines[index] ?? '') ?? []);
  return { memories, count: lines.length, supersededIds: superseded.split('\t') };
}

/** Identifies the version of the memory file by size and mtime. Returns `undefined` below `MIN_INDEXED_BYTES`. */
function computeStatFingerprint(persona: SoulPersona): string | undefined {
  const { size = 0, mtimeMs } = statSync(getMemoryPath(persona), { throwIfNoEntry: false }) ?? {};
  return size < MIN_INDEXED_BYTES ? undefined : JSON.stringify({ version: 2, size, mtimeMs });
}

function getIndexPath(persona: SoulPersona): string {
  return getMemoryPath(persona).replace(/jsonl$/, 'index');
}
