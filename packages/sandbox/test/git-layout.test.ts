import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { diffSession, findSession, undoSession } from '../src/index.js';
import { createFixture, readTree } from './fixture.js';

const FILES = { a: 'a\n', b: 'b\n', 'CLAUDE.md': 'rules\n', '.gitignore': '/tree\n' };
const COMMIT = 'echo agent > a; git add -A; git commit -qm agent';
const SUBJECTS = 'git log --format=%s';

describe.each([{ guard: false }, { guard: true }])('with guard: $guard', (choices) => {
  test("a commit in the user's worktree inside the project can be merged from the main checkout", async () => {
    const { session, user } = createFixture(FILES);
    user('git worktree add -q tree; echo staged > tree/c; git -C tree add c');
    const script = `cd tree; git status --short; ${COMMIT}; git tag v1; cd ..; git merge -q tree; cat a`;
    expect(await session(script, choices)).toMatchObject({
      output: 'A  c\nagent',
      commits: 1,
      branches: [],
      setAside: [],
      warnings: [],
    });
    expect(user(`git status -sb; git -C tree status -sb; ${SUBJECTS} v1; cat a c`)).toBe(
      '## main\n## tree\nagent\nStart\nagent\nstaged',
    );
  });

  test('a worktree that the agent adds inside the project is one in the project, until `undo`', async () => {
    const { home, env, session, user, has } = createFixture(FILES);
    const added = await session(`git worktree add -q tree; cd tree; ${COMMIT}; echo loose > b`, choices);
    expect(added.warnings).toEqual([]);
    expect(user(`cd tree; git status -sb; ${SUBJECTS}`)).toBe('## tree\n M b\nagent\nStart');
    expect((await session('git -C tree status -sb', choices)).output).toBe('## tree\n M b');
    undoSession(home, findSession(home, { id: added.sessionId }), env);
    expect([has('tree'), user('git worktree list | wc -l; git branch')]).toEqual([false, '1\n* main']);
  });

  test('a worktree that the agent adds elsewhere is named, and still works afterwards', async () => {
    const { root, session, user } = createFixture(FILES);
    const side = join(root, 'side');
    const { warnings } = await session(`git worktree add -q --detach ${side}; cd ${side}; ${COMMIT}`, choices);
    expect(warnings).toEqual([`the agent added a worktree outside the project: ${side}`]);
    await session('true', choices);
    expect(user(`git status --short; ${SUBJECTS}`, side)).toBe('agent\nStart');
  });
});

test('without the guard, a worktree beside the project is named, and its commits and edits are kept', async () => {
  const { session, user } = createFixture(FILES);
  const { warnings, setAside } = await session(`git worktree add -q ../side; cd ../side; ${COMMIT}; echo loose > b`);
  expect(warnings).toEqual([expect.stringMatching(/worktree \.\.\/side .* branch side/)]);
  expect(user('git show side:a')).toBe('agent');
  expect(setAside.map(({ keptAt }) => readText(keptAt))).toContain('loose\n');
});

test('a worktree inside the project takes turns with the main checkout, and shows no hidden file', async () => {
  const { open, user } = createFixture({ ...FILES, secret: 'hush\n' });
  user('git branch shared');
  const sandbox = await open({ hidden: ['/secret'] });
  user('git worktree add -q tree');
  sandbox.sync();
  sandbox.agent(`git checkout -q shared; ${COMMIT}; git checkout -q main`);
  sandbox.sync();
  sandbox.agent('cd tree; git checkout -q shared; echo again > a; git commit -qam again');
  sandbox.sync();
  user('cd tree; echo user > b; git commit -qam user');
  sandbox.sync();
  expect(
    sandbox.agent(
      'git merge -q shared; cat a b; ls tree; git show HEAD:secret 2>/dev/null || git -C tree show HEAD:secret 2>/dev/null || true',
    ),
  ).toBe('again\nuser\na\nb');
  expect(await sandbox.finalize()).toMatchObject({ branches: [], setAside: [], warnings: [], commits: 2 });
  expect(user(`git status -sb; git -C tree status -sb; ${SUBJECTS}`)).toBe(
    '## main\n## shared\nuser\nagain\nagent\nStart',
  );
});

test.each([
  ['rm -qf lib', undefined],
  ['mv lib moved', undefined],
  ['submodule -q deinit -f lib', 'directory 755'],
])('`git %s` leaves no .git at the old place, and `undo` puts the submodule back', async (command, left) => {
  const { project, home, env, session, user, has } = createFixture({ a: 'a\n' });
  user('git clone -q . ../library; git submodule -q add ../library lib; git commit -qm lib');
  const { warnings } = await session(`git ${command}; git commit -q --allow-empty -am gone`);
  expect([readTree(project).lib, has('lib/.git'), warnings]).toEqual([left, false, []]);
  expect(user('git status --short; git submodule -q foreach git log --format=%s')).toBe(has('moved') ? 'Start' : '');
  undoSession(home, findSession(home), env);
  expect(user('git status --short; git -C lib log --format=%s; ls')).toBe('Start\na\nlib');
});

test("the agent's own sparse checkout deletes nothing, and does not outlast its session", async () => {
  const { home, env, open, session, user } = createFixture({ ...FILES, 'near/x': 'x\n', 'far/y': 'y\n' });
  user('git checkout -qb other; echo other | tee far/y far/z; git add -A; git commit -qm other; git checkout -q main');
  const sandbox = await open();
  sandbox.agent('git sparse-checkout set near');
  sandbox.sync();
  user('echo user > b; git commit -qam user');
  sandbox.sync();
  sandbox.agent('test ! -e far; git merge -q other; rm near/x');
  expect(await sandbox.finalize()).toMatchObject({ setAside: [], warnings: [] });
  expect(user('git status --short; git ls-files -t | grep ^S || cat far/*')).toBe(' D near/x\nother\nother');

  await session('git sparse-checkout set near');
  expect((await session('echo new > far/y; git status --short far')).output).toBe(' M far/y');
  await session('git checkout -q far; git sparse-checkout set near', { review: true });
  expect(diffSession(home, findSession(home), env).files.filter(({ path }) => path === 'far/z')).toEqual([]);
});

test('an upstream follows `git branch -m` and `git push -u`, but only to a remote of the project', async () => {
  const { root, home, env, session, user } = createFixture(FILES);
  const upstreams = "git for-each-ref --format='%(refname:short) %(upstream:short)' refs/heads";
  user('git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main');
  await session(`git branch -m trunk; git branch new; git push -qu origin new
    git branch stray; git push -qu ${root}/remote.git stray`);
  expect(user(upstreams)).toBe('new origin/new\nstray \ntrunk origin/main');
  expect(readText(root, 'project/.git/config')).not.toMatch(/"main"|remote = \//);
  undoSession(home, findSession(home), env);
  expect(user(upstreams)).toBe('main origin/main');
});

test.each([
  ['a stale index.lock', 'touch -d 2020-01-01 .git/index.lock'],
  ["the user's own commit", 'echo user > mine; git add mine; git commit -qm user'],
])("after %s the session's branch merges, though its edits had already arrived", async (_, script) => {
  const { project, open, user } = createFixture({ ...FILES, c: 'c\n' });
  const sandbox = await open();
  sandbox.agent('echo agent | tee a c; mkdir new; echo new > new/file; rm b');
  sandbox.sync();
  user(script);
  sandbox.agent('git add -A; git commit -qm agent; echo later >> c; echo loose > loose');
  const { branches, setAside } = await sandbox.finalize();
  expect(user(`rm -f .git/index.lock; git merge -q ${branches[0].name}; git status --short; cat a new/file`)).toBe(
    '?? loose\nagent\nnew',
  );
  expect([existsSync(join(project, 'b')), ...setAside.map(({ keptAt }) => readText(keptAt))]).toEqual([
    false,
    'agent\nlater\n',
  ]);
});

test.each([
  ['pop -q', ' M CLAUDE.md\n M a\n?? .agentworkforce/'],
  ['apply -q; git add --sparse -A; git commit -qm agent', ''],
])("the user's stash of harness config reaches the project on `git stash %s`", async (command, status) => {
  const { session, user, read } = createFixture(FILES);
  user('mkdir .agentworkforce; echo mine | tee a CLAUDE.md .agentworkforce/p; git stash -qu');
  expect(await session(`git stash ${command}`)).toMatchObject({ setAside: [], branches: [] });
  expect([read('CLAUDE.md'), read('.agentworkforce/p'), user('git status --short')]).toEqual([
    'mine\n',
    'mine\n',
    status,
  ]);
  expect((await session('git status --short CLAUDE.md; test ! -e CLAUDE.md')).output).toBe('');
});

test("the agent's own stash of harness config does not", async () => {
  const { open, read } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent('git update-index --no-skip-worktree CLAUDE.md; echo agent > CLAUDE.md; git stash -q');
  sandbox.sync();
  sandbox.agent('git stash pop -q');
  expect((await sandbox.finalize()).setAside).toMatchObject([{ path: 'CLAUDE.md' }]);
  expect(read('CLAUDE.md')).toBe('rules\n');
});
