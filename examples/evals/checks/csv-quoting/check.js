import assert from 'node:assert/strict';
import { toCsv } from './src/csv.js';

assert.equal(toCsv([['a,b', '5" nail', 'plain']]), '"a,b","5"" nail",plain\r\n');
assert.equal(toCsv([['a\nb'], ['a\rb']]), '"a\nb"\r\n"a\rb"\r\n');
assert.equal(toCsv([[null, undefined, 0, false]]), ',,0,false\r\n');
