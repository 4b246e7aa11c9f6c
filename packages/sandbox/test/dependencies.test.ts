import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test, vi } from 'vitest';
import { createFixture } from './fixture.js';

const IGNORES = { '.gitignore': 'node_modules/\n.venv\n.next\n__pycache__\n' };
const MANY = 'mkdir -p node_modules/many; (cd node_modules/many; seq 1100 | xargs touch)';

describe.each([{ guard: false }, { guard: true }])('with guard: $guard', (choices) => {
  test("an npm project's tests run", async () => {
    const { project, session, user } = createFixture({ ...IGNORES, 'package.json': { scripts: { test: 'check' } } });
    writeFiles(project, {
      'node_modules/checker/cli.js': '#!/usr/bin/env node\nconsole.log(require("helper"))',
      'node_modules/helper/index.js': 'module.exports = "passed"',
    });
    chmodSync(join(project, 'node_modules/checker/cli.js'), 0o755);
    user('mkdir node_modules/.bin; ln -s ../checker/cli.js node_modules/.bin/check');
    expect((await session('npm test --silent --no-update-notifier', choices)).output).toBe('passed');
  });

  test("a pnpm workspace's imports load the mirror's packages, not the project's", async () => {
    const { project, open, user } = createFixture({
      ...IGNORES,
      'packages/lib/index.js': 'module.exports = "old"',
      'packages/app/test.js': 'console.log(require("lib"), require("dep"))',
    });
    writeFiles(project, { 'node_modules/.pnpm/dep@1/node_modules/dep/index.js': 'module.exports = "dep"' });
    user(
      'mkdir packages/app/node_modules; cd packages/app/node_modules; ln -s ../../lib lib; ln -s ../../../node_modules/.pnpm/dep@1/node_modules/dep dep',
    );
    const sandbox = await open({ ...choices, review: true });
    expect(sandbox.agent('sed -i s/old/new/ packages/lib/index.js; node packages/app/test.js')).toBe('new dep');
    await sandbox.finalize();
  });

  test("a virtual environment's programs and editable install load the mirror's code", async () => {
    const { project, open, user } = createFixture({ ...IGNORES, 'src/lib.py': 'value = "old"' });
    user(`python3 -m venv --without-pip .venv; echo ${project}/src > "$(echo .venv/lib/*/site-packages)/lib.pth"
      printf '#!${project}/.venv/bin/python\\nimport lib; print(lib.value)' > .venv/bin/check; chmod +x .venv/bin/check`);
    const sandbox = await open({ ...choices, review: true });
    expect(sandbox.agent('sed -i s/old/new/ src/lib.py; . .venv/bin/activate; check')).toBe('new');
    expect((await sandbox.finalize()).changedFiles).toEqual(['src/lib.py']);
  });

  test('removing dependencies inside leaves those of the project, and the next launch has them again', async () => {
    const { session, user } = createFixture(IGNORES);
    user(MANY);
    expect((await session('rm -rf node_modules', choices)).reinstall).toEqual(['node_modules']);
    expect(user('ls node_modules/many | wc -l')).toBe('1100');
    expect(await session('ls node_modules/many | wc -l', choices)).toMatchObject({ output: '1100', reinstall: [] });
  });
});

test.each([
  ['few', 'true'],
  ['many', MANY],
])("a kept mirror follows the project's %s dependencies, and drops the agent's", async (_, more) => {
  const { session, user } = createFixture(IGNORES);
  user(
    `mkdir -p node_modules/p/lib node_modules/gone/lib; echo 1 | tee node_modules/p/lib/a node_modules/p/b; ln -s b node_modules/p/link; ${more}`,
  );
  expect((await session('mkdir node_modules/.cache node_modules/p/__pycache__')).reinstall).toEqual([]);
  expect((await session('mkdir node_modules/extra; rm node_modules/p/b')).reinstall).toEqual(['node_modules']);
  user(
    'echo 2 > t; mv t node_modules/p/lib/a; echo 3 >> node_modules/p/b; rm -r node_modules/gone; mkdir -p node_modules/new/lib; echo 4 > node_modules/new/lib/c',
  );
  const { output, reinstall } = await session('cd node_modules; cat p/lib/a p/b new/lib/c; ls -A | grep -v many');
  expect({ output, reinstall }).toEqual({ output: '2\n1\n3\n4\n.cache\nnew\np', reinstall: [] });
  user('rm -r node_modules');
  expect((await session('ls')).output).toBe('');
});

test('what the user installs in mid-session reaches the agent', async () => {
  const { open, user } = createFixture(IGNORES);
  const sandbox = await open();
  user('mkdir -p node_modules/p; echo p > node_modules/p/index.js');
  await vi.waitFor(() => expect(sandbox.agent('cat node_modules/p/index.js')).toBe('p'), {
    timeout: 30_000,
    interval: 200,
  });
  expect((await sandbox.finalize()).reinstall).toEqual([]);
});

test.each([{ guard: false }, { guard: true }, { guard: false, readonly: ['*'] }])(
  "a write in place to a large dependency directory stays in the mirror, and the user's reaches the next launch (%j)",
  async (choices) => {
    const { session, user, read } = createFixture(IGNORES);
    user(MANY);
    expect((await session('echo agent > node_modules/many/1', choices)).reinstall).toEqual(['node_modules']);
    expect(read('node_modules/many/1')).toBe('');
    user('echo user > node_modules/many/2');
    expect(await session('cat node_modules/many/[12]', choices)).toMatchObject({ output: 'user', reinstall: [] });
  },
);

test('hidden files are absent from dependencies, and a tracked file among them is synced', async () => {
  const { session, user, read } = createFixture(IGNORES);
  user('mkdir -p node_modules/p; cd node_modules/p; touch CLAUDE.md index.js patched.js; git add -f patched.js');
  expect((await session('ls node_modules/p; echo fix > node_modules/p/patched.js')).output).toBe(
    'index.js\npatched.js',
  );
  expect(read('node_modules/p/patched.js')).toBe('fix\n');
});

test('a git-ignored output directory that the agent writes in is named once', async () => {
  const { session } = createFixture({ '.gitignore': 'out\n', Makefile: 'out/main.o: main.c\n' });
  const { leftBehind, mirror } = await session('mkdir out; echo fine > out/main.o');
  expect(leftBehind).toEqual([join(mirror, 'out')]);
  expect(await session('cat out/main.o')).toMatchObject({ output: 'fine', leftBehind: [] });
});

test('build output is writable under any rules, and is not reported', async () => {
  const { session, has } = createFixture({ ...IGNORES, 'package.json': { dependencies: { next: '16' } } });
  expect(await session('mkdir .next; echo built > .next/page', { readonly: ['*'] })).toMatchObject({
    setAside: [],
    changedFiles: [],
  });
  expect(has('.next')).toBe(false);
});

test('a discarded review leaves no cache, stray file or abandoned commit for the next launch or the project', async () => {
  const { open, session, user } = createFixture(IGNORES);
  user('mkdir -p node_modules/p');
  const sandbox = await open({ review: true });
  sandbox.agent('mkdir .venv node_modules/.cache; touch node_modules/.cache/x ../beside');
  sandbox.discard();
  const script =
    'test ! -e .venv; ls -A node_modules; ls ..; git commit -q --allow-empty -m tried; git reset -q HEAD~1';
  expect(await session(script, { review: true })).toMatchObject({ output: 'p\nproject', held: true });
  expect(user('git reflog')).not.toContain('tried');
});

test('in a disposable project, the next launch clears what a discarded one left', async () => {
  const { open } = createFixture({ ...IGNORES, a: 'a' });
  for (const _ of [1, 2]) {
    const sandbox = await open({ review: true, isDisposable: true });
    const script = 'git status --short --ignored; git log --format=%s; git commit -q --allow-empty -m tried';
    expect(sandbox.agent(`${script}; echo x > a; mkdir .next node_modules; touch new .next/x node_modules/x`)).toBe(
      'Start',
    );
    sandbox.discard();
  }
});

test.runIf(process.platform === 'linux')(
  'behind the guard, pnpm is pointed at the store that it has used',
  async () => {
    const { project, session } = createFixture({ ...IGNORES, 'pnpm-lock.yaml': '' });
    writeFiles(project, { 'node_modules/.modules.yaml': 'layoutVersion: 5\nstoreDir: /data/pnpm/store/v10\n' });
    expect((await session('echo $npm_config_store_dir', { guard: true })).output).toBe('/data/pnpm/store');
  },
);
