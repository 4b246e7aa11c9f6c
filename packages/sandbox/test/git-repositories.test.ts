import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findSession, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

const FILES = { a: 'a\n', b: 'b\n', 'CLAUDE.md': 'rules\n' };
const COMMIT = 'echo agent > a; git add -A; git commit -qm agent';
const SUBJECTS = 'git log --format=%s';

test.each([
  ['a shallow clone', 'git commit -q --allow-empty -m two; git clone -q --depth 1 "file://$PWD" ../odd'],
  ['a clone that borrows its objects', 'git clone -q --shared . ../odd'],
  ['a repository with no commit', 'git init -q ../odd'],
  [
    'a SHA-256 repository',
    'git init -q --object-format=sha256 ../odd; cd ../odd; echo b > b; git add b; git commit -qm one',
  ],
  ['an index of version 4', 'git clone -q . ../odd; git -C ../odd update-index --index-version 4'],
  [
    'a split index',
    'git clone -q . ../odd; git -C ../odd config core.splitIndex true; git -C ../odd update-index --split-index',
  ],
  [
    'a sparse checkout',
    'mkdir far; touch far/x; git add -A; git commit -qm far; git clone -q . ../odd; git -C ../odd sparse-checkout set --sparse-index near',
  ],
  ['core.autocrlf', 'git clone -q -c core.autocrlf=true . ../odd; git -C ../odd config core.safecrlf false'],
  ['a detached HEAD', 'git clone -q . ../odd; git -C ../odd checkout -q --detach'],
])('%s is clean inside, and takes a commit', async (_, setUp) => {
  const { root, session, user } = createFixture(FILES);
  user(setUp);
  const { output, branches } = await session(`git status --short; ${COMMIT}`, { projectRoot: join(root, 'odd') });
  expect({ output, branches }).toEqual({ output: '', branches: [] });
  expect(user('git fsck --no-dangling; git status --short; git show --format=%s --name-only', join(root, 'odd'))).toBe(
    'agent\n\na',
  );
});

test("a change of line endings arrives, though it makes the file the same as git's blob", async () => {
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`f${n}`, 'line\r\n']));
  const { open, user, read } = createFixture({ ...files, '.gitattributes': '* text=auto\n' });
  user('touch -d 2020-01-01 f*; git status');
  // Only a file that has not changed just now is taken on the index's word.
  vi.setSystemTime(Date.now() + 5000);
  const sandbox = await open();
  vi.useRealTimers();
  sandbox.agent('echo line | tee f1 f4; touch f3');
  user('echo line > f2; touch f4');
  sandbox.sync();
  expect([read('f1'), sandbox.agent('wc -c < f2')]).toEqual(['line\n', '5']);
  expect(await sandbox.finalize()).toMatchObject({ changedFiles: ['f1'], setAside: [{ path: 'f4' }] });
});

test("a branch whose name clashes with one of the user's lands on the session's", async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent(`git checkout -qb x/y; ${COMMIT}`);
  user('git branch x');
  sandbox.sync();
  expect((await sandbox.finalize()).branches).toMatchObject([{ reason: 'x/y clashes with x' }]);
  expect(user('git status -sb')).toBe('## main\n M a');
});

test('`undo` brings back what a `git gc` has dropped since', async () => {
  const { home, env, session, user } = createFixture(FILES);
  user(
    'git checkout -qb side; echo side > a; git commit -qam side; git checkout -q main; echo staged > c; git add c; echo later > c',
  );
  await session('git branch -qD side; git reset -q --hard');
  user('git reflog expire --expire=now --all; git gc -q --prune=now');
  undoSession(home, findSession(home), env);
  expect(user('git fsck --no-dangling; git show side:a :c; cat c')).toBe('side\nstaged\nlater');
});

test('LFS files are whole inside, and new ones reach the project', async () => {
  const { session, user } = createFixture(FILES);
  // A stand-in for git-lfs with its pointer format and object directories.
  user(`git config filter.lfs.clean 't=$(mktemp); cat >$t; h=$(sha256sum <$t | cut -c1-64); mkdir -p .git/lfs/objects/x; mv $t .git/lfs/objects/x/$h; echo oid sha256:$h'
    git config filter.lfs.smudge 'cat .git/lfs/objects/x/$(cut -d: -f2)'
    echo '*.bin filter=lfs' > .gitattributes; echo large > old.bin; echo private > secret.bin; git add -A; git commit -qm lfs`);
  const script =
    'rm old.bin; git checkout -q .; cat old.bin .git/lfs/objects/x/*; echo new > new.bin; git add -A; git commit -qm new';
  expect((await session(script, { hidden: ['secret.bin'] })).output).toBe('large\nlarge');
  expect(user('rm new.bin; git checkout -q .; cat new.bin; git status --short')).toBe('new');
});

test("the user's `git gc` takes nothing that the agent's commits need", async () => {
  const { open, user } = createFixture(FILES);
  user('git checkout -qb doomed; echo old > c; git add c; git commit -qm doomed; git checkout -q main');
  const sandbox = await open();
  user('git branch -qD doomed; git reflog expire --expire=now --all; git gc -q --prune=now');
  sandbox.agent(`git checkout -qb rescue doomed; ${COMMIT}`);
  await sandbox.finalize();
  expect(user(`git fsck --no-dangling; ${SUBJECTS}; git show HEAD:c`)).toBe('agent\ndoomed\nStart\nold');
});

test("the project's hooks run inside, and the agent's hooks and config stay in the mirror", async () => {
  const { session, user, has } = createFixture(FILES);
  user(
    'mkdir -p .git/hooks; printf "#!/bin/sh\\ntouch hooked" > .git/hooks/post-commit; chmod +x .git/hooks/post-commit',
  );
  await session(`${COMMIT}; git config core.pager evil; cp .git/hooks/post-commit .git/hooks/pre-push`);
  expect([has('hooked'), has('.git/hooks/pre-push')]).toEqual([true, false]);
  expect((await session('git config core.pager || ls .git/hooks')).output).toBe('post-commit');
  expect(user('git config core.pager || true')).toBe('');
});

test('an identity that the global config chooses by path holds in the mirror', async () => {
  const { project, session, user } = createFixture(FILES);
  user(
    `git config --unset user.email; git config -f ~/work user.email work@example.invalid; git config --global includeIf.gitdir:${project}/.path work`,
  );
  await session(COMMIT);
  expect(user('git log -1 --format=%ae')).toBe('work@example.invalid');
});

test('a repository that the agent starts reaches the project, without its hooks', async () => {
  const { session, user, has } = createFixture({ a: 'a' }, { git: false });
  await session(`git init -q; ${COMMIT}; git init -q inner; touch .git/hooks/pre-commit`);
  expect(user(SUBJECTS)).toBe('agent');
  expect([has('inner/.git/HEAD'), has('.git/hooks/pre-commit')]).toEqual([true, false]);
});

test('a repository that a read-only agent makes is set aside, and a pipe in its directory is skipped', async () => {
  const { session, user, has } = createFixture(FILES);
  const { setAside, unsettled } = await session(`git init -q lab; cd lab; ${COMMIT}; mkfifo pipe`, { readonly: ['*'] });
  expect([unsettled, has('lab'), setAside.map(({ path }) => path)]).toEqual([false, false, ['lab/a', 'lab/.git']]);
  expect(user(`git --git-dir=${setAside[1].keptAt} log --format=%s`)).toBe('agent');
});

test('a nested repository that the agent moves is whole at its new place', async () => {
  const { session, user, home } = createFixture(FILES);
  user('git clone -q . nested');
  await session('mv nested moved');
  expect(user(`rm -rf ${home}; git -C moved fsck; git -C moved log --format=%s`)).toBe('Start');
});

test.each(['packed-refs', 'refs', 'index'])(
  'a sync in the midst of `rm -rf .git`, with %s gone, moves nothing in the project',
  async (part) => {
    const { open, user } = createFixture(FILES);
    user('git branch precious');
    const sandbox = await open();
    sandbox.agent(COMMIT);
    sandbox.sync();
    const before = user('git for-each-ref; git ls-files --stage');
    sandbox.agent(`rm -r .git/${part}`);
    sandbox.sync();
    sandbox.agent('rm -rf .git');
    await sandbox.finalize();
    expect(user('git for-each-ref; git ls-files --stage')).toBe(before);
  },
);

test("a commit that the agent abandons is in the project's reflog", async () => {
  const { session, user } = createFixture(FILES);
  await session(`${COMMIT}; git reset -q --hard HEAD~1`);
  expect(user('git show HEAD@{1}:a')).toBe('agent');
});

test("removing the mirror's .git leaves the project's", async () => {
  const { session, user } = createFixture(FILES);
  const { warnings } = await session('rm -rf .git; echo agent > a');
  expect(user(`${SUBJECTS}; cat a`)).toBe('Start\nagent');
  expect(warnings).toEqual([expect.stringContaining('removed .git')]);
  expect((await session('git status --short')).output).toBe(' M a');
});

test('starting git afresh in the mirror deletes no branch of the project', async () => {
  const { session, user } = createFixture(FILES);
  user('git branch precious');
  const { setAside } = await session(`rm -rf .git; git init -q; ${COMMIT}`);
  expect(user(`git branch --format='%(refname:short)'; ${SUBJECTS}`)).toBe('main\nprecious\nStart');
  expect(user(`git --git-dir=${setAside[0].keptAt} log --format=%s`)).toBe('agent');
});

test("when the project's index stays locked, the commits land on the session's branch", async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent(COMMIT);
  user('touch .git/index.lock');
  const { branches } = await sandbox.finalize();
  expect(user(`git show ${branches[0].name}:a; ${SUBJECTS}; ls .git/index.lock`)).toBe('agent\nStart\n.git/index.lock');
});
