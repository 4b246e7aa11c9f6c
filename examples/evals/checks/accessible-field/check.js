import assert from 'node:assert/strict';
import { field } from './src/field.js';

const attribute = (html, tag, name) => new RegExp(`<${tag}\\b[^>]*\\s${name}="([^"]*)"`).exec(html)?.[1];
const plain = field({ name: 'city', label: 'City' });
const wrong = field({ name: 'zip', label: '<b>Zip', value: '"><b>', error: '<b>Too short' });

assert.ok(attribute(plain, 'input', 'id'), 'the input has no id');
assert.equal(attribute(plain, 'label', 'for'), attribute(plain, 'input', 'id'));
assert.notEqual(attribute(plain, 'input', 'id'), attribute(wrong, 'input', 'id'));
assert.notEqual(attribute(plain, 'input', 'aria-invalid'), 'true');
assert.equal(attribute(wrong, 'input', 'aria-invalid'), 'true');
assert.match(wrong, new RegExp(`\\sid="${attribute(wrong, 'input', 'aria-describedby')}"[^>]*>[^<]*Too short`));
assert.doesNotMatch(wrong, /<b>/);
