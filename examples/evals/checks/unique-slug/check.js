import assert from 'node:assert/strict';
import { slug } from './src/slug.js';

assert.equal(slug('  Crème Brûlée, 2 pack! '), 'creme-brulee-2-pack');
assert.equal(slug('Mug', new Set(['mug', 'mug-2'])), 'mug-3');
assert.equal(slug('Mug', new Set(['mug-2'])), 'mug');
assert.equal(slug('???', new Set(['item'])), 'item-2');
