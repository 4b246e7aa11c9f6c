import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { git, machine, PERSONAS, readText, repo, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import { describe, expect, test } from 'vitest';
import { readMemories, soulPersona, storeMemory } from '../src/index.js';

const FILES = { [`${PERSONAS}/sage.json`]: { id: 'sage', memory: {} } };
const TEA = { content: 'likes tea' };

function createUser(layer) {
  const user = machine({ [layer]: FILES });
  const projectFiles = layer === 'project' ? FILES : {};
  function loadSage(cwd) {
    const catalog = loadCatalog({ cwd, env: user.env });
    return soulPersona(resolveSelector(catalog, 'sage'), catalog.locations);
  }
  return {
    ...user,
    other: join(user.root, 'other'),
    loadSage,
    hasMemory: (cwd) => readMemories(loadSage(cwd)).some(({ content }) => content === TEA.content),
    createUnrelated: (path) => repo({ ...projectFiles, 'unrelated.txt': '' }, path),
  };
}

describe.each(['home', 'project'])('a memory of a persona in the %s layer', (layer) => {
  async function createMemory(remoteUrl?) {
    const user = createUser(layer);
    if (remoteUrl) git(user.project, 'remote', 'add', 'origin', remoteUrl);
    await storeMemory(user.loadSage(user.project), TEA);
    return user;
  }

  test('is read in a subdirectory', async () => {
    const { project, hasMemory } = await createMemory();
    mkdirSync(join(project, 'src'));
    expect(hasMemory(join(project, 'src'))).toBe(true);
  });

  test('is read in a worktree, also after mv', async () => {
    const { project, other, hasMemory } = await createMemory();
    git(project, 'worktree', 'add', '--quiet', other);
    expect(hasMemory(other)).toBe(true);
    renameSync(other, `${other}-moved`);
    expect(hasMemory(`${other}-moved`)).toBe(true);
  });

  test('is shared by the worktrees of a bare repository', async () => {
    const { root, project, loadSage, hasMemory } = createUser(layer);
    git(root, 'clone', '--quiet', '--bare', project, 'bare.git');
    for (const name of ['first', 'second']) git(join(root, 'bare.git'), 'worktree', 'add', '--quiet', join(root, name));
    await storeMemory(loadSage(join(root, 'first')), TEA);
    expect([hasMemory(join(root, 'second')), hasMemory(project)]).toEqual([true, false]);
  });

  test('follows a rename, and is not read by an unrelated repository at the old path', async () => {
    const { project, other, hasMemory, createUnrelated } = await createMemory();
    renameSync(project, other);
    expect([hasMemory(other), hasMemory(createUnrelated(project))]).toEqual([true, false]);
  });

  test('is not read after .git is replaced in place', async () => {
    const { project, hasMemory, createUnrelated } = await createMemory();
    rmSync(join(project, '.git'), { recursive: true });
    expect(hasMemory(createUnrelated(project))).toBe(false);
  });

  test.each([
    ['https://token@git.example/acme/app', true],
    ['ssh://git@git.example/acme/app.git/', true],
    ['git@git.example:rival/app.git', false],
  ])('is read by a new clone of %s at the same path: %s', async (url, expected) => {
    const { root, project, other, hasMemory } = await createMemory('git@git.example:acme/app.git');
    renameSync(project, other);
    git(root, 'clone', '--quiet', other, project);
    git(project, 'remote', 'set-url', 'origin', url);
    expect(hasMemory(project)).toBe(expected);
  });

  test('is read in a copy restored to the same path, also after a write and a rename', async () => {
    const { project, other, loadSage, hasMemory } = await createMemory();
    cpSync(project, other, { recursive: true });
    expect(hasMemory(other)).toBe(false);
    rmSync(project, { recursive: true });
    renameSync(other, project);
    await storeMemory(loadSage(project), { content: 'has a cat' });
    renameSync(project, other);
    expect(hasMemory(other)).toBe(true);
  });

  test('stays with a plain directory through git init', async () => {
    const { project, loadSage, hasMemory } = createUser(layer);
    rmSync(join(project, '.git'), { recursive: true });
    await storeMemory(loadSage(project), TEA);
    expect(hasMemory(repo({}, project))).toBe(true);
  });

  test.each([
    ['a copied worktree pointer', (path, project) => writeFiles(path, { '.git': readText(`${project}-linked/.git`) })],
    ['a gitdir file', (path, project) => writeFiles(path, { '.git': `gitdir: ${project}/.git\n` })],
    ['a symlink', (path, project) => symlinkSync(join(project, '.git'), join(path, '.git'))],
    [
      'a commondir file',
      (path, project) => writeFiles(path, { '.git/HEAD': 'ref: refs/heads/main', '.git/commondir': `${project}/.git` }),
    ],
  ])('is not read by a directory that points to its repository with %s', async (_, createPointer) => {
    const { project, other, hasMemory, createUnrelated } = await createMemory();
    git(project, 'worktree', 'add', '--quiet', `${project}-linked`);
    rmSync(join(createUnrelated(other), '.git'), { recursive: true });
    createPointer(other, project);
    expect(hasMemory(other)).toBe(false);
  });
});

test('a project store from 0.1.0 is bound to the first repository that writes to it', async () => {
  const { project, loadSage, hasMemory, createUnrelated } = createUser('project');
  const directory = dirname(loadSage(project).folder);
  const releasedName = basename(directory).replace(/\w+$/, '0'.repeat(20));
  const entry = { id: 'mem_1', ...TEA, tags: [], importance: 0.5, timestamp: '2026-01-01T00:00:00Z' };
  writeFiles(join(directory, '..', releasedName), { 'sage/memories.jsonl': JSON.stringify(entry) });
  await storeMemory(loadSage(project), { content: 'has a cat' });
  expect(hasMemory(project)).toBe(true);
  rmSync(project, { recursive: true });
  expect(hasMemory(createUnrelated(project))).toBe(false);
});
