import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toCsv } from '../src/csv.js';

test('quotes a comma', () => {
  assert.equal(toCsv([['a,b']]), '"a,b"\r\n');
});
