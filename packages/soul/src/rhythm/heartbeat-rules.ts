import type { Rhythm } from '@agentworkforce/workload-router';
import { validateHeartbeatFile } from '../generated/record-validators.js';
import type { Document } from '../storage/document.js';
import type { HeartbeatFile } from '../storage/records.js';
import { isHourInWindows, toLocalTime } from './clock.js';

/** Why a tick sends no message. */
export type SkipReason = 'disabled' | 'quiet-hours' | 'daily-limit' | 'too-soon' | 'no-news';

export const HEARTBEAT: Document<HeartbeatFile> = {
  name: 'heartbeat',
  validate: validateHeartbeatFile,
  initial: () => ({ version: 1, sentAt: [], seen: {} }),
};

const HOUR_MS = 3_600_000;
const MIN_INTERVAL_HOURS = { smart: 0, rational: 0, emotional: 1, wellness: 2 };

/** Returns the reason why no message may be sent at `now`. A due reminder overrides only `too-soon`. */
export function getSkipReason(
  { heartbeat = {}, timezone }: Rhythm,
  sentAt: string[],
  now: Date,
): SkipReason | undefined {
  const { enabled, strategy = 'smart', maxDaily = 5, quietHours = [0, 7] } = heartbeat;
  if (!enabled) return 'disabled';
  const { day, hour } = toLocalTime(now, timezone);
  if (isHourInWindows(quietHours, hour)) return 'quiet-hours';
  const today = sentAt.map((time) => toLocalTime(new Date(time), timezone)).filter((time) => time.day === day);
  if (today.length >= maxDaily) return 'daily-limit';

  if (strategy !== 'scheduled') {
    const minIntervalMs = MIN_INTERVAL_HOURS[strategy] * HOUR_MS;
    return sentAt.some((time) => Math.abs(now.getTime() - Date.parse(time)) < minIntervalMs) ? 'too-soon' : undefined;
  }
  // Active hours are divided into `maxDaily` equal slots, with at most one message per slot.
  const activeHours = Array.from({ length: 24 }, (_, each) => each).filter(
    (each) => !isHourInWindows(quietHours, each),
  );
  const getSlotIndex = (at: number): number =>
    Math.floor(((activeHours.indexOf(Math.floor(at)) + (at % 1)) * maxDaily) / activeHours.length);
  return today.some((time) => getSlotIndex(time.hour) === getSlotIndex(hour)) ? 'too-soon' : undefined;
}
