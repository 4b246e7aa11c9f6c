import type { Stats } from 'node:fs';

/** Matches no file, so an entry with this value is always rescanned. */
export const NO_FINGERPRINT = 0;

const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2000;

/** A hash of mtime, ctime, size, inode and mode. */
export function computeFingerprint(stats: Stats): number {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (const field of [stats.mtimeMs * 1000, stats.ctimeMs * 1000, stats.size, stats.ino, stats.mode]) {
    high = Math.imul(high ^ field, 0x85ebca6b) ^ (field / 2 ** 32);
    high ^= high >>> 15;
    low = Math.imul(low ^ high, 0xc2b2ae35);
    low ^= low >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

/** The fingerprint, or NO_FINGERPRINT if ctime is so recent that another write could get the same timestamps. */
export function computeTrustedFingerprint(stats: Stats): number {
  return isWithinClockTick(stats.ctimeMs) ? NO_FINGERPRINT : computeFingerprint(stats);
}

/** The fingerprint of a copy that has its source's mtime. Any later write changes that mtime. */
export function computeCopyFingerprint(stats: Stats): number {
  return isWithinClockTick(stats.mtimeMs) ? NO_FINGERPRINT : computeFingerprint(stats);
}

function isWithinClockTick(timeMs: number): boolean {
  return Math.abs(Date.now() - timeMs) < (timeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
}
