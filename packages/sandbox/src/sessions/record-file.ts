import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { scheduleFsync } from '../disk/fsync.js';
import { readStored, writeDurable, writeStored } from '../disk/stored.js';
import { toSafeName } from '../rules/dotfiles.js';
import type { SessionRecord } from '../sandbox-types.js';

const RECORD_FILE = 'session.json';
const BACKUP_FILE = 'session.backup.json';

export function getSessionDirectory(home: string, id: string): string {
  return join(home, 'sessions', id);
}

export function saveRecord(home: string, record: SessionRecord): void {
  const directory = getSessionDirectory(home, record.id);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  scheduleFsync(directory);
  writeDurable(join(directory, RECORD_FILE), record);
  // Until then the slot's `claim.json` is the second copy.
  if (record.endedAt) writeStored(join(directory, BACKUP_FILE), record);
}

/** Reads the backup if `session.json` is corrupt. Throws `unknown-format` for a newer format version. */
export function readRecord(home: string, id: string): SessionRecord | undefined {
  const directory = getSessionDirectory(home, id);
  return readStored(join(directory, RECORD_FILE)) ?? readStored(join(directory, BACKUP_FILE));
}

export function createSessionId(name: string): string {
  return `${toSafeName(name)}-${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6).padEnd(4, '0')}`;
}

/** Holds the caller's own changes that wait for review. A file in it keeps the session held, and `discard` removes it. */
export function getPendingDirectory(home: string, id: string): string {
  return join(getSessionDirectory(home, id), 'pending');
}
