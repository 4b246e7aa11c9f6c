import { expect, test, vi } from 'vitest';
import { createFixture } from './fixture.js';

// Stands in for a file system that ignores case, as on macOS: each name of a path finds its entry in any spelling.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const resolveSpelling = (path: string) =>
    path.split('/').reduce((directory, name) => {
      const names = fs.statSync(directory || '/', { throwIfNoEntry: false })?.isDirectory()
        ? fs.readdirSync(directory || '/')
        : [];
      return `${directory}/${names.find((entry) => entry.toLowerCase() === name.toLowerCase()) ?? name}`;
    });
  const wrapped = Object.entries(fs)
    .filter(([name]) => /^(lstat|readdir|open|readFile|copyFile|rename|link|unlink|mkdir|rmdir|chmod)Sync$/.test(name))
    .map(([name, call]) => [
      name,
      (...args: unknown[]) =>
        (call as (...values: unknown[]) => unknown)(
          ...args.map((arg) => (typeof arg === 'string' && arg.includes('/project') ? resolveSpelling(arg) : arg)),
        ),
    ]);
  return { ...fs, ...Object.fromEntries(wrapped) };
});

test('a rename that changes only case arrives, from either side', async () => {
  const { open, user } = createFixture({ readme: 'r', 'Docs/a': 'a', mine: 'm' });
  const sandbox = await open();
  sandbox.agent('mv readme temp; mv temp README; mv Docs temp; mv temp docs');
  user('mv mine temp; mv temp MINE');
  sandbox.sync();
  const listing = 'LC_ALL=C ls; cat README docs/a MINE';
  expect([user(listing), sandbox.agent(listing)]).toEqual(Array(2).fill('MINE\nREADME\ndocs\nram'));
  expect((await sandbox.finalize()).setAside).toEqual([]);
});

test('rules match in any case', async () => {
  const { session, read } = createFixture({ '.ENV': 'hush', a: 'a', 'CLAUDE.md': 'rules' });
  const { output, setAside } = await session('ls -A; echo x > claude.md', { hidden: ['.env'] });
  expect([output, read('CLAUDE.md')]).toEqual(['.git\na', 'rules']);
  expect(setAside).toMatchObject([{ path: 'claude.md', reason: 'hidden' }]);
});
