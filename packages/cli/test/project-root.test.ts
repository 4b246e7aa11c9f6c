import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, machine, PERSONAS, repo, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { asOrdinaryUser } from '@agentworkforce/testkit/ordinary-user';
import { findLocations } from '@agentworkforce/workload-router';
import { describe, expect, test } from 'vitest';

const OTHER_UID = 5353;
const PERSONA_FILES = { [`${PERSONAS}/planted.json`]: { id: 'planted' } };

function createDirectory(...segments) {
  mkdirSync(join(...segments), { recursive: true });
  return join(...segments);
}

function findCheckoutRoot(cwd, env = {}) {
  return findLocations(cwd, { HOME: scratchDir(), PATH: process.env.PATH, ...env }).checkoutRoot;
}

function changeOwner(path) {
  execFileSync('chown', ['-hR', String(OTHER_UID), path]);
}

describe('the checkout root equals `git rev-parse --show-toplevel`', () => {
  const createStores = (gitDirectory) => ['objects', 'refs'].map((name) => createDirectory(gitDirectory, name));
  test.each([
    ['an empty .git directory', (inner) => createDirectory(inner, '.git')],
    ['a .git directory with only a HEAD', (inner) => writeFiles(inner, { '.git/HEAD': 'ref: refs/heads/main\n' })],
    ['a .git directory without a HEAD', (inner) => createStores(join(inner, '.git'))],
    ['a corrupt HEAD', (inner) => writeFiles(repo({}, inner), { '.git/HEAD': 'corrupt\n' })],
    ['a .git symlink to nothing', (inner) => symlinkSync('missing', join(inner, '.git'))],
    ['a .git symlink to a repository', (inner) => symlinkSync(join(repo({}), '.git'), join(inner, '.git'))],
    ['a nested repository without commits', (inner) => git(inner, 'init', '--quiet')],
    ['a detached HEAD', (inner) => git(repo({}, inner), 'checkout', '--quiet', '--detach')],
    ['a separate git directory', (inner) => git(inner, 'init', '--quiet', `--separate-git-dir=${scratchDir()}/git`)],
    ['a linked worktree', (inner) => git(repo({}), 'worktree', 'add', '--quiet', inner)],
    [
      'a symlink as HEAD',
      (inner) => {
        createStores(join(inner, '.git'));
        symlinkSync('refs/heads/main', join(inner, '.git/HEAD'));
      },
    ],
  ])('below %s', (_, prepare) => {
    const inner = createDirectory(repo({}), 'inner');
    prepare(inner);
    const cwd = createDirectory(inner, 'src');
    expect(findCheckoutRoot(cwd)).toBe(git(cwd, 'rev-parse', '--show-toplevel'));
  });
});

test('a malformed .git file ends the search, as it does for git', () => {
  const outer = repo({});
  writeFiles(outer, { 'inner/.git': '' });
  const cwd = createDirectory(outer, 'inner/src');
  expect(() => git(cwd, 'rev-parse', '--show-toplevel')).toThrow('invalid gitfile');
  expect(findCheckoutRoot(cwd)).toBe(cwd);
});

test('a worktree whose main checkout was moved keeps its root', () => {
  const main = repo({});
  const worktree = join(scratchDir(), 'worktree');
  git(main, 'worktree', 'add', '--quiet', worktree);
  renameSync(main, `${main}-moved`);
  expect(findCheckoutRoot(createDirectory(worktree, 'src'))).toBe(worktree);
});

test('GIT_CEILING_DIRECTORIES ends the search', () => {
  const outer = repo(PERSONA_FILES);
  const cwd = createDirectory(outer, 'src');
  expect(findCheckoutRoot(cwd, { GIT_CEILING_DIRECTORIES: `/missing:${outer}/` })).toBe(cwd);
});

test('the search does not go above a shared temporary directory', () => {
  const cwd = createDirectory(repo(PERSONA_FILES), 'tmp/scratch');
  chmodSync(join(cwd, '..'), 0o1777);
  expect(findCheckoutRoot(cwd)).toBe(cwd);
});

test('create writes to the working directory below an empty .git', async () => {
  const { root, cli } = machine();
  createDirectory(root, '.git');
  const cwd = createDirectory(root, 'plain');
  await cli(['create', 'mine'], { cwd });
  expect([cwd, root].map((directory) => existsSync(join(directory, PERSONAS, 'mine.json')))).toEqual([true, false]);
});

// Only root can create files that belong to another user.
describe.runIf(process.getuid?.() === 0).each([
  ['root', (user) => user],
  ['an ordinary user', asOrdinaryUser],
])('as %s', (_, switchUser) => {
  const user = switchUser(machine());
  const listPersonas = (cwd, env = {}) => user.cli(['list', '--json'], { cwd, env });

  test.each(['.git', '.agentworkforce'])("another user's %s in an ancestor is ignored", async (marker) => {
    const ancestor = repo(PERSONA_FILES, join(user.root, `ancestor${marker}`));
    if (marker === '.agentworkforce') renameSync(join(ancestor, '.git'), join(ancestor, 'git'));
    changeOwner(ancestor);
    const cwd = createDirectory(ancestor, 'mine');
    expect((await user.cli(['create', 'mine'], { cwd })).exitCode).toBe(0);
    expect(existsSync(join(cwd, PERSONAS, 'mine.json'))).toBe(true);
    expect((await listPersonas(cwd)).stdout).not.toContain('planted');
  });

  test.each(['.', '.git', '.agentworkforce'])("another user's %s in the project needs safe.directory", async (path) => {
    const project = repo({ ...PERSONA_FILES, 'src/a': '' }, join(user.root, `owned${path}`));
    changeOwner(join(project, path));
    const cwd = path === '.git' ? project : join(project, 'src');
    expect(await listPersonas(cwd)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(`owned by another user (uid ${OTHER_UID})`),
    });
    writeFiles(user.home, { '.gitconfig': `[safe]\n\tdirectory = ${project}\n` });
    expect((await listPersonas(cwd)).stdout).toContain('planted');
  });
});

test('the ordinary case starts no git process', async () => {
  const { bin, home, cli } = machine({ project: PERSONA_FILES });
  writeFiles(bin, { git: '#!/bin/sh\ntouch "$HOME/git-ran"\n' });
  chmodSync(join(bin, 'git'), 0o755);
  expect((await cli(['list'])).stdout).toContain('planted');
  expect(existsSync(join(home, 'git-ran'))).toBe(false);
});
