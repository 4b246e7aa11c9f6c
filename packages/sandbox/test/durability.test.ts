import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { readText, repo } from '@agentworkforce/testkit';
import { expect, test, vi } from 'vitest';
import {
  applySession,
  collectGarbage,
  findSession,
  listSessions,
  listUnreadableRecords,
  recoverSessions,
  undoSession,
} from '../src/index.js';
import { createFixture, readTree } from './fixture.js';

const calls = vi.hoisted(() => ({ syncedInodes: new Set<number>(), uptimeSeconds: 1e9 }));
vi.mock('node:fs', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs')>();
  const record = (descriptor: number) => calls.syncedInodes.add(original.fstatSync(descriptor).ino);
  const fsync = (descriptor, callback) => record(descriptor) && original.fsync(descriptor, callback);
  const fsyncSync = (descriptor) => record(descriptor) && original.fsyncSync(descriptor);
  return { ...original, fsync, fsyncSync };
});
vi.mock('node:os', async (importOriginal) => ({
  ...(await importOriginal<object>()),
  uptime: () => calls.uptimeSeconds,
}));

const FILES = { '.gitignore': 'node_modules\n', a: 'a\n', b: 'b\n', protected: 'original\n' };
const WORK = `git checkout -qb side; echo committed > a; git commit -qam side; echo uncommitted > b
  chmod +w protected; echo rejected > protected; echo patched > node_modules/p/index.js`;

const CORRUPTIONS = {
  empty: () => Buffer.alloc(0),
  truncated: (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1),
  'of a newer version': (bytes: Buffer) =>
    Buffer.from(bytes.toString('latin1').replaceAll('{"version":1', '{"version":2'), 'latin1'),
};

/** The sandbox's own files in `home`: not the working files, saved files or git objects. */
function listRecords(home: string): string[] {
  const output = execFileSync('find', [home, '-type', 'f'], { encoding: 'utf8' });
  const paths = output
    .trim()
    .split('\n')
    .map((path) => relative(home, path));
  return paths.filter(
    (path) => path.endsWith('/.git/index') || !/\/(?:tree|texts|objects|set-aside|undo)\//.test(path),
  );
}

test.each(Object.entries(CORRUPTIONS))(
  "a held session's work survives any one stored file that is %s",
  async (name, corrupt) => {
    const { root, project, home, env, session, user } = createFixture(FILES);
    const otherProject = repo({ a: 'a' }, join(root, 'other'));
    user('mkdir -p node_modules/p; echo p > node_modules/p/index.js');
    await session('true', { projectRoot: otherProject });
    const { sessionId } = await session(WORK, { review: true, readonly: ['protected'] });
    user('mkdir backup; cp -a project workforce backup', root);
    const paths = listRecords(home);
    expect(paths.length).toBeGreaterThan(15);

    for (const path of paths) {
      user('rm -r project workforce; cp -a backup/* .', root);
      const bytes = fs.readFileSync(join(home, path));
      if (corrupt(bytes).equals(bytes)) continue;
      fs.writeFileSync(join(home, path), corrupt(bytes));
      expect((await session('echo other > a', { projectRoot: otherProject })).changedFiles, path).toEqual(['a']);
      collectGarbage(home, { maxAgeDays: 0 });
      const apply = () => applySession(home, findSession(home, { id: sessionId }), env);
      // A newer release's file is never overwritten with less. This stands for running that release again.
      if (name === 'of a newer version' && fs.existsSync(join(home, path))) fs.writeFileSync(join(home, path), bytes);
      const { setAside, unsettled } = apply();
      const saved = Object.entries(readTree(join(home, 'sessions', sessionId))).filter(([file]) =>
        file.startsWith('set-aside'),
      );
      const everything = [readText(project, 'b'), user('git log --all --patch'), ...saved].join();
      expect([unsettled, readText(project, 'protected')], path).toEqual([false, 'original\n']);
      expect(
        setAside.map((entry) => entry.path),
        path,
      ).toContain('protected');
      for (const text of ['+committed', 'uncommitted', 'patched']) expect(everything, path).toContain(text);
      user('echo a > a', otherProject);
    }
  },
);

test('a record of a newer version is refused by itself', async () => {
  const { home, session } = createFixture(FILES);
  const { sessionId } = await session('echo first > a');
  const file = join(home, 'sessions', sessionId, 'session.json');
  fs.writeFileSync(file, CORRUPTIONS['of a newer version'](fs.readFileSync(file)));
  const next = await session('echo second > a');
  expect(listSessions(home).map(({ id }) => id)).toEqual([next.sessionId]);
  expect(listUnreadableRecords(home)).toEqual([expect.stringContaining('format version 2')]);
  expect(() => findSession(home, { id: sessionId })).toThrow('format version 2');
});

test('a session with an empty record can be undone', async () => {
  const { home, env, session, read } = createFixture(FILES);
  const { sessionId } = await session('echo agent > a');
  fs.writeFileSync(join(home, 'sessions', sessionId, 'session.json'), '');
  undoSession(home, findSession(home), env);
  expect(read('a')).toBe('a\n');
});

test('the records that recovery needs are fsynced', async () => {
  const { home, open } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent('echo agent > a; git commit -qam agent');
  sandbox.sync();
  const needed = listRecords(home).filter((path) =>
    /(?:(?:claim|facts|rules|session|memory)\.json|base|journal|git\/\w+\/index)$/.test(path),
  );
  expect(needed).toHaveLength(8);
  expect(needed.filter((path) => !calls.syncedInodes.has(fs.statSync(join(home, path)).ino))).toEqual([]);
  await sandbox.finalize();
});

test('a mirror file that a power failure emptied does not replace the project file', async () => {
  const { home, env, session, read } = createFixture(FILES);
  const { mirror } = await session('echo agent > a', { review: true });
  const leaseFile = join(mirror, '../../claim.json');
  const lease = JSON.parse(readText(leaseFile));
  fs.writeFileSync(
    leaseFile,
    JSON.stringify({ ...lease, record: { ...lease.record, state: 'running', review: false, endedAt: undefined } }),
  );
  fs.writeFileSync(join(mirror, 'b'), '');
  calls.uptimeSeconds = 0;
  recoverSessions(home, env);
  calls.uptimeSeconds = 1e9;
  expect([read('a'), read('b')]).toEqual(['agent\n', 'b\n']);
});

test('undo does not restore a truncated file', async () => {
  const { home, env, session, read, user } = createFixture(FILES);
  const { sessionId } = await session('echo agent > a');
  user('truncate -s 0 *-*', join(home, 'sessions', sessionId, 'undo'));
  expect(undoSession(home, findSession(home), env).left).toMatchObject([
    { path: 'a', reason: expect.stringContaining('truncated') },
  ]);
  expect(read('a')).toBe('agent\n');
});
