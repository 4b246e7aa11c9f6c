import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slug } from '../src/slug.js';

test('numbers a slug that is taken', () => {
  assert.equal(slug('Mug', new Set(['mug'])), 'mug-2');
});
