import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { readText, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test, vi } from 'vitest';
import { findSession, locateSandbox, undoSession } from '../src/index.js';
import { createFixture, readTree } from './fixture.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\n';

describe.each([{ guard: false }, { guard: true }])('with guard: $guard', (choices) => {
  test('edits, deletions, renames, modes, symlinks and empty directories arrive', async () => {
    const { project, session } = createFixture({ a: 'a', b: 'b', 'run.sh': 'x', 'old/deep/c': 'c', 'gone/d': 'd' });
    const { changedFiles } = await session(
      'echo A > a; rm b; chmod +x run.sh; mv old new; rm -r gone; mkdir empty; ln -s a link',
      choices,
    );
    expect(readTree(project)).toEqual({
      a: 'file 644 A\n',
      'run.sh': 'file 755 x',
      new: 'directory 755',
      'new/deep': 'directory 755',
      'new/deep/c': 'file 644 c',
      empty: 'directory 755',
      link: 'link a',
    });
    expect(changedFiles).toEqual(['a', 'b', 'gone/d', 'link', 'new/deep/c', 'old/deep/c', 'run.sh']);
  });

  test('removing the whole working directory deletes nothing from the project', async () => {
    const { project, session, user } = createFixture({ a: 'a', 'src/b': 'b' });
    user('echo mine > untracked');
    const before = readTree(project);
    const { warnings } = await session('rm -rf "$PWD" || true', choices);
    expect(readTree(project)).toEqual(before);
    expect(warnings.join()).toContain('the mirror was removed');
    expect((await session('cat untracked', choices)).output).toBe('mine');
  });

  test('links stay links, and an edit through one reaches its target', async () => {
    const { project, session, user, read, root } = createFixture({ 'dir/a': 'a' });
    user(
      `ln -s dir/a file; ln -s dir directory; ln -s ${root}/elsewhere outside; ln -s ${project}/dir/a absolute; git add -A; git commit -qm links`,
    );
    const { output } = await session(
      'echo 1 >> file; echo 2 >> absolute; ln -s "$PWD/dir" made; readlink directory outside',
      choices,
    );
    expect(output).toBe(`dir\n${root}/elsewhere`);
    expect(read('dir/a')).toBe('a1\n2\n');
    expect(readlinkSync(join(project, 'made'))).toBe(join(project, 'dir'));
    expect(user('git status --short')).toBe(' M dir/a\n?? made');
  });
});

test('a directory becomes a file, and a file a directory', async () => {
  const { project, session } = createFixture({ 'x/a': 'a', y: 'y' });
  await session('rm -r x y; echo file > x; mkdir y; echo inner > y/b');
  expect(readTree(project)).toEqual({ x: 'file 644 file\n', y: 'directory 755', 'y/b': 'file 644 inner\n' });
});

test('only what the agent changed is applied', async () => {
  const { project, open, user } = createFixture({ edited: 'old', deleted: 'old', agents: 'old' });
  const sandbox = await open();
  user('echo mine > edited; rm deleted');
  sandbox.agent('rm agents');
  await sandbox.finalize();
  expect(readTree(project)).toEqual({ edited: 'file 644 mine\n' });
});

test.each([
  ['a small project', 0],
  ['a project whose files git vouches for', 250],
])('keeps both edits when user and agent change different lines, in %s', async (_, count) => {
  const filler = Object.fromEntries(Array.from({ length: count }, (_, n) => [`f/${n}`, `${n}`]));
  const { open, user, read } = createFixture({ a: LINES, ...filler });
  user('touch -d 2020-01-01 a; git status');
  vi.setSystemTime(Date.now() + 5000);
  const sandbox = await open();
  vi.useRealTimers();
  sandbox.agent('sed -i s/one/ONE/ a; chmod +x a');
  user('sed -i s/five/FIVE/ a');
  expect((await sandbox.finalize()).setAside).toEqual([]);
  expect(read('a')).toBe('ONE\ntwo\nthree\nfour\nFIVE\n');
  user('test -x a');
});

test.each([
  ['the same line', 'echo mine > a', 'mine\n'],
  ['a file that the user deleted', 'rm a', undefined],
])("sets the agent's version aside when it edits %s", async (_, script, left) => {
  const { open, user, read, has } = createFixture({ a: LINES, b: 'b' });
  const sandbox = await open();
  sandbox.agent('echo agent > a');
  user(script);
  const { setAside } = await sandbox.finalize();
  expect(has('a') ? read('a') : undefined).toBe(left);
  expect(setAside).toMatchObject([{ path: 'a', reason: 'you changed it too' }]);
  expect(readText(setAside[0].keptAt)).toBe('agent\n');
});

test("a directory that the agent removes stays for the user's new file in it", async () => {
  const { project, open, user } = createFixture({ 'dir/old': 'old', other: '' });
  const sandbox = await open();
  sandbox.agent('rm -r dir');
  user('echo new > dir/new');
  await sandbox.finalize();
  expect(readdirSync(join(project, 'dir'))).toEqual(['new']);
});

test('nothing is written through a symlink that the user put in place of a directory', async () => {
  const { open, user, root } = createFixture({ 'dir/a': 'a' });
  const sandbox = await open();
  sandbox.agent('echo agent > dir/a; echo new > dir/b');
  user('mv dir ../outside; ln -s ../outside dir');
  const { setAside } = await sandbox.finalize();
  expect(readTree(join(root, 'outside'))).toEqual({ a: 'file 644 a' });
  expect(setAside.map(({ path }) => path).sort()).toEqual(['dir/a', 'dir/b']);
});

test('two launches keep both their edits to one file', async () => {
  const { open, read } = createFixture({ a: LINES });
  const [first, second] = [await open(), await open()];
  expect(second.mirror).not.toBe(first.mirror);
  first.agent('sed -i s/one/ONE/ a; echo 1 > same');
  second.agent('sed -i s/five/FIVE/ a; echo 2 > same');
  await first.finalize();
  const { setAside } = await second.finalize();
  expect([read('a'), read('same'), readText(setAside[0].keptAt)]).toEqual([
    'ONE\ntwo\nthree\nfour\nFIVE\n',
    '1\n',
    '2\n',
  ]);
});

test('an edit that keeps both size and time is noticed, on either side', async () => {
  const { project, open, read } = createFixture({ a: 'aaa', b: 'bbb' });
  const rewrite = (file: string, text: string) => {
    writeFileSync(file, text);
    utimesSync(file, 1000, 1000);
  };
  for (const name of ['a', 'b']) utimesSync(join(project, name), 1000, 1000);
  const sandbox = await open();
  rewrite(join(project, 'b'), 'BBB');
  rewrite(join(sandbox.mirror, 'a'), 'AAA');
  sandbox.sync();
  expect([read('a'), sandbox.agent('cat b')]).toEqual(['AAA', 'BBB']);
  await sandbox.finalize();
});

test('what the agent writes to an open file, after a sync has replaced it, is set aside', async () => {
  const { project, open } = createFixture({ log: 'start\n' });
  const sandbox = await open();
  const descriptor = openSync(join(sandbox.mirror, 'log'), 'a');
  for (const round of [1, 2, 3]) {
    writeFileSync(join(project, 'log'), `edit ${round}\n`);
    sandbox.sync();
  }
  writeSync(descriptor, 'late\n');
  closeSync(descriptor);
  const { setAside } = await sandbox.finalize();
  expect([readText(project, 'log'), ...setAside.map(({ keptAt }) => readText(keptAt))]).toEqual([
    'edit 3\n',
    'start\nlate\n',
  ]);
});

test('a log that keeps growing is not kept in every version, and can still be undone', async () => {
  const { home, env, open, read } = createFixture({ log: 'start\n' });
  const sandbox = await open();
  for (let n = 0; n < 60; n++) {
    writeFileSync(join(sandbox.mirror, 'log'), `${n}\n`, { flag: 'a' });
    sandbox.sync();
  }
  await sandbox.finalize();
  expect(Object.values(readTree(home)).filter((file) => /^file \d+ start/.test(file)).length).toBeLessThan(30);
  undoSession(home, findSession(home), env);
  expect(read('log')).toBe('start\n');
});

test('a mirror that is removed bit by bit, while syncing goes on, leaves the project whole', async () => {
  const { project, open } = createFixture({ a: 'a', 'src/b': 'b', c: 'c' });
  const before = readTree(project);
  const sandbox = await open();
  rmSync(join(sandbox.mirror, 'src'), { recursive: true });
  sandbox.sync();
  rmSync(sandbox.mirror, { recursive: true });
  sandbox.sync();
  expect((await sandbox.finalize()).changedFiles).toEqual([]);
  expect(readTree(project)).toEqual(before);
});

test.each(['sessions', '.'])(
  'clearing "%s" of the store in mid-session harms nothing in the project',
  async (directory) => {
    const { home, open, read } = createFixture({ a: 'a', b: 'b' });
    const sandbox = await open();
    sandbox.agent('echo edit > a');
    sandbox.sync();
    rmSync(join(home, directory), { recursive: true });
    expect((await sandbox.finalize()).unsettled).toBe(false);
    expect([read('a'), read('b')]).toEqual(['edit\n', 'b']);
  },
);

test('a kept mirror is used again, and is current before the harness starts', async () => {
  const { project, session, user, read } = createFixture({ a: 'a', b: 'b', c: 'c', 'dir/d': 'd' });
  const first = await session('true');
  user('echo A > a; rm -r dir; echo new > new');
  writeFileSync(join(first.mirror, 'b'), 'stray');
  rmSync(join(first.mirror, 'c'));
  const second = await session('true');
  expect(second.mirror).toBe(first.mirror);
  expect(readTree(second.mirror)).toEqual(readTree(project));
  expect([read('b'), read('c'), readText(second.setAside[0].keptAt)]).toEqual(['b', 'c', 'stray']);
});

test('tracked files are mirrored under any name, and git-ignored build output stays on its own side', async () => {
  const { session, user, has } = createFixture({ 'build/a': 'a', 'env/b': 'b', 'src/skills/c': 'c', 'dist/kept': 'k' });
  user(`echo '{"scripts": {"build": "tsc"}}' > package.json`);
  user('printf "dist\\n.env\\n" > .gitignore; echo old > dist/bundle; echo secret > .env');
  const { output } = await session(
    'cat build/a env/b src/skills/c .env; ls dist; touch build/new src/skills/new dist/out dist/forced; git add -f dist/forced; echo K > dist/kept',
  );
  expect(output).toBe('abcsecret\nkept');
  expect(['build/new', 'src/skills/new', 'dist/forced', 'dist/bundle', 'dist/out'].map(has)).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
  expect(user('cat dist/kept')).toBe('K');
});

test.runIf(process.platform === 'linux')(
  'names with spaces, newlines and bytes that are not UTF-8 sync in both directions',
  async () => {
    const { session, user } = createFixture({ 'a b': '1', 'line\nbreak': '2', 'é/ü': '3', '...': '4' });
    user(`printf 5 > "$(printf 'caf\\351')"; git add -A; git commit -qm odd`);
    const { output } = await session(
      `cat caf* a* line* é/ü ...; git status --short; printf 6 > "$(printf 'x\\377')"; git add -A`,
    );
    expect(output).toBe('51234');
    expect(user('cat x*; git status --short')).toBe('6A  "x\\377"');
  },
);

test('a directory without git works, and its dependencies are not synced', async () => {
  const { session, read, has } = createFixture({ a: 'a', 'node_modules/p/index.js': 'p' }, { git: false });
  const { output } = await session('cat node_modules/p/index.js; echo A > a; rm -r node_modules');
  expect([output, read('a'), has('node_modules/p/index.js'), has('.git')]).toEqual(['p', 'A\n', true, false]);
});

test('the store is not mirrored when it lies inside the project', async () => {
  const { project, session } = createFixture({ a: 'a' });
  const home = join(project, 'state');
  for (const guard of [false, true, false]) {
    expect(
      (
        await session('git status --short --untracked-files | grep state || find . -name base; echo x >> a', {
          home,
          guard,
        })
      ).output,
    ).toBe('');
  }
  expect(readFileSync(join(project, 'a'), 'utf8')).toBe('ax\nx\nx\n');
});

test('what the agent writes beside the mirror is kept with the session', async () => {
  const { setAside } = await createFixture({ a: 'a' }).session('echo notes > ../notes.txt');
  expect(readText(setAside[0].keptAt)).toBe('notes\n');
});

test('locating a sandbox writes nothing, and names the path that opening takes', async () => {
  const { home, options, open } = createFixture({ a: 'a' });
  const layout = locateSandbox(options());
  expect(existsSync(home)).toBe(false);
  const sandbox = await open();
  expect(sandbox.mirror).toBe(layout.mirror);
  expect(readlinkSync(join(dirname(sandbox.stageDir), 'mount'))).toBe(layout.mirror);
  expect(statSync(sandbox.stageDir).mode & 0o777).toBe(0o700);
  writeFiles(sandbox.stageDir, { 'mcp.json': 'secret' });
  await sandbox.finalize();
  expect(existsSync(sandbox.stageDir)).toBe(false);
});

test('refuses the home directory, the root and a tree past the size limit', async () => {
  const { project, env, options, open } = createFixture();
  for (const projectRoot of [env.HOME, '/']) {
    expect(() => locateSandbox(options({ projectRoot }))).toThrow(expect.objectContaining({ code: 'not-a-project' }));
  }
  writeFileSync(join(project, 'huge'), '');
  truncateSync(join(project, 'huge'), 21 * 2 ** 30);
  await expect(open()).rejects.toMatchObject({ code: 'project-too-large', message: expect.stringContaining('20 GB') });
  await (await open({ hidden: ['huge'] })).finalize();
});

test('reports the progress of a slow copy, made on several threads', async () => {
  const { project, open } = createFixture({}, { git: false });
  mkdirSync(join(project, 'many'));
  for (let n = 0; n < 1500; n++) writeFileSync(join(project, `many/${n}`), `${n}`);
  chmodSync(join(project, 'many/7'), 0o755);
  const reports: unknown[] = [];
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 200));
  const sandbox = await open({ onProgress: (progress) => reports.push(progress) });
  clock.mockRestore();
  expect(reports.at(-1)).toEqual({ done: 1500, total: 1500 });
  expect(readTree(sandbox.mirror)).toEqual(readTree(project));
  await sandbox.finalize();
});
