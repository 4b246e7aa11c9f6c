import assert from 'node:assert/strict';
import { instalments } from './src/instalments.js';

assert.deepEqual(instalments(1000, 3), [334, 333, 333]);
assert.deepEqual(instalments(1001, 3), [334, 334, 333]);
assert.deepEqual(instalments(2, 4), [1, 1, 0, 0]);
assert.equal(
  instalments(-1000, 3).reduce((sum, cents) => sum + cents),
  -1000,
);
