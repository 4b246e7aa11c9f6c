import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { hostRepository, standIn } from '@agentworkforce/testkit/stand-ins';
import { expect, test } from 'vitest';
import { createManifest, createPackFixture, LOCK_PATH, listFiles, REVIEWER, renderSkill } from './fixtures.js';

const INHERITANCE_FILES = {
  'personas/base.json': { id: 'base', intent: 'groundwork', claudeMd: 'notes/base.md' },
  'personas/notes/base.md': 'Base notes\n',
  'personas/team/child.yaml': '# Ours\nid: child\nextends: groundwork\nskills:\n  - source: ../../skills/lint\n',
  'skills/lint/SKILL.md': renderSkill('lint'),
  'skills/lint/run.sh': 'echo lint\n',
};

test('installs a persona with its parents, sidecars and skill directories, and launches it', async () => {
  const { cli, pack, personas, listInstalled, lock, fakeHarness, root } = createPackFixture(INHERITANCE_FILES);
  chmodSync(join(pack, 'skills/lint/run.sh'), 0o755);
  expect((await cli(['install', '../pack', '--persona', 'child'])).exitCode).toBe(0);
  expect(listInstalled()).toEqual([
    '__assets/base/notes/base.md',
    '__assets/child/_/_/skills/lint/SKILL.md',
    '__assets/child/_/_/skills/lint/run.sh',
    'base.json',
    'child.yaml',
  ]);
  expect(readText(personas, 'child.yaml')).toContain('# Ours');
  expect(statSync(join(personas, listInstalled()[2])).mode & 0o100).toBe(0o100);
  expect(lock().packs['@acme/personas']).toMatchObject({ source: '../pack', version: '1.0.0', personas: ['child'] });

  fakeHarness(
    `find "$HOME/.agentworkforce" -path '*/lint/run.sh' -not -path '*/__assets/*' -exec cat {} + > ${root}/seen`,
  );
  expect((await cli(['agent', 'child', '--trust'])).exitCode).toBe(0);
  expect(readText(root, 'seen')).toBe('echo lint\n');
});

test('installs at the project root from a subdirectory, so a sibling persona can extend it', async () => {
  const { cli, project, pack, listInstalled } = createPackFixture(
    {},
    { project: { 'src/a.txt': '', [`${PERSONAS}/mine.json`]: { id: 'mine', extends: 'reviewer' } } },
  );
  await cli(['install', pack], { cwd: join(project, 'src') });
  expect([listInstalled(), existsSync(join(project, 'src/.agentworkforce'))]).toEqual([
    ['mine.json', 'reviewer.json'],
    false,
  ]);
  expect((await cli(['show', 'mine'])).stdout).toContain('Lead with blockers');
});

test('--user installs in the user layer, and a project persona with the same id extends it', async () => {
  const { cli, home, pack, project } = createPackFixture({
    'personas/reviewer.json': { ...REVIEWER, env: { FROM: 'user' } },
  });
  await cli(['install', '../pack', '--user']);
  expect(JSON.parse(readText(home, LOCK_PATH)).packs['@acme/personas'].source).toBe(pack);
  expect(git(project, 'status', '--porcelain')).toBe('');

  writeFiles(pack, { 'personas/reviewer.json': REVIEWER });
  expect((await cli(['install', '../pack'])).exitCode).toBe(0);
  expect(JSON.parse((await cli(['show', 'reviewer', '--json'])).stdout).spec.env).toEqual({ FROM: 'user' });
});

test('skips conflicting personas, installs the rest and exits 1; --overwrite replaces them', async () => {
  const projectFiles = { [`${PERSONAS}/other-name.json`]: { id: 'reviewer' } };
  const { cli, listInstalled } = createPackFixture({ 'personas/b.json': { id: 'b' } }, { project: projectFiles });
  const { exitCode, stdout } = await cli(['install', '../pack', '--json']);
  expect([exitCode, JSON.parse(stdout).conflicts]).toEqual([1, [{ id: 'reviewer', file: 'other-name.json' }]]);
  expect(listInstalled()).toEqual(['b.json', 'other-name.json']);
  expect((await cli(['install', '../pack', '--overwrite'])).exitCode).toBe(0);
  expect(listInstalled()).toEqual(['b.json', 'reviewer.json']);
});

const createSymlinkSetup = (path, target) => (pack) => symlinkSync(join(pack, target), join(pack, path));
const SKILL_FILES = { 'personas/a.json': { id: 'a', skills: ['./s'] }, 'personas/s/SKILL.md': renderSkill('s') };

test.each([
  ['a misspelt field', { 'personas/a.json': { id: 'a', permisions: {} } }, /Did you mean "permissions"/],
  ['a dot in an id', { 'personas/a.json': { id: 'a.b' } }, /letters, digits/],
  ['an unknown skill source', { 'personas/a.json': { id: 'a', skills: ['ftp://x'] } }, /unknown skill source/],
  ['a missing parent', { 'personas/a.json': { id: 'a', extends: 'gone' } }, /"gone", which was not found/],
  ['a duplicate id', { 'personas/a.json': REVIEWER }, /same id/],
  ['a duplicate file name', { 'personas/x/reviewer.json': { id: 'x' } }, /same file name/],
  [
    'a personas directory outside the pack',
    { 'package.json': { agentworkforce: { personas: '../outside' } } },
    /outside the pack/,
  ],
  ['a skill outside the pack', { 'personas/a.json': { id: 'a', skills: ['../../outside'] } }, /outside the pack/],
  [
    'a symlink escaping a skill',
    SKILL_FILES,
    /s\/key is a symlink that points outside/,
    createSymlinkSetup('personas/s/key', '../outside/SKILL.md'),
  ],
  [
    'a persona symlink escaping the pack',
    {},
    /symlink that points outside/,
    createSymlinkSetup('personas/z.json', '../outside/z.json'),
  ],
])('a pack with %s is rejected, and nothing is written', async (_, files, message, arrange = () => {}) => {
  const { cli, root, pack, project } = createPackFixture(files);
  writeFiles(root, { 'outside/SKILL.md': 'private', 'outside/z.json': { id: 'z' } });
  arrange(pack);
  const { exitCode, stderr } = await cli(['install', '../pack']);
  expect([exitCode, existsSync(join(project, '.agentworkforce'))]).toEqual([1, false]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('installs a tarball, and rejects one with a path traversal entry', async () => {
  const { cli, root, listInstalled } = createPackFixture();
  execFileSync('tar', ['-czf', 'good.tgz', 'pack'], { cwd: root });
  execFileSync('tar', ['-czPf', 'bad.tgz', '--transform=s,pack/package.json,../../escaped,', 'pack'], { cwd: root });
  expect((await cli(['install', '../bad.tgz'])).stderr).toMatch(/cannot unpack bad.tgz.*escaped/);
  expect([listFiles(join(root, 'tmp')), listInstalled()]).toEqual([[], []]);
  await cli(['install', '../good.tgz']);
  expect(listInstalled()).toEqual(['reviewer.json']);
});

test('installs owner/repo at a tag and locks its commit', async () => {
  const fixture = createPackFixture();
  const hosted = hostRepository(fixture, 'https://github.com/acme/personas', { 'personas/reviewer.json': REVIEWER });
  git(hosted.dir, 'tag', '--annotate', '--message=One', 'v1');
  const commit = git(hosted.dir, 'rev-parse', 'HEAD');
  hosted.commit({ 'personas/later.json': { id: 'later' } });
  await fixture.cli(['install', 'acme/personas#v1']);
  expect([fixture.listInstalled(), fixture.lock().packs.personas.commit]).toEqual([['reviewer.json'], commit]);
});

test('concurrent installs are all recorded, and the lockfile does not depend on their order', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const [concurrent, sequential] = [createPackFixture(), createPackFixture()];
  for (const { root } of [concurrent, sequential]) {
    for (const id of names) writeFiles(root, { [`${id}/personas/${id}.json`]: { id } });
  }
  await Promise.all(names.map((name) => concurrent.cli(['install', `../${name}`])));
  for (const name of names.toReversed()) await sequential.cli(['install', `../${name}`]);
  expect(Object.keys(concurrent.lock().packs)).toEqual(names);
  expect(readText(concurrent.project, LOCK_PATH)).toBe(readText(sequential.project, LOCK_PATH));
});

test('a lockfile cannot reference paths outside the personas directory or inject npm or git options', async () => {
  const fixture = createPackFixture();
  const { cli, root, project, personas } = fixture;
  const calls = [standIn(fixture, 'npm', 'exit 1'), standIn(fixture, 'git', 'exit 1')];
  const writeLock = (source, file) =>
    writeFiles(project, { [LOCK_PATH]: { version: 1, packs: { p: { source, files: { [file]: '0'.repeat(64) } } } } });
  writeFiles(root, { 'outside/protected': 'kept' });
  mkdirSync(personas, { recursive: true });
  symlinkSync(join(root, 'outside'), join(personas, '__assets'));
  for (const file of ['__assets/../../../../../outside/protected', '__assets/protected']) {
    writeLock('../pack', file);
    expect((await cli(['uninstall', 'p', '--force'])).exitCode).toBe(1);
  }
  expect(readText(root, 'outside/protected')).toBe('kept');
  for (const source of ['--registry=x', 'a/b#--upload-pack=x']) {
    writeLock(source, 'a.json');
    expect((await cli(['update'])).stderr).toContain('unknown pack source');
  }
  expect(calls.flatMap((call) => call())).toEqual([]);
});

test('a corrupt or newer-format lockfile is reported and not overwritten', async () => {
  const { cli, project } = createPackFixture({ 'package.json': createManifest('1.0.0') });
  for (const text of ['{\n<<<<<<< HEAD\n', '{ "version": 2 }']) {
    writeFiles(project, { [LOCK_PATH]: text });
    expect((await cli(['install', '../pack'])).stderr).toMatch(/lock\.json:\d+:\d+/);
    expect(readText(project, LOCK_PATH)).toBe(text);
  }
});

test('the built-in pack installs with no npm or git, and needs no consent until it is loosened', async () => {
  const fixture = createPackFixture();
  const { cli, personas, persona } = fixture;
  const calls = [standIn(fixture, 'npm', 'exit 1'), standIn(fixture, 'git', 'exit 1')];
  expect((await cli(['install', 'core'])).exitCode).toBe(0);
  expect(calls.flatMap((call) => call())).toEqual([]);
  rmSync(join(fixture.bin, 'git'));
  fixture.fakeHarness();
  expect((await cli(['agent', 'frontend-implementer'])).exitCode).toBe(0);
  const loosened = { ...persona('frontend-implementer.json'), permissions: { allow: ['Bash'] } };
  writeFiles(personas, { 'frontend-implementer.json': loosened });
  expect((await cli(['agent', 'frontend-implementer'])).stderr).toContain('needs your consent');
});

test('installs a YAML persona whose tiers share a sidecar through an anchor', async () => {
  const yaml = 'id: a\ntiers:\n  best: &shared\n    claudeMd: a.md\n  minimum: *shared\n';
  const { cli } = createPackFixture({ 'personas/a.yaml': yaml, 'personas/a.md': 'Notes' });
  await cli(['install', '../pack']);
  expect((await cli(['validate'])).stdout).toBe('2 files checked: all valid');
});

test.each([
  ['./packs/acme/personas', 'the parent directory'],
  ['./packs/acme/personas/reviewer.json', 'is a single file, not a pack'],
  ['packs/acme', 'write ./packs/acme'],
])('install %s suggests the correct pack path', async (source, hint) => {
  const fixture = createPackFixture({}, { project: { 'packs/acme/personas/reviewer.json': REVIEWER } });
  hostRepository(fixture, 'https://github.com/packs/acme', { 'README.md': 'Another project' });
  expect(await fixture.cli(['install', source])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(hint) });
});

test('installs the core pack with a warning when consent cannot be recorded', async () => {
  const { cli } = machine({ home: { '.agentworkforce/workforce/trust': 'A file in the way' } });
  expect(await cli(['install', 'core'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('code-reviewer'),
    stderr: expect.stringContaining('your consent is not recorded'),
  });
});
