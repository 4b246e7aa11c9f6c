import assert from 'node:assert/strict';
import { cached } from './src/cache.js';

let calls = 0;
const rate = cached(async () => {
  if (++calls === 1) throw new Error('offline');
  return 1.1;
});
await assert.rejects(rate('USD'), /offline/);
assert.deepEqual(await Promise.all([rate('USD'), rate('USD')]), [1.1, 1.1]);
assert.equal(await rate('USD'), 1.1);
assert.equal(calls, 2);
