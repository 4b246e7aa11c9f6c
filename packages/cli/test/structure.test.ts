import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { CHECKOUT, readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';

const PACKAGES = join(CHECKOUT, 'packages');
/** The rows of the manual's table: a package, and those that it may import. */
const ROWS = [...readText(CHECKOUT, 'docs/architecture.md').matchAll(/^\| `([a-z-]+)` +\|[^|]+\|([^|]+)\|$/gm)].map(
  ([, name, imports]) => ({ name, allowed: imports.match(/(?<=`)[a-z-]+(?=`)/g) ?? [] }),
);

/** The other packages that a package's source reaches, by name or by a relative path. */
function importsOf(name) {
  const source = join(PACKAGES, name, 'src');
  const files = existsSync(source) ? readdirSync(source, { recursive: true, encoding: 'utf8' }) : [];
  const reached = files
    .filter((file) => file.endsWith('.ts') && !file.startsWith('generated'))
    .flatMap((file) =>
      [...readText(source, file).matchAll(/(?:from |import\()'(?:@agentworkforce\/([a-z-]+)|(\.[^']+\.js)')/g)].map(
        ([, named, path]) => named ?? relative(PACKAGES, resolve(source, file, '..', path)).split('/')[0],
      ),
    );
  return [...new Set(reached)].filter((other) => other !== name);
}

test('the table in the manual names every package', () => {
  expect(ROWS.map(({ name }) => name).sort()).toEqual(readdirSync(PACKAGES).sort());
});

test.each(ROWS)('$name imports only what the table allows, from the rows above it', ({ name, allowed }) => {
  const above = ROWS.slice(
    0,
    ROWS.findIndex((row) => row.name === name),
  ).map((row) => row.name);
  expect(allowed.filter((other) => !above.includes(other))).toEqual([]);
  expect(importsOf(name).filter((other) => !(name === 'cli' ? above : allowed).includes(other))).toEqual([]);
});
