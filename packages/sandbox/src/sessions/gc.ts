import { rmdirSync } from 'node:fs';
import { computeTreeSize, removeTree } from '../disk/files.js';
import { lstatIfExists } from '../disk/paths.js';
import { hasCode } from '../errors.js';
import { listSlots, type Slot } from '../mirror/slot.js';
import type { SessionRecord } from '../sandbox-types.js';
import { advanceGcClock, computeObservedAge, DAY_MS, readGcClock } from './gc-clock.js';
import { listConflictCopyDirectories } from './journal.js';
import { saveOrphanedWrites } from './orphaned-writes.js';
import { getSessionDirectory } from './record-file.js';
import { listSessions } from './records.js';

export interface GcLimits {
  maxAgeDays: number;
  /** Undo data younger than this is kept whatever its size. An explicit `maxAgeDays` overrides it. */
  minUndoDays: number;
  /** The maximum total size of mirrors. The least recently used are removed first. */
  maxMirrorBytes: number;
  /** The maximum total size of undo data. */
  maxUndoBytes: number;
}

export const GC_LIMITS: GcLimits = {
  maxAgeDays: 14,
  minUndoDays: 7,
  maxMirrorBytes: 10 * 2 ** 30,
  maxUndoBytes: 2 * 2 ** 30,
};

export interface GcResult {
  mirrors: string[];
  sessions: string[];
  bytes: number;
  /** Sessions that are kept regardless of the limits: they have unsynced changes or conflict copies. */
  kept: string[];
  warnings: string[];
}

/** Removes the mirrors and sessions that are past the limits, except the session `currentId` and its mirror. */
export function collectGarbage(home: string, chosen: Partial<GcLimits> = {}, currentId?: string): GcResult {
  const limits = { ...GC_LIMITS, ...chosen };
  const collected = createEmptyResult();
  if (!lstatIfExists(home)) return collected;
  const clock = advanceGcClock(home);
  const isExpired = (timeMs: number): boolean =>
    limits.maxAgeDays === 0 || clock.at - timeMs >= limits.maxAgeDays * DAY_MS;
  const sessions = listSessions(home);
  let undoBytes = 0;
  for (const record of sessions) {
    if (holdsWork(home, record)) {
      collected.kept.push(record.id);
      continue;
    }
    const bytes = computeTreeSize(getSessionDirectory(home, record.id));
    const changedAt = Date.parse(record.undoneAt ?? record.endedAt ?? record.startedAt);
    const isRequested = chosen.maxAgeDays !== undefined && isExpired(changedAt);
    const isRecent = computeObservedAge(clock, changedAt) < limits.minUndoDays * DAY_MS;
    const isPastLimit = isExpired(changedAt) || undoBytes + bytes > limits.maxUndoBytes;
    if (record.id !== currentId && (isRequested || (isPastLimit && !isRecent))) deleteSession(home, record, collected);
    else undoBytes += bytes;
  }
  if (undoBytes > limits.maxUndoBytes) collected.warnings.push(formatCapWarning(undoBytes, limits));

  const currentMirror = sessions.find(({ id }) => id === currentId)?.mirror;
  const slots = listSlots(home).filter((slot) => !slot.isNewerFormat);
  let mirrorBytes = 0;
  for (const slot of slots.sort((a, b) => (b.metadata?.usedAt ?? 0) - (a.metadata?.usedAt ?? 0))) {
    const { bytes = 0, usedAt = 0 } = slot.metadata ?? {};
    mirrorBytes += bytes;
    if (slot.mirror === currentMirror || (mirrorBytes <= limits.maxMirrorBytes && !isExpired(usedAt))) continue;
    deleteSlot(home, slot, sessions, collected);
  }
  return collected;
}

/** Removes one session's record and undo data, unless it holds work. */
export function removeSession(home: string, record: SessionRecord): GcResult {
  const collected = createEmptyResult();
  if (holdsWork(home, record)) collected.kept.push(record.id);
  else deleteSession(home, record, collected);
  return collected;
}

/**
 * Applies the limits at the end of a launch: once a day, whenever a new mirror was made, and when the session alone
 * has much undo data. Returns warnings.
 */
export function collectIfDue(home: string, sessionId: string, madeMirror: boolean, undoBytes: number): string[] {
  const clock = readGcClock(home);
  const isLarge = undoBytes > GC_LIMITS.maxUndoBytes / 10;
  if (!clock && !isLarge) {
    advanceGcClock(home);
    return [];
  }
  const isDue = isLarge || madeMirror || Math.abs(Date.now() - (clock?.at ?? 0)) >= DAY_MS;
  return isDue ? collectGarbage(home, {}, sessionId).warnings : [];
}

function createEmptyResult(): GcResult {
  return { mirrors: [], sessions: [], bytes: 0, kept: [], warnings: [] };
}

function formatCapWarning(undoBytes: number, { maxUndoBytes, minUndoDays }: GcLimits): string {
  const formatSize = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;
  return (
    `undo data takes ${formatSize(undoBytes)}, over its cap of ${formatSize(maxUndoBytes)}, because it is kept for ` +
    `at least ${minUndoDays} days; \`agentworkforce sessions gc <id>\` removes a session's now`
  );
}

function holdsWork(home: string, { id, state, mirror }: SessionRecord): boolean {
  const isUnsettled = state === 'running' || state === 'held' || state === 'interrupted';
  // The directories are checked, not the record: after a crash it may not list every conflict copy.
  return (
    (isUnsettled && lstatIfExists(mirror) !== undefined) ||
    listConflictCopyDirectories(getSessionDirectory(home, id)).length > 0
  );
}

function deleteSession(home: string, { id }: SessionRecord, collected: GcResult): void {
  collected.bytes += computeTreeSize(getSessionDirectory(home, id));
  removeTree(getSessionDirectory(home, id));
  collected.sessions.push(id);
}

function deleteSlot(home: string, slot: Slot, sessions: SessionRecord[], collected: GcResult): void {
  if (slot.isLeased || !slot.tryLock()) return;
  try {
    if (slot.isLeased) return;
    const lastSession = sessions.find(({ mirror }) => mirror === slot.mirror);
    const savedId = saveOrphanedWrites(home, slot, lastSession);
    if (savedId) {
      collected.kept.push(savedId);
      collected.warnings.push(`a removed mirror had files that exist nowhere else; session ${savedId} keeps them`);
    }
    collected.bytes += slot.metadata?.bytes ?? 0;
    slot.clear();
    collected.mirrors.push(slot.mirror);
  } catch (error) {
    if (!hasCode(error, 'unknown-format')) throw error;
  } finally {
    slot.unlock({ keepPipe: false });
  }
  try {
    rmdirSync(slot.directory);
  } catch (error) {
    // A launch has locked the empty slot in the meantime.
    if (!hasCode(error, 'ENOTEMPTY', 'ENOENT')) throw error;
  }
}
