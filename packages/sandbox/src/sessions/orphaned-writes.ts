import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../disk/files.js';
import { flushToDisk } from '../disk/fsync.js';
import { listFilesRecursively, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { readCache } from '../disk/stored.js';
import { Dependencies } from '../mirror/dependencies.js';
import { READ_ONLY_RULES, RULES_FILE } from '../mirror/lease-recovery.js';
import type { Slot } from '../mirror/slot.js';
import { SyncContext } from '../mirror/sync-context.js';
import { hasSameContent } from '../reconcile/file-state.js';
import { scanPaths } from '../reconcile/scan.js';
import type { RuleSet } from '../rules/rules.js';
import type { SessionRecord } from '../sandbox-types.js';
import { saveUnsyncedWrites } from '../unsynced/save-writes.js';
import { createSessionId, getSessionDirectory, saveRecord } from './record-file.js';
import { summarize } from './summary.js';

const NAME = 'recovered';
const REASON = 'written in the mirror between sessions';

/**
 * Before a mirror without a session is removed, saves its files that exist nowhere else, such as those of a program
 * that outlived its session. Returns the id of the new session that keeps them, if there are any.
 */
export function saveOrphanedWrites(
  home: string,
  slot: Slot,
  lastSession: SessionRecord | undefined,
): string | undefined {
  if (!slot.metadata || !lstatIfExists(slot.mirror)) return undefined;
  const record = createRecord(slot, lastSession);
  const scanned = { ...record };
  if (!lastSession || !lstatIfExists(record.projectRoot)?.isDirectory()) {
    scanned.projectRoot = join(slot.directory, 'empty-project');
    mkdirSync(scanned.projectRoot, { recursive: true });
  }
  const rules = readCache<RuleSet>(join(slot.directory, RULES_FILE)) ?? READ_ONLY_RULES;
  const context = new SyncContext(home, slot, { record: scanned, rules }, { PATH: process.env.PATH });
  const { base, journal } = context;
  mkdirSync(journal.directory, { recursive: true, mode: 0o700 });
  const scan = scanPaths(context, ['', ...base.listDirtyPaths('mirror', slot.mirror)], { includeStores: true });
  for (const { path, base: ancestor, project, mirror } of scan.comparisons) {
    if (mirror && mirror.kind !== 'folder' && !hasSameContent(mirror, ancestor) && !hasSameContent(mirror, project))
      journal.saveConflictCopy(path, REASON, toDiskPath(slot.mirror, path));
  }
  const parent = join(slot.mirror, '..');
  for (const path of slot.mirrorSiblings.flatMap((name) =>
    lstatIfExists(toDiskPath(parent, name))?.isDirectory() ? listFilesRecursively(parent, name) : name,
  ))
    journal.saveConflictCopy(path, REASON, toDiskPath(parent, path));
  saveUnsyncedWrites(context, new Dependencies(context), scan.zones, { isReported: false });
  const settlement = summarize(context);
  if (settlement.setAside.length === 0) {
    removeTree(getSessionDirectory(home, record.id));
    return undefined;
  }
  saveRecord(home, { ...record, settlement });
  flushToDisk();
  return record.id;
}

function createRecord({ mirror }: Slot, lastSession: SessionRecord | undefined): SessionRecord {
  const now = new Date().toISOString();
  return {
    projectRoot: mirror,
    projectId: mirror,
    cwd: mirror,
    workRoot: mirror,
    guard: 'none',
    ...lastSession,
    id: createSessionId(NAME),
    name: NAME,
    state: 'settled',
    mirror,
    review: false,
    startedAt: now,
    endedAt: now,
    undoneAt: undefined,
    details: {},
  };
}
