import type { SessionRecord } from '../sandbox-types.js';
import type { ScannedFileState } from './file-state.js';
import type { Action } from './reconcile.js';

const STEP_MS = 0.002;
/** File times may be this much behind the clock, and lose this much precision in a copy. */
const TOLERANCE_MS = 2000;

/**
 * The mtime that each of the agent's files gets in the project: the current time, so that `make` sees the change
 * however late it arrives, in the order that the files had in the mirror. During a live session, a time that the agent
 * has deliberately set back, as `tar` and `cp -p` do, is kept.
 */
export function computeDeliveryTimes(actions: Action[], record: SessionRecord): Map<string, number> {
  const files = actions
    .filter(({ type, comparison }) => (type === 'to-project' || type === 'merge') && comparison.mirror?.kind === 'file')
    .map(({ comparison }) => ({
      path: comparison.path,
      mtimeMs: (comparison.mirror as ScannedFileState).mtimeMs,
    }))
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  const now = Date.now();
  const wasHeld = record.endedAt !== undefined;
  return new Map(
    files.map(({ path, mtimeMs }, index) => [
      path,
      !wasHeld && isBackdated(mtimeMs, record) ? mtimeMs : Math.max(mtimeMs, now - index * STEP_MS),
    ]),
  );
}

/**
 * The mtime for a project file whose content is the same in the mirror, if the agent has run `touch` on it. A sync
 * never leaves the mirror's file newer than the project's.
 */
export function getTouchTime(
  project: ScannedFileState,
  mirror: ScannedFileState,
  wasMirrorStatChanged: boolean,
  record: SessionRecord,
): number | undefined {
  if (record.review || mirror.ctimeMs < Date.parse(record.startedAt)) return undefined;
  const differenceMs = mirror.mtimeMs - project.mtimeMs;
  if (differenceMs > (project.mtimeMs % 1000 === 0 ? TOLERANCE_MS : 1)) return Math.max(mirror.mtimeMs, Date.now());
  return wasMirrorStatChanged && differenceMs < -TOLERANCE_MS && isBackdated(mirror.mtimeMs, record)
    ? mirror.mtimeMs
    : undefined;
}

function isBackdated(mtimeMs: number, { startedAt }: SessionRecord): boolean {
  return mtimeMs < Date.parse(startedAt) - TOLERANCE_MS;
}
