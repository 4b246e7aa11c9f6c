import { join } from 'node:path';
import { readCache, writeStored } from '../disk/stored.js';

export const DAY_MS: number = 24 * 60 * 60 * 1000;
const MAX_OBSERVED_INTERVAL_MS = 2 * DAY_MS;
const MAX_GAP_COUNT = 100;

/** The content of `gc.json`. */
export interface GcClock {
  /** The time of the last collection. */
  at: number;
  /** Intervals without a collection. Each is either idle time or a clock jump; the two cannot be told apart. */
  gaps?: [start: number, end: number][];
}

export function readGcClock(home: string): GcClock | undefined {
  return readCache<GcClock>(join(home, 'gc.json'));
}

/** Records a collection at the current time. */
export function advanceGcClock(home: string): GcClock {
  const now = Date.now();
  const { at = now, gaps = [] } = readGcClock(home) ?? {};
  if (now - at > MAX_OBSERVED_INTERVAL_MS) gaps.push([at + DAY_MS, now]);
  const clock = { at: now, gaps: gaps.slice(-MAX_GAP_COUNT) };
  writeStored(join(home, 'gc.json'), clock);
  return clock;
}

/** The time since `timeMs`. Each gap counts as one day, except for the first, which may be a clock jump. */
export function computeObservedAge({ at, gaps = [] }: GcClock, timeMs: number): number {
  const overlaps = gaps.map(([start, end]) => Math.max(0, Math.min(end, at) - Math.max(start, timeMs)));
  const firstGapMs = overlaps.some((overlap) => overlap > 0) ? DAY_MS : 0;
  return overlaps.reduce((age, overlap) => age - overlap, at - timeMs - firstGapMs);
}
