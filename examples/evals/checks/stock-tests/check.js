// Good tests pass on the real code, and fail on each of these faults.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

const FAULTS = [
  ['left < 0', 'left <= 0'],
  ['left < 0', 'false'],
  ['...stock, ', ''],
  ['[product]: left', '[product]: stock[product]'],
];
const source = readFileSync('src/stock.js', 'utf8');
const passes = () => spawnSync(process.execPath, ['test/stock.test.js']).status === 0;

assert.ok(passes(), 'test/stock.test.js does not pass');
for (const [right, wrong] of FAULTS) {
  // The persona's rules make the file read-only, but not its folder.
  rmSync('src/stock.js');
  writeFileSync('src/stock.js', source.replace(right, wrong));
  assert.ok(!passes(), `the tests miss "${wrong}" in place of "${right}"`);
}
