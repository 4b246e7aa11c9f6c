import { join } from 'node:path';
import { lstatIfExists, readDirectoryIfExists, resolveRealPath } from '../disk/paths.js';
import { skipNewerFormat } from '../disk/stored.js';
import { getErrorMessage, SandboxError } from '../errors.js';
import { listSlots, Slot } from '../mirror/slot.js';
import { rebasePath } from '../reconcile/file-state.js';
import type { SessionQuery, SessionRecord } from '../sandbox-types.js';
import { getSessionDirectory, readRecord } from './record-file.js';

/** Inode numbers are reused, so the id includes the birth time. Without one, it is the path. */
export function getDirectoryId(directory: string): string {
  const stats = lstatIfExists(directory);
  return stats?.birthtimeMs ? `${stats.ino}-${stats.birthtimeMs}` : directory;
}

/** Returns a function that updates a record's paths if its project has moved to `root`. */
export function createMoveResolver(root: string | undefined): (record: SessionRecord) => SessionRecord {
  const id = root && getDirectoryId(root);
  return (record) => {
    if (!root || record.projectId !== id || record.projectRoot === root) return record;
    const rebase = (path: string): string => rebasePath(path, record.projectRoot, root);
    return { ...record, projectRoot: root, cwd: rebase(record.cwd), workRoot: rebase(record.workRoot) };
  };
}

/** The sessions of one project or of all, newest first. */
export function listSessions(home: string, projectRoot?: string): SessionRecord[] {
  const root = projectRoot && resolveRealPath(projectRoot);
  const stored = readDirectoryIfExists(join(home, 'sessions')).flatMap(
    (id) => skipNewerFormat(() => readRecord(home, id)) ?? [],
  );
  // A slot's lease takes precedence: it exists even if the session's directory has been removed.
  const leased = listSlots(home).flatMap((slot) => skipNewerFormat(() => slot.lease)?.record ?? []);
  return [...new Map([...stored, ...leased].map((record) => [record.id, record])).values()]
    .map(createMoveResolver(root))
    .filter((record) => root === undefined || record.projectRoot === root)
    .map((record) => withCurrentState(record))
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

/** A message for each session or mirror whose record cannot be read. Its files are kept. */
export function listUnreadableRecords(home: string): string[] {
  const describe = (read: () => unknown, corruptMessage: string): string[] => {
    try {
      return read() ? [] : [corruptMessage];
    } catch (error) {
      return [getErrorMessage(error)];
    }
  };
  const slots = listSlots(home).filter((slot) => slot.isLeased);
  const leasedIds = new Set(slots.map((slot) => skipNewerFormat(() => slot.lease)?.record.id));
  const ids = readDirectoryIfExists(join(home, 'sessions')).filter(
    (id) => !leasedIds.has(id) && lstatIfExists(join(getSessionDirectory(home, id), 'session.json')),
  );
  return [
    ...ids.flatMap((id) =>
      describe(
        () => readRecord(home, id),
        `the record of ${id} is corrupt; its files are in ${getSessionDirectory(home, id)}`,
      ),
    ),
    ...slots.flatMap((slot) =>
      describe(() => slot.lease, `${join(slot.directory, 'claim.json')} is corrupt; its work is in ${slot.mirror}`),
    ),
  ];
}

export function findSession(home: string, { id, projectRoot }: SessionQuery = {}): SessionRecord {
  const sessions = listSessions(home, id === undefined ? projectRoot : undefined).map(
    createMoveResolver(projectRoot && resolveRealPath(projectRoot)),
  );
  const exact = sessions.filter((record) => record.id === id);
  const matches =
    id === undefined
      ? sessions.slice(0, 1)
      : exact.length > 0
        ? exact
        : sessions.filter((record) => record.id.startsWith(id));
  const hint = 'See `agentworkforce sessions list --all`.';
  if (matches.length > 1)
    throw new SandboxError('ambiguous-session', `${matches.length} sessions start with "${id}"`, { hint });
  if (matches[0]) return matches[0];
  if (id !== undefined && readDirectoryIfExists(join(home, 'sessions')).includes(id) && !readRecord(home, id)) {
    throw new SandboxError('corrupt-record', `the record of session ${id} is corrupt`, {
      hint: `Its files are in ${getSessionDirectory(home, id)}.`,
    });
  }
  throw new SandboxError(
    'unknown-session',
    id === undefined ? `no session has run${projectRoot ? ` in ${projectRoot}` : ''}` : `no session "${id}"`,
    { hint },
  );
}

function withCurrentState(record: SessionRecord): SessionRecord {
  if (record.state !== 'running') return record;
  const slot = Slot.fromMirror(record.mirror);
  return slot.isLocked && (slot.isNewerFormat || slot.lease?.record.id === record.id)
    ? record
    : { ...record, state: 'interrupted' };
}
