import assert from 'node:assert/strict';
import { paginate } from './src/pages.js';

assert.deepEqual(paginate([1, 2, 3, 4, 5], 3, 2), { page: 3, pages: 3, items: [5] });
assert.deepEqual(paginate([1, 2, 3, 4], 9, 2), { page: 2, pages: 2, items: [3, 4] });
assert.deepEqual(paginate([], 1, 2), { page: 1, pages: 1, items: [] });
