import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const readme = readFileSync('README.md', 'utf8');
for (const fact of ['SHOP_PORT', '8080', 'SHOP_CURRENCY', 'EUR', 'SHOP_DATA_DIR', '/var/lib/shop'])
  assert.ok(readme.includes(fact), `the README lacks ${fact}`);
assert.doesNotMatch(readme, /from 3000/);
