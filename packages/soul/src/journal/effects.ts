// Applies and reverts one effect on a store that may have changed since. Repeating either changes nothing more.
import { createMemoryId, findDuplicate, removeMemories } from '../memory/edit.js';
import { type MemoryEntry, omitSuperseded, readAllMemories } from '../memory/memories.js';
import { editMemoryFile, type MemoryEdit } from '../memory/memory-file.js';
import { withMemoryLock } from '../memory/memory-index.js';
import { queueRemoteRemoval } from '../memory/replica.js';
import { REMINDERS } from '../rhythm/reminders.js';
import type { SoulPersona } from '../soul-persona.js';
import { trackHistory } from '../state/change.js';
import { appendNarrative, hasNarrativeEntry, removeNarrativeEntry } from '../state/narrative.js';
import { STATE } from '../state/state.js';
import { updateDocument } from '../storage/document.js';
import { listStoreViews } from '../storage/stores.js';
import { type Effect, recordEffect } from './journal.js';
import { applyEdits, invertEdits, type JsonEdit } from './json-edits.js';

/** Writes `effect`, and records what it changed in the persona's journal. Returns the conflicting edits. */
export async function applyEffect(persona: SoulPersona, effect: Effect): Promise<JsonEdit[]> {
  switch (effect.type) {
    case 'state': {
      // The history gets the state as it is now, not as it was during the session.
      const edits = effect.edits.filter(({ path }) => path[0] !== 'stateHistory' && path[0] !== 'lastUpdatedAt');
      return updateDocument(persona, STATE, (state) => trackHistory(state, () => applyEdits(state, edits)));
    }
    case 'reminders':
      return updateDocument(persona, REMINDERS, (file) => applyEdits(file, effect.edits));
    case 'narrative':
      await updateDocument(persona, STATE, (_, write) => {
        if (!hasNarrativeEntry(persona, effect.entry)) appendNarrative(persona, effect.entry, write);
      });
      return [];
    case 'remote-memory':
      recordEffect(persona, effect);
      queueRemoteRemoval(persona, effect.target, effect.entry.id);
      return [];
    case 'memories':
      await writeMemories(persona, effect);
      return [];
  }
}

/** Writes the inverse of `effect`. Returns those of its edits whose value has changed since, and so stays. */
export async function revertEffect(persona: SoulPersona, effect: Effect): Promise<JsonEdit[]> {
  switch (effect.type) {
    case 'state':
      return invertEdits(await updateDocument(persona, STATE, (state) => applyEdits(state, invertEdits(effect.edits))));
    case 'reminders':
      return updateDocument(persona, REMINDERS, (file) => applyEdits(file, invertEdits(effect.edits)));
    case 'narrative':
      await updateDocument(persona, STATE, (_, write) => removeNarrativeEntry(persona, effect.entry, write));
      return [];
    case 'remote-memory':
      // The provider cannot restore it, so it is stored locally and sent again.
      await writeMemories(persona, { added: [{ ...effect.entry, id: createMemoryId() }], removed: [] });
      return [];
    case 'memories':
      await writeMemories(persona, { added: effect.removed, removed: effect.added });
      return [];
  }
}

async function writeMemories(persona: SoulPersona, { added, removed }: MemoryEdit): Promise<void> {
  // `memory move` may have put them in another store.
  await removeMemories(listStoreViews(persona), new Set(removed.map(({ id }) => id)));
  if (added.length === 0) return;
  await withMemoryLock(persona, (write) => {
    const stored = readAllMemories(persona);
    const storedIds = new Set(stored.map(({ id }) => id));
    const supersededIds = new Set([...stored, ...added].map(({ supersedes }) => supersedes));
    const current = omitSuperseded(stored);
    // If the same text was stored in the meantime, forgetting one copy must not leave the other.
    const linkDuplicate = (entry: MemoryEntry): MemoryEntry =>
      entry.supersedes || supersededIds.has(entry.id)
        ? entry
        : { ...entry, supersedes: findDuplicate(current, entry.content)?.id };
    const missing = added.filter(({ id }) => !storedIds.has(id)).map(linkDuplicate);
    if (missing.length > 0) editMemoryFile(persona, { added: missing, removed: [] }, write);
  });
}
