import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { collectGarbage, findSession, type SyncSummary } from '../src/index.js';
import { createFixture } from './fixture.js';

const GITIGNORE = 'env\nvendor\nout\ndist\nbuild\ntarget\nnode_modules\n.venv\n.cache\n.next\n';
const NPM = 'npm --offline --no-audit --no-fund --no-update-notifier --silent';

function readSaved({ setAside }: SyncSummary) {
  return Object.fromEntries(setAside.map(({ path, keptAt }) => [path, readText(keptAt)]));
}

test.each(['env', 'vendor', 'out', 'dist', 'build', 'target'])(
  '%s is synced when only its name suggests a tool',
  async (name) => {
    const { project, session, read } = createFixture({ '.gitignore': GITIGNORE });
    writeFiles(project, { [`${name}/staging.yaml`]: 'user\n' });
    const result = await session(
      `echo agent >> ${name}/staging.yaml; mkdir ${name}/reports; echo report > ${name}/reports/2.md`,
    );
    expect(result).toMatchObject({ reinstall: [], setAside: [] });
    expect([read(`${name}/staging.yaml`), read(`${name}/reports/2.md`)]).toEqual(['user\nagent\n', 'report\n']);
  },
);

test('a commit in a git-ignored clone reaches the project', async () => {
  const { session, user } = createFixture({ '.gitignore': GITIGNORE });
  user('git clone -q . vendor/acme');
  await session('cd vendor/acme; echo fix > fix; git add fix; git commit -qm fix');
  expect(user('git -C vendor/acme log -1 --format=%s')).toBe('fix');
});

test('a commit in an installed dependency is saved as a repository', async () => {
  const { session, user } = createFixture({ '.gitignore': GITIGNORE, 'composer.json': {} });
  user('git clone -q . vendor/acme/tools');
  const { setAside } = await session('cd vendor/acme/tools; git commit -q --allow-empty -m fix');
  expect(user(`git --git-dir='${setAside[0].keptAt}' log --format=%s`)).toBe('fix\nStart');
});

test('an edited dependency is saved when its size and modification time equal the original', async () => {
  const { project, session } = createFixture({ '.gitignore': GITIGNORE, 'package.json': {} });
  writeFiles(project, { 'node_modules/p/index.js': 'before\n' });
  const result = await session(
    'cd node_modules/p; cp -p index.js times; echo edited > index.js; touch -r times index.js; rm times',
  );
  expect(readSaved(result)).toEqual({ 'node_modules/p/index.js': 'edited\n' });
});

// A stall of the machine makes an installed file look like an edit, so these tests may need another attempt.
const RETRY = { retry: 3 };

test('what npm installs is not saved, and edits before and after it are', RETRY, async () => {
  const { root, session, user } = createFixture({ '.gitignore': GITIGNORE, 'package.json': { name: 'app' } });
  for (const name of ['first', 'second']) {
    writeFiles(root, { [`${name}/package.json`]: { name, version: '1.0.0' }, [`${name}/index.js`]: 'original\n' });
    user(`tar -czf ${name}.tgz ${name}`, root);
  }
  user(`${NPM} install ${root}/first.tgz`);
  const install = `${NPM} install ${root}/second.tgz`;
  expect(await session(`${install} --no-save`)).toMatchObject({ reinstall: ['node_modules'], setAside: [] });
  const patchBetween = `${install} --no-save; sleep 0.05; echo between >> node_modules/second/index.js; sleep 0.3; touch node_modules/.package-lock.json`;
  expect(readSaved(await session(patchBetween))).toEqual({ 'node_modules/second/index.js': 'original\nbetween\n' });
  const result = await session(
    `echo before >> node_modules/first/index.js; ${install}; sleep 0.05; echo after >> node_modules/second/index.js`,
  );
  expect(readSaved(result)).toEqual({
    'node_modules/first/index.js': 'original\nbefore\n',
    'node_modules/second/index.js': 'original\nafter\n',
  });
});

test('a new Python environment is not saved, except for an edited file', RETRY, async () => {
  const { session } = createFixture({ '.gitignore': GITIGNORE });
  const result = await session(
    '/usr/bin/python3 -m venv env; echo "# patched" >> $(echo env/lib/*/site-packages/pip/__init__.py)',
  );
  expect(result.reinstall).toEqual(['env']);
  expect(Object.keys(readSaved(result))).toEqual([expect.stringMatching(/site-packages\/pip\/__init__\.py$/)]);
  expect(await session('true')).toMatchObject({ reinstall: [], setAside: [] });
});

test("build output stays in the mirror, and the agent's own files beside it are saved", async () => {
  const { session, has } = createFixture({
    '.gitignore': GITIGNORE,
    'package.json': { scripts: { build: 'tsc' } },
    'src/app.ts': 'export const answer: number = 42;',
    'src/other.ts': 'export const other = 1;',
    'public/logo.svg': '<svg/>',
  });
  const result = await session(`mkdir dist; cd dist; cp ../public/logo.svg .
    echo 'export const answer = 42;' > app.js; echo 'export declare const answer: number;' > app.d.ts
    printf '// src/app.ts\\nrun();' > bundle.js; echo built | tee main.js.map index-BkT3x_9a.css
    echo mine | tee audit.md other.js`);
  expect(readSaved(result)).toEqual({ 'dist/audit.md': 'mine\n', 'dist/other.js': 'mine\n' });
  expect([result.leftBehind, has('dist')]).toEqual([[join(result.mirror, 'dist')], false]);

  const next = await session('echo again > dist/audit.md');
  expect([readSaved(next), readSaved(result)['dist/audit.md'], next.leftBehind]).toEqual([
    { 'dist/audit.md': 'again\n' },
    'mine\n',
    [],
  ]);
});

test.each([
  ['target', { 'Cargo.toml': '' }, ['target/notes.md']],
  ['.next', { 'package.json': { dependencies: { next: '16' } } }, ['.next/notes.md']],
  ['.cache', {}, ['.cache/debug/state.json', '.cache/notes.md']],
])('in %s, files that no tool accounts for are saved', async (name, files, expected) => {
  const { session } = createFixture({ '.gitignore': GITIGNORE, ...files });
  const result = await session(`mkdir -p ${name}/debug; echo 1 > ${name}/debug/state.json; echo 2 > ${name}/notes.md`);
  expect(Object.keys(readSaved(result)).sort()).toEqual(expected);
});

test('an unsynced file is saved before the user removes its directory', async () => {
  const { open, user } = createFixture({ '.gitignore': GITIGNORE, 'app/index.js': '' });
  const sandbox = await open();
  sandbox.agent('mkdir app/.cache; echo notes > app/.cache/notes.md');
  user('rm -r app');
  expect(readSaved(await sandbox.finalize())).toEqual({ 'app/.cache/notes.md': 'notes\n' });
});

test("another session's discard and gc keep what was saved", async () => {
  const { home, open, session } = createFixture({ '.gitignore': GITIGNORE });
  const result = await session('mkdir .cache; echo notes > .cache/notes.md', { review: true });
  (await open({ review: true })).discard();
  collectGarbage(home, { maxAgeDays: 0 });
  expect([existsSync(result.mirror), readSaved(result)]).toEqual([false, { '.cache/notes.md': 'notes\n' }]);
});

test.each(['true', 'rm -r "$PWD"'])(
  'gc saves what was written in a mirror after its session (then: %s)',
  async (script) => {
    const { home, session, user } = createFixture({ '.gitignore': GITIGNORE, a: 'a', b: 'b' });
    user('mkdir -p node_modules/p; echo p > node_modules/p/index.js');
    const { mirror } = await session('true');
    writeFiles(mirror, { a: 'late', '.cache/late.md': 'late' });
    user(script);
    const { kept, mirrors } = collectGarbage(home, { maxAgeDays: 0 });
    expect(mirrors).toEqual([mirror]);
    expect(readSaved(findSession(home, { id: kept[0] }).settlement as SyncSummary)).toMatchObject({
      a: 'late',
      '.cache/late.md': 'late',
    });
  },
);

test('scripts and data beside the output of a compiler are saved', async () => {
  const { session } = createFixture({ '.gitignore': GITIGNORE });
  const result = await session(`mkdir -p build/CMakeFiles build/results; cd build; cp /bin/true app
    echo 1 | tee CMakeCache.txt Makefile CMakeFiles/flags.make repro.c results.json results/analyze.py`);
  expect(Object.keys(readSaved(result)).sort()).toEqual([
    'build/repro.c',
    'build/results.json',
    'build/results/analyze.py',
  ]);
});

test('an edit to the activation script of a new environment is saved', RETRY, async () => {
  const { session } = createFixture({ '.gitignore': GITIGNORE });
  const result = await session(
    'python3 -m venv --without-pip .venv; sleep 0.2; echo "export KEY=1" >> .venv/bin/activate',
  );
  expect(Object.keys(readSaved(result))).toEqual(['.venv/bin/activate']);
});
