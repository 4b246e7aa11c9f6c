import { join } from 'node:path';
import { removeTree } from '../disk/files.js';
import { flushToDisk } from '../disk/fsync.js';
import { readDirectoryIfExists } from '../disk/paths.js';
import { getErrorMessage } from '../errors.js';
import { Dependencies } from '../mirror/dependencies.js';
import { runFinalSync } from '../mirror/final-sync.js';
import { readMirrorMetadata } from '../mirror/metadata-recovery.js';
import type { MirrorLease, Slot } from '../mirror/slot.js';
import { Sync } from '../mirror/sync.js';
import { SyncContext } from '../mirror/sync-context.js';
import type { Environment, SessionRecord, SessionState, SyncSummary } from '../sandbox-types.js';
import { saveUnsyncedWrites } from '../unsynced/save-writes.js';
import { getPendingDirectory, saveRecord } from './record-file.js';
import { summarize, summarizePendingChanges } from './summary.js';

/** A session whose slot this process has locked. */
export class Session {
  readonly context: SyncContext;
  readonly dependencies: Dependencies;
  private currentSync: Sync | undefined;

  constructor(
    private readonly home: string,
    readonly slot: Slot,
    private readonly claim: MirrorLease,
    env: Environment,
  ) {
    this.context = new SyncContext(home, slot, claim, env);
    this.dependencies = new Dependencies(this.context);
  }

  get record(): SessionRecord {
    return this.claim.record;
  }

  get sync(): Sync {
    this.currentSync ??= new Sync(this.context, this.dependencies, readMirrorMetadata(this.context));
    return this.currentSync;
  }

  /** Stores the record, and the lease that prevents reuse of the mirror. */
  save(changes: Partial<SessionRecord> = {}): void {
    Object.assign(this.record, changes);
    this.slot.lease = this.claim;
    saveRecord(this.home, this.record);
  }

  /** Ends the session and unlocks the slot. On an error the lease is kept, and with it the unsynced changes. */
  end({ hold = false, wasCutShort: wasInterrupted = false }): SyncSummary {
    try {
      this.removeStage();
      if (wasInterrupted || this.record.endedAt)
        for (const pair of this.sync.pairs.values()) if (pair.isIntact) pair.repairMirrorIndex();
      return (hold && this.hold()) || this.finalize(wasInterrupted);
    } catch (error) {
      const summary = summarize(this.context);
      return {
        ...summary,
        unsettled: true,
        warnings: [...summary.warnings, getErrorMessage(error) || 'the project kept changing'],
      };
    } finally {
      this.slot.unlock();
    }
  }

  /** Releases the lease. The mirror's content may be overwritten afterwards. */
  release(state: SessionState, settlement: SyncSummary | undefined): void {
    this.removeStage();
    if (state === 'discarded') removeTree(getPendingDirectory(this.home, this.record.id));
    saveRecord(this.home, Object.assign(this.record, { state, settlement, endedAt: new Date().toISOString() }));
    removeTree(this.context.journal.directory, 'mount');
    // The work and its record reach the disk before the mirror may be reused.
    flushToDisk();
    this.slot.lease = undefined;
  }

  private hold(): SyncSummary | undefined {
    const hasPendingFiles = readDirectoryIfExists(getPendingDirectory(this.home, this.record.id)).length > 0;
    const settlement =
      this.sync.findMissingSide() === 'mirror' ? undefined : summarizePendingChanges(this.sync, hasPendingFiles);
    if (settlement) this.save({ state: 'held', settlement, endedAt: new Date().toISOString() });
    flushToDisk();
    return settlement;
  }

  private finalize(wasInterrupted: boolean): SyncSummary {
    const { zones, needsRebuild } = runFinalSync(this.sync, wasInterrupted);
    if (!this.sync.findMissingSide()) saveUnsyncedWrites(this.context, this.dependencies, zones);
    const settlement = summarize(this.context);
    this.release('settled', settlement);
    if (needsRebuild) this.slot.clear();
    return settlement;
  }

  private removeStage(): void {
    removeTree(join(this.context.journal.directory, 'stage'));
  }
}
