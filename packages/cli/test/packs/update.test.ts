import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { createManifest, createPackFixture, LOCK_PATH, listFiles, REVIEWER, renderSkill } from './fixtures.js';

async function createInstalledFixture(files = {}, ...flags) {
  const fixture = createPackFixture(files);
  expect((await fixture.cli(['install', '../pack', ...flags])).stderr).toBe('');
  return {
    ...fixture,
    release: (changed) => writeFiles(fixture.pack, { 'package.json': createManifest('2.0.0'), ...changed }),
  };
}

test('merges in a fresh clone with CRLF files when the previous pack version is unavailable', async () => {
  const { project, personas, pack, release } = await createInstalledFixture();
  const edited = { ...REVIEWER, systemPrompt: 'Review the SQL. Lead with blockers. Be brief.' };
  edited.permissions = { deny: ['Bash(git push *)', 'Bash(psql *)'] };
  writeFiles(personas, { 'reviewer.json': `// Ours\n${JSON.stringify(edited, null, 2)}\n` });
  git(project, 'add', '--all');
  git(project, 'commit', '--message=Install');
  release({
    'personas/reviewer.json': {
      ...REVIEWER,
      systemPrompt: 'Review the diff. Lead with blockers. Cite lines.',
      permissions: { deny: ['Bash(git push *)', 'WebFetch'] },
    },
  });

  const clone = join(pack, '../clone');
  git(project, 'clone', '--config=core.autocrlf=true', '.', clone);
  const teammate = machine();
  expect((await teammate.cli(['update'], { cwd: clone })).stdout).toMatch(
    /1\.0\.0 → 2\.0\.0\n {2}merged +reviewer\.json/,
  );
  const text = readText(clone, PERSONAS, 'reviewer.json');
  expect(text).toMatch(/^\/\/ Ours\r\n/);
  expect(JSON.parse(text.slice(8))).toMatchObject({
    systemPrompt: 'Review the SQL. Lead with blockers. Cite lines.',
    permissions: { deny: ['Bash(git push *)', 'Bash(psql *)', 'WebFetch'] },
  });
  expect(listFiles(join(clone, '.agentworkforce/workforce/originals'))).toHaveLength(1);
});

test('a conflict keeps the local value, merges the other fields and saves the pack version as .new', async () => {
  const { cli, personas, persona, release } = await createInstalledFixture();
  writeFiles(personas, { 'reviewer.json': { ...REVIEWER, model: 'opus' } });
  const theirs = { ...REVIEWER, model: 'haiku', description: 'New.' };
  release({ 'personas/reviewer.json': theirs });
  const { exitCode, stdout } = await cli(['update']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('kept the local version of model')]);
  expect([persona('reviewer.json'), persona('reviewer.json.new')]).toEqual([{ ...theirs, model: 'opus' }, theirs]);
  expect([(await cli(['validate'])).exitCode, (await cli(['update'])).exitCode]).toEqual([0, 0]);
  expect(await cli(['update', '--check'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/has 1 unresolved conflict.*reviewer\.json\.new/s),
  });
  rmSync(join(personas, 'reviewer.json.new'));
  expect((await cli(['update', '--check'])).exitCode).toBe(0);
});

test('adds, replaces, merges and removes files, and keeps a removed file that is edited or extended', async () => {
  const { cli, personas, pack, listInstalled, release } = await createInstalledFixture({
    'personas/a.json': { id: 'a', skills: ['./s'] },
    'personas/s/SKILL.md': renderSkill('s', 'one\ntwo\nthree'),
    ...Object.fromEntries(['gone', 'edited', 'parent'].map((id) => [`personas/${id}.json`, { id }])),
  });
  writeFiles(personas, {
    '__assets/a/s/SKILL.md': renderSkill('s', 'ONE\ntwo\nthree'),
    'edited.json': { id: 'edited', description: 'Mine' },
    'mine.json': { id: 'mine', extends: 'parent' },
  });
  for (const id of ['gone', 'edited', 'parent']) rmSync(join(pack, `personas/${id}.json`));
  release({
    'personas/s/SKILL.md': renderSkill('s', 'one\ntwo\nTHREE'),
    'personas/new.json': { id: 'new' },
    'personas/mine.json': { id: 'mine' },
    'personas/reviewer.json': { id: 'reviewer' },
  });
  const [{ files }] = JSON.parse((await cli(['update', '--json'])).stdout).packs;
  expect(Object.fromEntries(files.map(({ file, outcome }) => [file, outcome]))).toEqual({
    '__assets/a/s/SKILL.md': 'merged',
    'new.json': 'added',
    'mine.json': 'skipped',
    'reviewer.json': 'updated',
    'gone.json': 'removed',
    'edited.json': 'kept',
    'parent.json': 'kept',
  });
  expect(readText(personas, '__assets/a/s/SKILL.md')).toContain('ONE\ntwo\nTHREE');
  expect(listInstalled()).not.toContain('gone.json');
});

test('preserves edits when the pack renames a file, and adds no personas to a partial install', async () => {
  const { cli, pack, personas, persona, listInstalled, release } = await createInstalledFixture(
    {},
    '--persona',
    'reviewer',
  );
  writeFiles(personas, { 'reviewer.json': { ...REVIEWER, model: 'opus' } });
  rmSync(join(pack, 'personas/reviewer.json'));
  release({ 'personas/review.json': { ...REVIEWER, tags: ['new'] }, 'personas/other.json': { id: 'other' } });
  await cli(['update']);
  expect([listInstalled(), persona('reviewer.json')]).toEqual([
    ['reviewer.json'],
    { ...REVIEWER, model: 'opus', tags: ['new'] },
  ]);
});

test('an update whose merge would not load changes nothing', async () => {
  const createPersonaWithInput = (input) => ({ id: 'reviewer', inputs: { X: { description: 'x', ...input } } });
  const { cli, project, personas, release } = await createInstalledFixture({
    'personas/reviewer.json': createPersonaWithInput({}),
  });
  writeFiles(personas, { 'reviewer.json': createPersonaWithInput({ optional: true }) });
  git(project, 'add', '--all');
  git(project, 'commit', '--message=Install');
  release({ 'personas/reviewer.json': createPersonaWithInput({ default: 'y' }) });
  const { exitCode, stderr } = await cli(['update']);
  expect([exitCode, git(project, 'status', '--porcelain')]).toEqual([1, '']);
  expect(stderr).toMatch(
    /was not updated[\s\S]*cannot be optional\n {2}\.agentworkforce\/workforce\/personas\/reviewer\.json/,
  );
});

test('--check shows what is outdated and changes nothing', async () => {
  const { cli, project, persona, release } = await createInstalledFixture();
  expect(await cli(['update', '--check'])).toMatchObject({
    exitCode: 0,
    stdout: '@acme/personas is up to date: 1.0.0',
  });
  const lock = readText(project, LOCK_PATH);
  release({ 'personas/reviewer.json': { id: 'reviewer' } });
  expect(await cli(['update', '--check'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('1.0.0 → 2.0.0'),
  });
  expect([readText(project, LOCK_PATH), persona('reviewer.json')]).toEqual([lock, REVIEWER]);
});

test('uninstall keeps an edited persona and its dependencies unless --force is set', async () => {
  const { cli, project, personas, persona, listInstalled } = await createInstalledFixture({
    'personas/child.json': { id: 'child', extends: 'reviewer', claudeMd: 'child.md' },
    'personas/child.md': 'Notes',
    'personas/plain.json': { id: 'plain' },
  });
  writeFiles(personas, { 'child.json': { ...persona('child.json'), description: 'Mine' } });
  expect((await cli(['uninstall', '@acme/personas'])).stdout).toContain('kept reviewer.json: required by child');
  await cli(['update']);
  expect(listInstalled()).toEqual(['__assets/child/child.md', 'child.json', 'reviewer.json']);
  await cli(['uninstall', '../pack', '--force']);
  expect([listFiles(join(project, '.agentworkforce')), existsSync(join(personas, '__assets'))]).toEqual([[], false]);
});

test('uninstall removes an unedited conflict copy, and an edited one only with --force', async () => {
  const { cli, personas, listInstalled, release } = await createInstalledFixture();
  writeFiles(personas, { 'reviewer.json': { ...REVIEWER, model: 'opus' } });
  for (const model of ['haiku', 'sonnet']) {
    release({ 'personas/reviewer.json': { ...REVIEWER, model } });
    await cli(['update']);
  }
  writeFiles(personas, { 'reviewer.json.new': 'Half merged' });
  await cli(['uninstall', '@acme/personas']);
  expect(listInstalled()).toEqual(['reviewer.json', 'reviewer.json.new']);
  await cli(['uninstall', '@acme/personas', '--force']);
  expect(listInstalled()).toEqual([]);
});

test('update suggests --user in a project without packs', async () => {
  const { cli } = await createInstalledFixture({}, '--user');
  expect((await cli(['update'])).stdout).toContain('pass --user');
});

test('installing one persona from a newer version warns about outdated files, which update then upgrades', async () => {
  const { cli, persona, release } = await createInstalledFixture();
  release({ 'personas/reviewer.json': { ...REVIEWER, model: 'opus' }, 'personas/a.json': { id: 'a' } });
  expect((await cli(['install', '../pack', 'a'])).stderr).toContain('still at 1.0.0: reviewer.json');
  await cli(['update']);
  expect(persona('reviewer.json').model).toBe('opus');
});

test.each([[['update', '--check']], [['update']], [['install', '../pack', '--overwrite']]])(
  '%j shows each loosening',
  async (args) => {
    const { cli, personas, release } = await createInstalledFixture();
    writeFiles(personas, { 'reviewer.json': { ...REVIEWER, description: 'Edited.' } });
    release({ 'personas/reviewer.json': { ...REVIEWER, permissions: { allow: ['Bash(curl *)'] } } });
    expect(`${(await cli(args)).stdout}`.match(/loosens.*/g)).toEqual([
      'loosens  reviewer permissions.deny: removes Bash(git push *)',
      'loosens  reviewer permissions.allow: allows Bash(curl *) without asking',
    ]);
  },
);

test('update reports loosenings from a parent or a removed overlay, and none for a stricter persona', async () => {
  const { cli, home, pack, personas, release } = await createInstalledFixture({
    'personas/strict.json': { id: 'strict' },
    'personas/mine.json': { id: 'mine', permissions: { deny: ['Edit'] } },
  });
  writeFiles(home, { [`${PERSONAS}/mine.json`]: { id: 'mine' } });
  writeFiles(personas, { 'child.json': { id: 'child', extends: 'reviewer' } });
  rmSync(join(pack, 'personas/mine.json'));
  release({
    'personas/reviewer.json': { id: 'reviewer' },
    'personas/strict.json': { id: 'strict', permissions: { deny: ['Bash'], mode: 'plan' } },
  });
  expect(JSON.parse((await cli(['update', '--json'])).stdout).packs[0].loosenings).toEqual([
    { persona: 'child', field: 'permissions.deny', effect: 'removes Bash(git push *)' },
    { persona: 'mine', field: 'permissions.deny', effect: 'removes Edit' },
    { persona: 'reviewer', field: 'permissions.deny', effect: 'removes Bash(git push *)' },
  ]);
});
