import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { createFixture } from './fixture.js';

const FILES = { a: 'a\n', b: 'b\n', 'CLAUDE.md': 'rules\n' };
const COMMIT = 'echo agent > a; git add -A; git commit -qm agent';
const SUBJECTS = 'git log --format=%s';

describe.each([{ guard: false }, { guard: true }])('with guard: $guard', (choices) => {
  test('branches, tags, stashes, HEAD and the index reach the project', async () => {
    const { session, user } = createFixture(FILES);
    const script = `git checkout -qb work; ${COMMIT}; git tag v1; git checkout -q main; echo later > b; git stash -q; echo staged > c; git add c`;
    expect(await session(script, choices)).toMatchObject({ commits: 1, branches: [], warnings: [] });
    expect(user('git show work:a v1:a stash:b; git status --short --branch')).toBe(
      'agent\nagent\nlater\n## main\nA  c',
    );
  });

  test('`git add -A` neither deletes a hidden file nor adds one of ours', async () => {
    const { session, user } = createFixture(FILES);
    const { output } = await session(
      `git status --short; mkdir .claude; echo x > .claude/settings.json; ${COMMIT}`,
      choices,
    );
    expect(output).toBe('');
    expect(user('git ls-tree -r --name-only HEAD; git status --short')).toBe('CLAUDE.md\na\nb');
  });

  test('a linked worktree behaves as a plain checkout, and leaves the main one alone', async () => {
    const { root, session, user } = createFixture(FILES);
    user('git worktree add -q ../linked');
    const { branches } = await session(`${COMMIT}; git branch -f main`, {
      ...choices,
      projectRoot: join(root, 'linked'),
    });
    expect(user(`git status --short; ${SUBJECTS}; git ls-files`, join(root, 'linked'))).toBe(
      'agent\nStart\nCLAUDE.md\na\nb',
    );
    expect(user(`git status --short; ${SUBJECTS}`)).toBe('Start');
    expect(branches).toMatchObject([{ reason: 'main is checked out in another worktree' }]);
  });

  test('commits in a submodule reach the project, from its parent and from inside it', async () => {
    const { project, session, user } = createFixture(FILES);
    user('git clone -q . ../library; git submodule -q add ../library sub; git commit -qm sub');
    await session(`cd sub; ${COMMIT}; cd ..; git commit -qam bump`, choices);
    expect(user(`git status --short; git -C sub log --format=%s`)).toBe('agent\nStart');
    await session('git commit -q --allow-empty -m inside', { ...choices, projectRoot: join(project, 'sub') });
    expect(user('git -C sub log -1 --format=%s')).toBe('inside');
  });

  test('push works, to a remote named by a relative path too', async () => {
    const { session, user } = createFixture(FILES);
    user('git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main');
    await session(`${COMMIT}; git push -q`, choices);
    expect(user('git -C ../remote.git log --format=%s main; git status -sb')).toBe(
      'agent\nStart\n## main...origin/main',
    );
  });
});

test('when the agent checks out another branch, HEAD, files and harness config agree', async () => {
  const { session, user } = createFixture(FILES);
  user(
    'git checkout -qb other; echo other | tee a CLAUDE.md; mkdir .agentworkforce; echo p > .agentworkforce/p; git add -A; git commit -qm other; git checkout -q main',
  );
  expect(await session('git checkout -q other; test ! -e CLAUDE.md')).toMatchObject({ setAside: [], warnings: [] });
  expect(user('git status -sb; cat a CLAUDE.md .agentworkforce/p')).toBe('## other\nother\nother\np');
  await session('git reset -q HEAD~1');
  expect(user('cat a CLAUDE.md')).toBe('other\nother');
});

test("a checkout never takes the user's untracked file unnoticed", async () => {
  const other =
    'git checkout -qb other; echo other > c; git add c; git commit -qm other; git checkout -q main; echo mine > c';
  const [plain, hiding] = [createFixture({ a: 'a' }), createFixture(FILES)];
  plain.user(other);
  hiding.user(other);
  expect((await plain.session('git checkout -q other 2>&1 || true')).output).toContain('would be overwritten');
  const { setAside } = await hiding.session('git checkout -q other || true');
  expect([hiding.read('c'), ...setAside.map(({ keptAt }) => readText(keptAt))]).toContain('mine\n');
});

test("when the user's branch has moved, the work lands on a branch of the session's", async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent(`${COMMIT}; echo loose > c`);
  user('echo user > b; git commit -qam user');
  sandbox.sync();
  expect(user('git status --short')).toBe('');
  const { branches, commits } = await sandbox.finalize();
  const name = `agentworkforce/${sandbox.sessionId}/main`;
  expect({ branches, commits }).toEqual({ branches: [{ name, reason: 'main moved meanwhile', repo: '' }], commits: 1 });
  expect(user(`${SUBJECTS}; git merge -q ${name}; cat a b c`)).toBe('user\nStart\nagent\nuser\nloose');
});

test('uncommitted work is set aside when the user has gone to another branch and the agent committed', async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent(`${COMMIT}; echo loose > b`);
  user('git checkout -qb other');
  const { setAside } = await sandbox.finalize();
  expect(user('git status -sb; git show main:a')).toBe('## other\nagent');
  expect(setAside.map(({ keptAt }) => readText(keptAt))).toEqual(['loose\n']);
});

test.each([
  ['a read-only file', 'chmod +w b; echo x > b; git add -A'],
  ['a hidden file', 'git rm -q --cached --sparse CLAUDE.md'],
])("commits that change %s land on the session's branch", async (_, script) => {
  const { session, user } = createFixture(FILES);
  const { branches } = await session(`${script}; ${COMMIT}`, { readonly: ['b'] });
  expect(branches).toMatchObject([{ reason: expect.stringContaining('protected') }]);
  expect(user(`${SUBJECTS}; git status --short; git show ${branches[0].name}:a`)).toBe('Start\n M a\nagent');
});

test('committing a protected file just as the user has it is no change to it', async () => {
  const { session, user } = createFixture(FILES);
  user('mkdir .agentworkforce; echo {} > .agentworkforce/p.json');
  expect((await session(COMMIT)).branches).toEqual([]);
  expect(user(`git status --short; ${SUBJECTS}`)).toBe('agent\nStart');
});

test("a read-only agent's checkout of another branch leaves the project as it is", async () => {
  const { session, user } = createFixture(FILES);
  user('git checkout -qb other; echo other > a; git commit -qam other; git checkout -q main');
  const { setAside, warnings } = await session('git checkout -q other', { readonly: ['*'] });
  expect(user('git status -sb; cat a')).toBe('## main\na');
  expect({ setAside, warnings }).toEqual({ setAside: [], warnings: [expect.stringContaining('HEAD was left')] });
});

test("the user's commits, checkouts and stashes reach the mirror", async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  user('git checkout -qb mine; echo user > b; git commit -qam user; echo wip > a; git stash -q');
  sandbox.sync();
  expect(sandbox.agent(`git status -sb; ${SUBJECTS}; git show stash:a; ${COMMIT}`)).toBe('## mine\nuser\nStart\nwip');
  await sandbox.finalize();
  expect(user(`git status -sb; ${SUBJECTS}`)).toBe('## mine\nagent\nuser\nStart');
});

test('what user and agent each stage is staged', async () => {
  const { open, user } = createFixture(FILES);
  const sandbox = await open();
  sandbox.agent('echo agent > a; git add a');
  user('echo user > b; git add b');
  await sandbox.finalize();
  expect(user('git status --short')).toBe('M  a\nM  b');
});

const CONFLICTING =
  'git checkout -qb other; echo other > a; git commit -qam other; git checkout -q main; echo main > a; git commit -qam main';

test('a branch that the user is rebasing does not move under the rebase', async () => {
  const { open, user } = createFixture(FILES);
  user(CONFLICTING);
  const sandbox = await open();
  sandbox.agent('echo work > c; git add c; git commit -qm agent');
  user('git rebase other 2>&1 || true');
  const { branches } = await sandbox.finalize();
  expect(user(`git rebase --abort; git show ${branches[0].name}:c`)).toBe('work');
});

test.each(['rm -qf', 'submodule -q deinit -f'])('commits in a submodule outlive `git %s`', async (command) => {
  const { session, user } = createFixture(FILES);
  user('git clone -q . ../library; git submodule -q add ../library sub; git commit -qm sub');
  const { branches } = await session(`cd sub; git checkout -qb fix; ${COMMIT}; cd ..; git ${command} sub`);
  expect(user(`git --git-dir=.git/modules/sub show ${branches[0].name}:a`)).toBe('agent');
});

test('a rebase that the user left in progress can be finished by the agent', async () => {
  const { session, user } = createFixture(FILES);
  user(`${CONFLICTING}; git rebase other 2>&1 || true`);
  await session('echo both > a; git add a; git rebase --continue');
  expect(user(`git status -sb; ${SUBJECTS}; ls .git | grep rebase- || cat a`)).toBe(
    '## main\nmain\nother\nStart\nboth',
  );
});

test('files wait while the agent is in a merge, and one that it leaves unfinished can be finished by the user', async () => {
  const { open, user, read } = createFixture(FILES);
  user(CONFLICTING);
  const sandbox = await open();
  sandbox.agent('git merge other || true');
  sandbox.sync();
  expect(read('a')).toBe('main\n');
  await sandbox.finalize();
  expect(user('git status --short; echo both > a; git commit -qam merged; git log -1 --format=%p | wc -w')).toBe(
    'UU a\n2',
  );
});

test("each side can abort the other's merge at once", async () => {
  const { session, user } = createFixture(FILES);
  user(
    `${CONFLICTING}; git checkout -q other; echo c > c; git add c; git commit -qm c; git checkout -q main; git merge other || true`,
  );
  await session('git merge --abort; git merge other || true');
  expect(user('git merge --abort; git status --short')).toBe('');
});
