import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { findToolDirectory } from '@agentworkforce/testkit/programs';
import { expect, onTestFinished, test } from 'vitest';
import { applySession, findSession, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

/** Runs `script` in another process, which keeps its descriptors open. The result runs a further command there. */
async function startShell(cwd: string, script: string) {
  const shell = spawn('/bin/sh', [], { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void shell.stdin.end());
  async function run(command: string) {
    shell.stdin.write(`${command}; echo done\n`);
    await once(shell.stdout, 'data');
  }
  await run(script);
  return { run, pid: shell.pid };
}

test("an appending writer keeps its log, and the agent's version is saved once", async () => {
  const { project, open, read } = createFixture({ log: 'start\n' });
  const writer = await startShell(project, 'exec 3>>log');
  const sandbox = await open();
  for (const round of [1, 2]) {
    sandbox.agent(`echo agent ${round} >> log`);
    sandbox.sync();
    await writer.run(`echo user ${round} >&3`);
    sandbox.sync();
  }
  const { setAside, changedFiles } = await sandbox.finalize();
  await writer.run('echo later >&3');
  expect([read('log'), changedFiles]).toEqual(['start\nuser 1\nuser 2\nlater\n', []]);
  expect(setAside).toMatchObject([{ path: 'log', reason: expect.stringContaining(`(pid ${writer.pid})`) }]);
  expect(readText(setAside[0].keptAt)).toBe('start\nagent 1\nagent 2\n');
});

test('a change is synced once the writer has closed the file', async () => {
  const { project, open, read } = createFixture({ log: 'start\n' });
  const writer = await startShell(project, 'exec 3>>log');
  const sandbox = await open();
  sandbox.agent('echo agent >> log');
  sandbox.sync();
  expect(read('log')).toBe('start\n');
  await writer.run('exec 3>&-');
  expect(await sandbox.finalize()).toMatchObject({ changedFiles: ['log'], setAside: [] });
});

test.each([
  ['a writer', 'exec 3>>run/file'],
  ['a reader', 'exec 3<run/file'],
])('a file with %s survives the removal of its directory', async (_, script) => {
  const { project, session, user } = createFixture({ 'run/file': 'x', 'run/other': 'x', keep: '' });
  await startShell(project, script);
  const { warnings, changedFiles } = await session('rm -r run');
  expect([user('ls run'), changedFiles]).toEqual(['file', ['run/other']]);
  expect(warnings).toEqual([expect.stringContaining('run/file was not deleted: it is open in')]);
});

test.runIf(findToolDirectory('flock'))(
  'a file that is locked through a read-only descriptor is not changed',
  async () => {
    const { project, session, read } = createFixture({ 'app.lock': '1' });
    await startShell(project, 'exec 3<app.lock; flock 3');
    expect((await session('echo 2 > app.lock')).setAside).toMatchObject([{ path: 'app.lock' }]);
    expect(read('app.lock')).toBe('1');
  },
);

test('a file with only a reader is updated, and undone, through its inode', async () => {
  const { project, home, env, session, read } = createFixture({ notes: 'a long first version\n' });
  await startShell(project, 'exec 3<notes');
  const { ino } = fs.statSync(join(project, 'notes'));
  expect(await session('echo second > notes')).toMatchObject({ changedFiles: ['notes'], setAside: [] });
  expect([read('notes'), fs.statSync(join(project, 'notes')).ino]).toEqual(['second\n', ino]);
  const { undoneAt } = undoSession(home, findSession(home), env);
  expect([read('notes'), fs.statSync(join(project, 'notes')).ino]).toEqual(['a long first version\n', ino]);
  expect(readText(`${undoneAt}`, 'notes')).toBe('second\n');
});

test('undo leaves a file that has a writer, until it is closed', async () => {
  const { project, home, env, session, read } = createFixture({ log: 'start\n' });
  await session('echo agent >> log');
  const writer = await startShell(project, 'exec 3>>log');
  const { left } = undoSession(home, findSession(home), env);
  expect(left).toMatchObject([{ path: 'log', reason: expect.stringContaining('it is open in') }]);
  expect([read('log'), readText(`${left[0].keptAt}`)]).toEqual(['start\nagent\n', 'start\n']);
  await writer.run('exec 3>&-');
  expect(undoSession(home, findSession(home), env)).toMatchObject({ restored: ['log'], retryable: false });
});

test('applied files get the current time, in the order that they were written', async () => {
  const { project, home, env, session, user } = createFixture({ source: '1' });
  await session('echo 2 > source; echo 2 > object; touch -d "-2 hours" source; touch -d "-1 hour" object', {
    review: true,
  });
  user('touch -d "-1 second" built');
  applySession(home, findSession(home), env);
  const times = ['built', 'source', 'object'].map((name) => fs.statSync(join(project, name)).mtimeMs);
  expect(times[0]).toBeLessThan(times[1]);
  expect(times[1]).toBeLessThan(times[2]);
});

test('touch reaches the project, except under review or for a read-only file', async () => {
  const { project, session, user } = createFixture({ reload: '', backdated: '', protected: '', reviewed: '' });
  user('touch -d 2020-01-01T12:00Z *');
  await session('touch reviewed', { review: true });
  await session('touch reload protected; touch -d 2010-01-01T12:00Z backdated', { readonly: ['protected'] });
  const years = ['reload', 'backdated', 'protected', 'reviewed'].map((name) =>
    fs.statSync(join(project, name)).mtime.getFullYear(),
  );
  expect(years).toEqual([new Date().getFullYear(), 2010, 2020, 2020]);
});

test('an edit to a hard-linked file is reported', async () => {
  const { session, user } = createFixture({ a: 'old' });
  user('ln a ../outside');
  expect((await session('echo new > a')).warnings).toEqual([
    'a was a hard link; its other paths keep the earlier content',
  ]);
  expect(user('cat a ../outside')).toBe('new\nold');
});

test.runIf(process.platform === 'linux' && findToolDirectory('setfattr')).each([['a'], ['a b/c']])(
  'edits to %s and their undo keep extended attributes',
  async (files) => {
    const { home, env, session, user } = createFixture({ a: 'old', 'b/c': 'old' });
    user(`setfattr -n user.tag -v red ${files}`);
    const readTags = () => user(`getfattr --only-values -n user.tag ${files}`);
    const expected = readTags();
    await session(`echo new | tee ${files}`);
    expect([user('cat a'), readTags()]).toEqual(['new', expected]);
    undoSession(home, findSession(home), env);
    expect([user('cat a'), readTags()]).toEqual(['old', expected]);
  },
);
