import { git, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { serveOnLoopback } from '@agentworkforce/testkit/loopback';
import { hostRepository, standIn } from '@agentworkforce/testkit/stand-ins';
import { expect, test } from 'vitest';
import { createManifest, createPackFixture, REVIEWER, renderSkill } from './fixtures.js';

const TOKEN = `ghp_${'a1'.repeat(18)}`;

test('a new pack passes its check, and a dry run lists what would be published', async () => {
  const { cli, project } = machine();
  await cli(['pack', 'init', 'mine', '--name', '@acme/mine']);
  expect(await cli(['publish', 'mine', '--dry-run'])).toMatchObject({
    exitCode: 0,
    stderr: '',
    stdout: expect.stringMatching(/@acme\/mine@0\.1\.0: 1 persona.*\nWould publish:[\s\S]*personas\/example\.json/),
  });
  writeFiles(project, { 'mine/package.json': { name: 'kept', version: '3.0.0', keywords: ['x'] } });
  await cli(['pack', 'init', 'mine']);
  expect(JSON.parse(readText(project, 'mine/package.json'))).toMatchObject({
    name: 'kept',
    version: '3.0.0',
    keywords: ['x', 'agentworkforce-personas'],
  });
});

test('publish rejects a secret in a persona field without printing it', async () => {
  const fixture = createPackFixture({
    'personas/a.json': {
      id: 'a',
      env: { API_KEY: 'hunter2-a', OTHER_TOKEN: '${OTHER_TOKEN}', MAX_TOKENS: '4096', SITE: 'https://a.example/?q=1' },
      inputs: { DB_PASSWORD: 'hunter2-b' },
      mcpServers: {
        local: { type: 'stdio', command: 'x', args: ['--api-key', 'hunter2-c', '--port', '80'] },
        remote: {
          type: 'http',
          url: 'https://a.example/?token=hunter2-d',
          headers: { Authorization: 'Bearer hunter2-e' },
        },
      },
    },
  });
  const calls = standIn(fixture, 'npm', 'exit 1');
  const { exitCode, stdout } = await fixture.cli(['publish', '../pack', '--json']);
  expect([exitCode, calls(), stdout.includes('hunter2')]).toEqual([1, [], false]);
  expect(JSON.parse(stdout).problems.map(({ message }) => message.split(' ')[0])).toEqual([
    'env.API_KEY',
    'inputs.DB_PASSWORD',
    'mcpServers.local.args[1]',
    'mcpServers.remote.url',
    'mcpServers.remote.headers.Authorization',
  ]);
});

test('pack check reports a secret in a published file and a required file that npm would exclude', async () => {
  const { cli } = createPackFixture({
    'package.json': createManifest('1.0.0', { files: ['personas'] }),
    'README.md': `Try it:\n${TOKEN}\n`,
    'personas/a.json': { id: 'a', skills: ['../skills/s'] },
    'skills/s/SKILL.md': renderSkill('s'),
  });
  const { exitCode, stderr } = await cli(['pack', 'check', '../pack']);
  expect([exitCode, stderr.includes(TOKEN)]).toEqual([1, false]);
  expect(stderr).toMatch(/would not publish.*\n.*skills\/s\/SKILL\.md[\s\S]*a GitHub token\n.*README\.md:2/);
});

test('search lists the local personas and npm packs that match every term', async () => {
  const createSearchResult = (name, description, keywords) => ({
    package: { name, version: '1.0.0', description, keywords, maintainers: [] },
  });
  const objects = [
    createSearchResult('sql-pack', 'Reviews Zebra SQL', ['agentworkforce-personas']),
    createSearchResult('css-pack', 'Reviews CSS', ['agentworkforce-personas']),
    createSearchResult('no-pack', 'Reviews Zebra SQL', []),
  ];
  const queries = [];
  const server = await serveOnLoopback(({ url }, _, response) => {
    queries.push(decodeURIComponent(url));
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ objects }));
  });
  const { cli } = machine({
    home: { '.npmrc': `registry=${server.url}\n` },
    project: {
      [`${PERSONAS}/a.json`]: { id: 'a', description: 'Reviews zebra sql' },
      [`${PERSONAS}/b.json`]: { id: 'b' },
    },
  });
  const { personas, packs } = JSON.parse((await cli(['search', 'zebra', 'review', '--json'])).stdout);
  expect([personas.map(({ id }) => id), packs.map(({ name }) => name)]).toEqual([['a'], ['sql-pack']]);
  expect(queries[0]).toContain('text=keywords:agentworkforce-personas');

  const notFoundServer = await serveOnLoopback((_, __, response) => response.writeHead(404).end());
  expect(await cli(['search', 'zebra'], { env: { npm_config_registry: notFoundServer.url } })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Reviews zebra sql'),
    stderr: expect.stringContaining('npm was not searched'),
  });
});

test('contribute prints a patch, then opens a pull request from a fork using the paths in the pack', async () => {
  const fixture = createPackFixture();
  const { cli, personas, persona } = fixture;
  const upstream = hostRepository(fixture, 'https://github.com/acme/personas', {
    'personas/reviewer.json': { ...REVIEWER, claudeMd: 'notes.md' },
    'personas/notes.md': 'Notes\n',
  });
  const fork = hostRepository(fixture, 'https://github.com/me/fork', {});
  git(fork.dir, 'fetch', upstream.dir, 'main:copy');
  const mockRepositoryResponse = (owner, name) =>
    `echo '${JSON.stringify({ clone_url: `https://github.com/${owner}/${name}.git`, default_branch: 'main', owner: { login: owner } })}'`;
  const calls = standIn(
    fixture,
    'gh',
    `case "$*" in *forks) ${mockRepositoryResponse('me', 'fork')} ;; api*) ${mockRepositoryResponse('acme', 'personas')} ;; *) echo https://example.invalid/pull/1 ;; esac`,
  );
  await cli(['install', 'acme/personas']);
  expect((await cli(['contribute', 'reviewer'])).stderr).toContain('nothing to contribute');
  writeFiles(personas, { '__assets/reviewer/notes.md': `Notes\n${TOKEN}\n` });
  expect((await cli(['contribute', 'reviewer'])).stderr).toContain('a GitHub token');

  writeFiles(personas, {
    '__assets/reviewer/notes.md': 'Notes\nMore\n',
    'reviewer.json': { ...persona('reviewer.json'), description: 'Better.' },
  });
  const { files, patch } = JSON.parse((await cli(['contribute', 'reviewer', '--dry-run', '--json'])).stdout);
  expect(files).toEqual(['personas/reviewer.json', 'personas/notes.md']);
  writeFiles(fixture.root, { 'edits.patch': patch });
  const author = `${fixture.root}/author`;
  git(fixture.root, 'clone', upstream.dir, author);
  git(author, 'apply', `${fixture.root}/edits.patch`);
  expect([JSON.parse(readText(author, files[0])), readText(author, files[1])]).toEqual([
    { ...REVIEWER, claudeMd: 'notes.md', description: 'Better.' },
    'Notes\nMore\n',
  ]);
  expect(calls()).toEqual([]);

  upstream.commit({ 'personas/reviewer.json': { ...REVIEWER, claudeMd: 'notes.md', tags: ['later'] } });
  git(fork.dir, 'fetch', upstream.dir, 'main:copy');
  expect((await cli(['contribute', 'reviewer'])).stdout).toBe('https://example.invalid/pull/1');
  const [, branch] = /^pr create --repo=acme\/personas --base=main --head=me:(\S+)/.exec(calls().at(-1));
  expect(JSON.parse(git(fork.dir, 'show', `${branch}:personas/reviewer.json`))).toEqual({
    ...REVIEWER,
    description: 'Better.',
    claudeMd: 'notes.md',
    tags: ['later'],
  });
  expect(git(fork.dir, 'show', `${branch}:personas/notes.md`)).toBe('Notes\nMore');
});

test('pack init reports an existing pack and does not modify it', async () => {
  const { cli } = machine();
  expect((await cli(['pack', 'init', 'mine'])).stdout).toContain('Initialized the pack mine');
  expect((await cli(['pack', 'init', 'mine'])).stdout).toBe('mine is already a pack; nothing changed');
});
