import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paginate } from '../src/pages.js';

test('the first page starts at the first item', () => {
  assert.deepEqual(paginate([1, 2, 3, 4], 1, 2).items, [1, 2]);
});
