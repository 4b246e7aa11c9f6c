import { afterEach, expect, test, vi } from 'vitest';
import { collectGarbage, findSession, listSessions, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

const DAY_MS = 86_400_000;

afterEach(() => void vi.useRealTimers());

async function deleteData() {
  const fixture = createFixture({ '.gitignore': 'data\n', 'data/labels': 'only copy', keep: '' });
  const { sessionId } = await fixture.session('git clean -qfdx');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
  /** Collects once a day, and returns the day on which the session was removed. */
  function collectDaily(limits = {}) {
    for (let day = 1; day < 30; day++) {
      vi.setSystemTime(Date.now() + DAY_MS);
      if (collectGarbage(fixture.home, limits).sessions.includes(sessionId)) return day;
    }
  }
  return { ...fixture, sessionId, collectDaily };
}

test('recent undo data over the cap is kept and reported', async () => {
  const { home, env, read } = await deleteData();
  expect(collectGarbage(home, { maxUndoBytes: 1 })).toMatchObject({
    sessions: [],
    warnings: [expect.stringContaining('over its cap')],
  });
  undoSession(home, findSession(home), env);
  expect(read('data/labels')).toBe('only copy');
});

test.each([
  [{ maxUndoBytes: 1 }, 7],
  [{}, 14],
])('with the limits %j, undo data is removed on day %d', async (limits, day) => {
  expect((await deleteData()).collectDaily(limits)).toBe(day);
});

test('a clock jump does not expire undo data', async () => {
  const { home, collectDaily } = await deleteData();
  vi.setSystemTime(Date.now() + 400 * DAY_MS);
  expect(collectGarbage(home).sessions).toEqual([]);
  expect(collectDaily()).toBe(7);
});

test('an explicit age removes recent undo data', async () => {
  const { home } = await deleteData();
  collectGarbage(home, { maxAgeDays: 0 });
  expect(listSessions(home)).toEqual([]);
});
