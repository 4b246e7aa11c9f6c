import type { CircadianPhase, HourWindows, Rhythm } from '@agentworkforce/workload-router';

export interface LocalTime {
  /** Format: 2030-05-01. */
  day: string;
  /** In [0, 24), with the minutes as a fraction. */
  hour: number;
  /** Format: 2030-05-01T09:30+02:00. */
  text: string;
}

/** Converts `date` to wall-clock time in `timeZone`, which defaults to the system's. */
export function toLocalTime(date: Date, timeZone?: string): LocalTime {
  const offset = timeZone ? getOffsetMinutes(date, timeZone) : -date.getTimezoneOffset();
  const wallClock = new Date(date.getTime() + offset * 60_000);
  const zone = (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return {
    day: wallClock.toISOString().slice(0, 10),
    hour: wallClock.getUTCHours() + wallClock.getUTCMinutes() / 60,
    text: wallClock.toISOString().slice(0, 16) + zone,
  };
}

/** Each window is the half-open interval [start, end), and wraps past midnight if `end` is less than `start`. */
export function isHourInWindows(windows: HourWindows, hour: number): boolean {
  return windows.some((start, index) => {
    const end = windows[index + 1];
    if (index % 2 === 1 || end === undefined) return false;
    return start <= end ? hour >= start && hour < end : hour >= start || hour < end;
  });
}

export function findCircadianPhase({ circadian, timezone }: Rhythm = {}, date: Date): CircadianPhase | undefined {
  return circadian?.find(({ hours }) => isHourInWindows(hours, toLocalTime(date, timezone).hour));
}

/** Parses an ISO 8601 date and time. Without an offset, `text` is interpreted in `timeZone`. */
export function parseTime(text: string, timeZone?: string): Date | undefined {
  const match = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?$/.exec(text.trim());
  const [, day = '', clock, zone] = match ?? [];
  const asWritten = new Date(`${day}T${clock}${zone ?? 'Z'}`);
  // `Date` rolls an invalid day such as February 31 over into March.
  if (!match || Number.isNaN(asWritten.getTime()) || !new Date(day).toISOString().startsWith(day)) return undefined;
  if (zone) return asWritten;
  if (!timeZone) return new Date(`${day}T${clock}`);
  const applyOffset = (near: Date): Date => new Date(asWritten.getTime() - getOffsetMinutes(near, timeZone) * 60_000);
  return applyOffset(applyOffset(asWritten));
}

function getOffsetMinutes(date: Date, timeZone: string): number {
  const text = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(date);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
