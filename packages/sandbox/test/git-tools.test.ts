import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { findToolDirectory } from '@agentworkforce/testkit/programs';
import { describe, expect, test } from 'vitest';
import { findSession, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

test.runIf(findToolDirectory('git-crypt'))(
  'an unlocked git-crypt repository works, with or without hidden files',
  async () => {
    const { session, user } = createFixture({
      '.gitattributes': 'secret filter=git-crypt diff=git-crypt\n',
      other: '',
    });
    user('git-crypt init; echo one > secret; git add secret; git commit -qm secret');
    for (const hidden of [[], ['other']]) {
      const result = await session('git status --short; echo more >> secret; git commit -qam more', { hidden });
      expect(result).toMatchObject({ output: '', commits: 1, setAside: [] });
    }
    expect(
      user(
        'git status --short; git cat-file --filters HEAD:secret; git cat-file blob HEAD:secret | head -c 9 | tail -c 8',
      ),
    ).toBe('one\nmore\nmore\nGITCRYPT');
  },
);

test("a tool's state under .git is synced and undone, except for programs", async () => {
  const { home, env, session, user } = createFixture({ a: '' });
  user('mkdir .git/stack; echo one > .git/stack/order');
  const { setAside, changedFiles } = await session('cd .git/stack; echo two >> order; echo true > run; chmod +x run');
  expect([user('cat .git/stack/*'), changedFiles]).toEqual(['one\ntwo', []]);
  expect(setAside).toMatchObject([{ path: '.git/stack/run' }]);
  undoSession(home, findSession(home), env);
  expect((await session('cat .git/stack/*')).output).toBe('one');
});

test("a tool's state is withheld while rules hide files", async () => {
  const { session, user } = createFixture({ secret: 'hush' });
  user('mkdir .git/backup; cp secret .git/backup');
  expect((await session('grep -rl hush .git || true', { hidden: ['secret'] })).output).toBe('');
});

test("the agent's remotes, excludes and hooks are saved and reported", async () => {
  const { session, user } = createFixture({ a: '' });
  const { setAside } = await session(
    'git remote add fork /fork.git; echo scratch >> .git/info/exclude; mkdir -p .git/hooks; echo true > .git/hooks/pre-push',
  );
  expect(setAside.map(({ path }) => path)).toEqual(['.git/config', '.git/info/exclude', '.git/hooks/pre-push']);
  expect(setAside[0].reason).toContain('remote.fork.url');
  expect([readText(setAside[0].keptAt), user('git remote')]).toEqual([expect.stringContaining('/fork.git'), '']);
});

describe('on a case-insensitive file system', () => {
  const isInsensitive = existsSync(join(createFixture({ a: '' }).project, 'A'));

  test.runIf(isInsensitive)('commits land on a branch whose directory exists in another case', async () => {
    const { open, session, user } = createFixture({ a: '' });
    user('git branch Feature/x');
    const sandbox = await open();
    for (const script of ['git switch -qc feature/y', 'true', 'true']) {
      sandbox.agent(`${script}; git commit -q --allow-empty -m agent`);
      sandbox.sync();
    }
    expect(await sandbox.finalize()).toMatchObject({ commits: 3, branches: [] });
    expect(await session('git commit -q --allow-empty -m next')).toMatchObject({ commits: 1, branches: [] });
    expect(user('git rev-list --count feature/y')).toBe('5');
  });
});

test.each([
  ['NFC', 'NFD'],
  ['NFD', 'NFC'],
])('a pattern in %s matches a name in %s', async (patternForm, nameForm) => {
  const { session } = createFixture({
    ['données/secret'.normalize(nameForm)]: 'hush',
    ['été'.normalize(nameForm)]: 'original',
  });
  const rules = { hidden: ['données/'.normalize(patternForm)], readonly: ['été'.normalize(patternForm)] };
  const { output, setAside } = await session(
    'ls | wc -l; git status --short; for f in *; do chmod +w $f; echo x > $f; done',
    rules,
  );
  expect([output, setAside]).toMatchObject(['1', [{ reason: 'read-only' }]]);
});

const currentGit = findToolDirectory('git', [process.env.TEST_CURRENT_GIT]);

describe.runIf(currentGit)('a reftable repository', () => {
  function createRepository() {
    const fixture = createFixture({ a: 'a\n' }, { git: false });
    fixture.env.PATH = `${currentGit}:${fixture.env.PATH}`;
    fixture.user('git config --global init.defaultRefFormat reftable; git init -q; git add a; git commit -qm Start');
    return fixture;
  }

  test('a repository that the agent creates reaches the project', async () => {
    const { session, user } = createRepository();
    const result = await session('git init -q; git init -q sub; cd sub; git commit -q --allow-empty -m inner');
    expect(result).toMatchObject({ unsettled: false, setAside: [] });
    expect(user('cd sub; git log --format=%s; git rev-parse --show-ref-format')).toBe('inner\nreftable');
  });

  test("commits on another worktree's branch go to a fallback branch", async () => {
    const { session, user } = createRepository();
    user('git worktree add -q ../side');
    const { branches } = await session('git switch -q side; echo agent > a; git commit -qam agent');
    expect(branches).toMatchObject([{ reason: 'side is checked out in another worktree' }]);
    expect(user('cd ../side; git status --short; git log --format=%s')).toBe('Start');
  });

  test('the reflog works in both directions', async () => {
    const { session, user } = createRepository();
    user('git switch -qc first; git switch -q main');
    const { output } = await session(
      'git switch -q -; git branch --show-current; git commit -q --allow-empty -m abandoned; git reset -q HEAD~; git switch -qc second',
    );
    expect(output).toBe('first');
    expect(user('git switch -q -; git branch --show-current')).toBe('first');
    expect(user('git log --reflog --format=%s')).toContain('abandoned');
  });

  test.each(['user', 'agent'])('a cherry-pick that the %s began can be continued by the other', async (who) => {
    const { session, user } = createRepository();
    user(
      'git switch -qc side; echo side > a; git commit -qam side; git switch -q main; echo main > a; git commit -qam main',
    );
    const begin = 'git cherry-pick side || true';
    const finish = 'echo both > a; git add a; git cherry-pick --continue';
    if (who === 'user') user(begin);
    await session(who === 'user' ? finish : begin);
    if (who === 'agent') user(finish);
    expect(user('git status --short; git log --format=%s; git rev-parse -q --verify CHERRY_PICK_HEAD || true')).toBe(
      'side\nmain\nStart',
    );
  });

  test("the agent's worktree and stash reach the project", async () => {
    const { session, user } = createRepository();
    user('echo mine > a; git stash -q');
    await session(
      'echo agent > a; git stash -q; git worktree add -q inner; cd inner; git commit -q --allow-empty -m inner',
    );
    expect(
      user('git stash list | wc -l; cd inner; git branch --show-current; git status --short; git log --format=%s'),
    ).toBe('2\ninner\ninner\nStart');
  });
});
