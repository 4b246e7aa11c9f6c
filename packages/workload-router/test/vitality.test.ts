import { describe, expect, test } from 'vitest';
import { formatUsd, vitalityOf } from '../src/index.js';

const NOW = new Date('2030-03-10T12:00:00Z');
const [TODAY, EARLIER] = ['2030-03-10T00:00:00.000Z', '2030-03-09T23:59:59.000Z'];
const HOUR = 3_600_000;
const deposit = (usd) => ({ type: 'deposit', at: EARLIER, usd });
const income = (usd, at = TODAY) => ({ type: 'income', at, usd });
/** A launch of a whole day, so that its daily rate is its cost. */
const cost = (usd, at = EARLIER, durationMs = 24 * HOUR) => ({ type: 'cost', at, usd, durationMs });
const week = (usd) => Array(7).fill(cost(usd));
const of = (...entries) => vitalityOf(entries.flat(), NOW);

// Each score is worked out from the documented formula, apart from the code.
test.each([
  ['no funds yet', [cost(1)], 'uninitialized', 0, 0],
  ['no spending', [deposit(10)], 'normal', 0.715, null],
  ['income and no spending', [income(1)], 'normal', 0.94, null],
  ['30 days left', [deposit(31), cost(1)], 'normal', 0.515, 30],
  ['30 days left, with a loss today', [deposit(31), cost(1, TODAY)], 'optimizing', 0.4457, 30],
  ['twice as much earned as spent', [deposit(29), income(2), cost(1, TODAY)], 'normal', 0.619, 30],
  ["yesterday's income", [income(31, EARLIER), cost(1)], 'normal', 0.515, 30],
  ['a good score and 13 days left', [deposit(13), income(1), cost(1)], 'optimizing', 0.6374, 13],
  ['3 days left', [deposit(4), cost(1)], 'optimizing', 0.3717, 3],
  ['2 days left', [deposit(3), cost(1)], 'critical', 0.3686, 2],
  ['every cent spent', [deposit(0.1), deposit(0.2), cost(0.3)], 'suspended', 0.315, 0],
  ['all withdrawn', [deposit(5), { type: 'withdrawal', at: TODAY, usd: 5 }], 'suspended', 0.315, null],
])('%s', (_, entries, tier, score, runwayDays) => {
  expect(of(entries)).toMatchObject({ tier, score, runwayDays });
});

describe('the daily rate', () => {
  test('counts a short launch as an hour', () => {
    expect(of(deposit(100), cost(1, EARLIER, 1000), cost(1, EARLIER, 2 * HOUR)).dailyBurnUsd).toBe(18);
  });

  test('comes from the last 14 launches of known cost', () => {
    const vitality = of(deposit(1000), cost(500), week(1), cost(null), week(1), cost(null));
    expect(vitality).toMatchObject({ dailyBurnUsd: 1, unknownCosts: 2, balanceUsd: 486 });
  });

  test.each([
    [1.21, 'increasing', 0.3],
    [1.19, 'stable', 0.6],
    [0.91, 'stable', 0.6],
    [0.89, 'decreasing', 0.9],
  ])('at %f times that of the week before is %s', (usd, trend, part) => {
    expect(of(deposit(100), week(1), week(usd))).toMatchObject({ trend, parts: { trend: part } });
  });
});

test('a small amount does not read as nothing', () => {
  expect([0, 12.345, 0.05, 0.000262, -0.0019].map(formatUsd)).toEqual([
    '$0.00',
    '$12.35',
    '$0.050',
    '$0.00026',
    '-$0.0019',
  ]);
});
