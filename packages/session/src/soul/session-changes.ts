// Applies, discards and undoes a session together with what its agent wrote to the persona's stores.
// The persona's part runs first, so that after a crash the session's state still lets the command be run again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  applySession,
  discardSession,
  getPendingDirectory,
  getSessionDirectory,
  type SessionRecord,
  type SyncSummary,
  type UndoResult,
  undoSession,
} from '@agentworkforce/sandbox';
import type { PersonaChange } from '@agentworkforce/soul/journal/changes';
import type { JournalPaths } from '@agentworkforce/soul/journal/journal';
import type { ReplayOptions } from '@agentworkforce/soul/journal/replay';

export type { PersonaChange };

export function getJournalPaths(home: string, sessionId: string): JournalPaths {
  return {
    // The sandbox holds a session whose pending directory has a file, and empties it on discard.
    held: join(getPendingDirectory(home, sessionId), 'persona-changes.jsonl'),
    applied: join(getSessionDirectory(home, sessionId), 'persona-changes.jsonl'),
    closed: join(getSessionDirectory(home, sessionId), 'persona-changes.closed.jsonl'),
  };
}

/** Lists the agent's writes to its memories, state and reminders in a session, each with its current status. */
export async function listPersonaChanges(home: string, sessionId: string): Promise<PersonaChange[]> {
  const paths = getJournalPaths(home, sessionId);
  if (!Object.values(paths).some((path) => existsSync(path))) return [];
  return (await import('@agentworkforce/soul/journal/changes')).readChanges(paths);
}

export function hasAppliedPersonaChanges(home: string, sessionId: string): boolean {
  return existsSync(getJournalPaths(home, sessionId).applied);
}

export async function applyWholeSession(
  home: string,
  record: SessionRecord,
  options: ReplayOptions,
): Promise<SyncSummary> {
  const paths = getJournalPaths(home, record.id);
  if ((isPending(record) || record.state === 'settled') && existsSync(paths.held)) {
    await (await import('@agentworkforce/soul/journal/replay')).applyJournal(paths, options);
    // A review whose mirror was removed is settled, and has nothing else to apply.
    if (record.state === 'settled' && record.settlement) return record.settlement;
  }
  return applySession(home, record, options.env);
}

export async function discardWholeSession(home: string, record: SessionRecord, options: ReplayOptions): Promise<void> {
  if (isPending(record)) await revertAppliedChanges(home, record, options);
  discardSession(home, record, options.env);
}

export async function undoWholeSession(
  home: string,
  record: SessionRecord,
  options: ReplayOptions,
): Promise<UndoResult> {
  if (record.state === 'settled') await revertAppliedChanges(home, record, options);
  return undoSession(home, record, options.env);
}

async function revertAppliedChanges(home: string, { id }: SessionRecord, options: ReplayOptions): Promise<void> {
  const paths = getJournalPaths(home, id);
  if (existsSync(paths.applied))
    await (await import('@agentworkforce/soul/journal/replay')).revertJournal(paths, options);
}

function isPending({ state }: SessionRecord): boolean {
  return state === 'held' || state === 'interrupted';
}
