import { removeTree } from '../disk/files.js';
import { flushToDisk } from '../disk/fsync.js';
import { resolveRealPath } from '../disk/paths.js';
import { skipNewerFormat } from '../disk/stored.js';
import { getErrorMessage, SandboxError } from '../errors.js';
import { killSessionProcesses } from '../guard/session-processes.js';
import { populateMirror } from '../mirror/populate.js';
import { listSlots, type MirrorLease, Slot } from '../mirror/slot.js';
import type { Environment, SessionRecord, SyncSummary } from '../sandbox-types.js';
import { listConflictCopyDirectories } from './journal.js';
import { getSessionDirectory, saveRecord } from './record-file.js';
import { createMoveResolver } from './records.js';
import { Session } from './session.js';
import { createEmptySummary } from './summary.js';

/** Runs the final sync of interrupted sessions, in one project or all. A session under review stays held. */
export function recoverSessions(
  home: string,
  env: Environment,
  filter: { projectRoot?: string; id?: string } = {},
): SyncSummary[] {
  const realHome = resolveRealPath(home);
  const root = filter.projectRoot && resolveRealPath(filter.projectRoot);
  const follow = createMoveResolver(root);
  return listSlots(realHome).flatMap((slot) => {
    const leased = skipNewerFormat(() => slot.lease)?.record;
    const record = leased && follow(leased);
    if (!record || record.state === 'held' || (root ?? record.projectRoot) !== record.projectRoot) return [];
    if ((filter.id ?? record.id) !== record.id || !slot.tryLock()) return [];
    const lease = slot.getLease(record);
    if (!lease || lease.record.state === 'held') {
      slot.unlock();
      return [];
    }
    killSessionProcesses(record.id, env);
    try {
      return openLockedSession(realHome, slot, lease, env).end({ hold: record.review, wasCutShort: true });
    } catch (error) {
      return { ...createEmptySummary(record.id), unsettled: true, warnings: [getErrorMessage(error)] };
    }
  });
}

/** Syncs a held session's changes to the project. */
export function applySession(home: string, record: SessionRecord, env: Environment): SyncSummary {
  const session = acquireSession(home, record, env, 'apply');
  // After this, recovery from a crash completes the apply.
  session.save({ state: 'running', review: false });
  flushToDisk();
  return session.end({ wasCutShort: record.state === 'interrupted' });
}

/** Deletes a session's pending changes, or a finalized session's conflict copies. */
export function discardSession(home: string, record: SessionRecord, env: Environment): void {
  if (record.state !== 'running' && record.state !== 'held' && record.state !== 'interrupted') {
    discardConflictCopies(home, record);
    return;
  }
  discardWork(acquireSession(home, record, env, 'discard'));
}

/** Resets the mirror to the project, unless `isRefilledLater`, and unlocks the slot. */
export function discardWork(session: Session, isRefilledLater = false): void {
  const { slot, record } = session;
  try {
    const metadata = session.sync.findMissingSide() ? undefined : slot.metadata;
    slot.metadata = undefined;
    session.release('discarded', record.settlement && { ...record.settlement, held: false });
    if (metadata) {
      session.dependencies.listMirrorChanges([]);
      slot.metadata = {
        ...metadata,
        ...(!isRefilledLater && populateMirror(session.context, session.dependencies, { discard: true })),
        bytes: metadata.bytes,
      };
    } else slot.clear();
  } finally {
    slot.unlock();
  }
}

/** Locks the slot that holds a session's work. */
export function acquireSession(home: string, record: SessionRecord, env: Environment, verb: string): Session {
  const slot = Slot.fromMirror(record.mirror);
  const nothingHeldError = new SandboxError(
    'nothing-held',
    `session ${record.id} holds no changes to ${verb}: it is ${record.state}`,
    {
      hint:
        record.state === 'settled'
          ? `Its work is in the project. \`agentworkforce sessions undo ${record.id}\` takes it back.`
          : undefined,
    },
  );
  if (slot.lease?.record.id !== record.id) throw nothingHeldError;
  if (!slot.tryLock()) throw createStillRunningError(record);
  const lease = slot.getLease(record);
  if (!lease) {
    slot.unlock();
    throw nothingHeldError;
  }
  if (lease.record.state === 'running') killSessionProcesses(record.id, env);
  return openLockedSession(resolveRealPath(home), slot, lease, env);
}

/** Unlocks `slot` if its stored files cannot be read. */
function openLockedSession(home: string, slot: Slot, lease: MirrorLease, env: Environment): Session {
  try {
    return new Session(home, slot, lease, env);
  } catch (error) {
    slot.unlock();
    throw error;
  }
}

export function createStillRunningError(record: SessionRecord): SandboxError {
  return new SandboxError('session-running', `session ${record.id} is still running`, {
    hint: 'End its harness first.',
  });
}

function discardConflictCopies(home: string, record: SessionRecord): void {
  const directory = getSessionDirectory(home, record.id);
  const names = listConflictCopyDirectories(directory);
  if (!record.settlement?.setAside.length && names.length === 0) {
    throw new SandboxError('nothing-held', `session ${record.id} holds nothing to discard: it is ${record.state}`, {
      hint:
        record.state === 'settled'
          ? `\`agentworkforce sessions undo ${record.id}\` takes its changes back.`
          : undefined,
    });
  }
  for (const name of names) removeTree(directory, name);
  saveRecord(home, { ...record, settlement: record.settlement && { ...record.settlement, setAside: [] } });
}
