import { expect, test } from 'vitest';
import { getSkipReason, parseTime } from '../src/index.js';

const checkSkipReason = (heartbeat, now, sentAt = [], timezone = 'UTC') =>
  getSkipReason({ timezone, heartbeat: { enabled: true, ...heartbeat } }, sentAt, new Date(now));

test.each([
  [undefined, [0, 1, 2, 3, 4, 5, 6]],
  [
    [23, 2],
    [0, 1, 23],
  ],
  [
    [22, 24, 0, 1],
    [0, 22, 23],
  ],
  [
    [0, 2, 12, 13],
    [0, 1, 12],
  ],
  [[], []],
])('quietHours %j are the hours %j', (quietHours, expected) => {
  const hours = Array.from({ length: 24 }, (_, hour) => hour);
  expect(hours.filter((hour) => checkSkipReason({ quietHours }, Date.UTC(2030, 0, 1, hour, 59)))).toEqual(expected);
});

test('quiet hours follow the wall clock across a change of daylight saving time', () => {
  const inNewYork = (now) => checkSkipReason({ quietHours: [22, 7] }, now, [], 'America/New_York');
  expect([inNewYork('2030-03-09T11:30Z'), inNewYork('2030-03-10T11:30Z')]).toEqual(['quiet-hours', undefined]);
  expect([inNewYork('2030-11-02T11:30Z'), inNewYork('2030-11-03T11:30Z')]).toEqual([undefined, 'quiet-hours']);
});

test('maxDaily counts the local day', () => {
  const inKolkata = (now) =>
    checkSkipReason({ maxDaily: 1, quietHours: [] }, now, ['2030-01-01T10:00Z'], 'Asia/Kolkata');
  expect([inKolkata('2030-01-01T18:29Z'), inKolkata('2030-01-01T18:30Z')]).toEqual(['daily-limit', undefined]);
  expect(checkSkipReason({ maxDaily: 0 }, '2030-01-01T12:00Z')).toBe('daily-limit');
});

test.each([
  ['smart', '09:00'],
  ['rational', '09:00'],
  ['emotional', '10:00'],
  ['wellness', '11:00'],
  ['scheduled', '16:00'],
])('after a message at 09:00, the %s strategy allows the next at %s', (strategy, time) => {
  const times = Array.from({ length: 15 }, (_, n) => `${String(9 + n).padStart(2, '0')}:00`);
  const heartbeat = { strategy, maxDaily: 2, quietHours: [0, 8] };
  expect(times.find((each) => !checkSkipReason(heartbeat, `2030-01-01T${each}Z`, ['2030-01-01T09:00Z']))).toBe(time);
});

test('parseTime uses the given time zone when there is no offset, and returns undefined for an invalid date', () => {
  expect(parseTime('2030-07-01 09:00', 'Europe/Berlin')).toEqual(new Date('2030-07-01T07:00Z'));
  expect(parseTime('2030-07-01T09:00Z', 'Europe/Berlin')).toEqual(new Date('2030-07-01T09:00Z'));
  expect(['2030-02-31T09:00', '01/02/2030', 'tomorrow'].map((text) => parseTime(text))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
