import assert from 'node:assert/strict';
import { parseDuration } from './src/duration.js';

assert.deepEqual(
  ['1h30m', '15m', '2d', '1d2h3m4s', '0s'].map((text) => parseDuration(text)),
  [5400, 900, 172800, 93784, 0],
);
for (const text of ['', '5', 'm', '5x', '30m1h', '1h1h', '-5s', '1.5h'])
  assert.throws(() => parseDuration(text), RangeError);
