import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { appendLines, type Env, mergeOverlays } from '@agentworkforce/workload-router';
import { createMemoryStore } from '../memory/memory-store.js';
import type { SoulPersona } from '../soul-persona.js';
import { withLock } from '../storage/lock.js';
import { applyEffect, revertEffect } from './effects.js';
import {
  type ChangeStatus,
  type Effect,
  type JournalPaths,
  type JournalRecord,
  openJournal,
  readRecords,
} from './journal.js';
import type { JsonEdit } from './json-edits.js';

export interface ReplayOptions {
  /** Has the memory provider's key. */
  env: Env;
  warn: SoulPersona['warn'];
}

/** Writes the held effects to their stores, oldest first. */
export function applyJournal(paths: JournalPaths, options: ReplayOptions): Promise<void> {
  const journal = openJournal(paths, false);
  return consumeRecords(paths, 'held', options, async (record, persona) => {
    const conflicts = await applyEffect({ ...persona, journal }, record.effect);
    closeRecord(paths, record, 'skipped', conflicts);
  });
}

/** Reverts the applied effects, newest first. */
export function revertJournal(paths: JournalPaths, options: ReplayOptions): Promise<void> {
  return consumeRecords(paths, 'applied', options, async (record, persona) => {
    const { effect } = record;
    const conflicts = await revertEffect(persona, effect);
    const isConflict = ({ path }: JsonEdit): boolean => conflicts.some((edit) => String(edit.path) === String(path));
    closeRecord(paths, record, 'kept', conflicts);
    if ('edits' in effect)
      closeRecord(
        paths,
        record,
        'reverted',
        effect.edits.filter((edit) => !isConflict(edit)),
      );
    else appendLines(paths.closed, [{ ...record, status: 'reverted' }]);
  });
}

/**
 * Passes each record of one file to `handle`, and then removes it from the file, so that a command that is run again
 * after a crash repeats one record at most. Finally it updates the memory provider, whose failure is a warning.
 */
async function consumeRecords(
  paths: JournalPaths,
  file: 'held' | 'applied',
  { env, warn }: ReplayOptions,
  handle: (record: JournalRecord, persona: SoulPersona) => Promise<void>,
): Promise<void> {
  const changedStores = new Map<string, SoulPersona>();
  await withLock(dirname(paths.applied), paths.applied, async (write) => {
    const records = readRecords(paths[file]);
    const takeNext = (): JournalRecord | undefined => (file === 'held' ? records.shift() : records.pop());
    for (let record = takeNext(); record; record = takeNext()) {
      const persona: SoulPersona = { ...mergeOverlays([]), ...record.persona, warn };
      await handle(record, persona);
      write(paths[file], records.map((each) => `${JSON.stringify(each)}\n`).join(''), { fsync: false });
      if (isMemoryEffect(record.effect)) changedStores.set(persona.folder, persona);
    }
    rmSync(paths[file], { force: true });
  });
  for (const persona of changedStores.values()) await createMemoryStore(persona, env).trySync();
}

function closeRecord(paths: JournalPaths, record: JournalRecord, status: ChangeStatus, edits: JsonEdit[]): void {
  if (edits.length > 0) appendLines(paths.closed, [{ ...record, status, effect: { ...record.effect, edits } }]);
}

function isMemoryEffect({ type }: Effect): boolean {
  return type === 'memories' || type === 'remote-memory';
}
