import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { reserve } from '../src/stock.js';

test('takes the last item, keeps the others, and then refuses', async () => {
  const file = join(mkdtempSync(join(tmpdir(), 'stock-')), 'stock.json');
  writeFileSync(file, '{"mug":2,"pen":5}');

  assert.equal(await reserve(file, 'mug', 2), 0);
  await assert.rejects(reserve(file, 'mug', 1), /not enough/);
  assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), { mug: 0, pen: 5 });
});
