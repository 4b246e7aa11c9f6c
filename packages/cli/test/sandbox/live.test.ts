import { join } from 'node:path';
import { writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { eventually, GUARDS, launcher } from './launcher.js';

const TAKE_TURNS = `say ready; mkdir -p new/deep; echo agent > new/deep/file; rm b
  until grep -qs user dir/mine; do sleep 0.02; done; git add -A; git commit -qm agent
  until [ "$(git branch --show-current)" = other ]; do sleep 0.02; done; git status --short`;

async function takeTurns(m: ReturnType<typeof launcher>) {
  const running = m.launch(TAKE_TURNS);
  await eventually(() => expect([m.read('new/deep/file'), m.has('b')]).toEqual(['agent\n', false]));
  m.sh('mkdir dir; echo user > dir/mine');
  await eventually(() => expect(m.sh('git log -1 --format=%s; git --no-optional-locks status --short')).toBe('agent'));
  m.sh('git checkout -qb other HEAD~1');
  expect(await running).toMatchObject({ exitCode: 0, stdout: '' });
}

test.each(GUARDS.slice(0, 2))(
  'edits, commits and checkouts sync in both directions while the harness runs (guard: %s)',
  (guard) => takeTurns(launcher({ a: 'a\n', b: 'b\n' }, { guard })),
);

test('changes still sync when no directory can be watched', () => {
  const m = launcher({ a: 'a\n', b: 'b\n' });
  writeFiles(m.root, {
    'blind.cjs': "require('node:fs').watch = () => { throw Object.assign(new Error('limit'), { code: 'ENOSPC' }); };",
  });
  m.env.NODE_OPTIONS = `--require ${join(m.root, 'blind.cjs')}`;
  return takeTurns(m);
});

test('removing the store while the harness runs deletes nothing from the project', async () => {
  const m = launcher(Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`d${n % 20}/f${n}`, `${n}`])));
  const running = m.launch('echo live > live; await go');
  await eventually(() => m.read('live'));
  // `rm` fails if the launcher writes to a directory that it is removing.
  await eventually(() => m.sh('rm -rf ~/.agentworkforce/workforce/mirrors ~/.agentworkforce/workforce/sessions'));
  m.say('go');
  expect((await running).stderr).toContain('the mirror was removed');
  expect(m.sh('git status --short')).toBe('?? live');
});

test('after a full disk, the work waits in the mirror until `recover`', async () => {
  const m = launcher({ a: 'a\n' });
  const fillDisk = `const fs = require('node:fs'), open = fs.openSync;
    fs.copyFileSync = () => { throw new Error('clones are not supported'); };
    fs.openSync = (path, flags, mode) => {
      const descriptor = open(path, flags, mode);
      if (!/^w/.test(flags) || !String(path).startsWith(${JSON.stringify(m.project)})) return descriptor;
      fs.writeSync(descriptor, 'par');
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    };`;
  writeFiles(m.root, { 'full.cjs': fillDisk });
  m.fakeHarness('echo work > a');
  const { stderr } = await m.cli(['agent', 'tester'], {
    env: { NODE_OPTIONS: `${m.env.NODE_OPTIONS ?? ''} --require ${join(m.root, 'full.cjs')}` },
  });
  expect(stderr).toMatch(/no space left.*\n.*sessions recover/);
  expect(m.sh('cat a; git status --short')).toBe('a');
  expect((await m.sessions('gc', '--all')).kept).toHaveLength(1);
  expect((await m.sessions('recover')).recovered).toMatchObject([{ changedFiles: ['a'], unsettled: false }]);
  expect(m.read('a')).toBe('work\n');
});
