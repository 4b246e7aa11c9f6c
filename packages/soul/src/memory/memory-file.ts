import { recordEffect } from '../journal/journal.js';
import type { SoulPersona } from '../soul-persona.js';
import { appendLines, parseLine, readLines } from '../storage/json-lines.js';
import type { WriteFile } from '../storage/lock.js';
import { getMemoryPath, type MemoryEntry } from './memories.js';

export interface MemoryEdit {
  added: MemoryEntry[];
  removed: MemoryEntry[];
}

/** Edits the write store's file, and keeps the lines that it cannot read. The caller holds the lock. */
export function editMemoryFile(persona: SoulPersona, { added, removed }: MemoryEdit, write: WriteFile): void {
  if (recordEffect(persona, { type: 'memories', added, removed })) return;
  const path = getMemoryPath(persona);
  if (removed.length > 0) {
    const predecessors = new Map(removed.map(({ id, supersedes }) => [id, supersedes]));
    const lines = readLines(path).flatMap((line) => {
      const entry = parseLine<MemoryEntry>(line);
      if (entry && predecessors.has(entry.id)) return [];
      // A later version takes over the removed one's link, so that the version before stays superseded.
      const supersedes = predecessors.get(entry?.supersedes ?? '');
      return `${supersedes ? JSON.stringify({ ...entry, supersedes }) : line}\n`;
    });
    write(path, lines.join(''));
  }
  if (added.length > 0)
    appendLines(
      path,
      added.map(({ scope: _, ...entry }) => entry),
    );
}
