import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, loadedCode, machine, PERSONAS, readText, repo, writeFiles } from '@agentworkforce/testkit';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { clawhubScript, hostRepository, prpmScript, standIn } from '@agentworkforce/testkit/stand-ins';
import { expect, test, vi } from 'vitest';
import { createProjectReaders, LOCK_PATH, listFiles, renderSkill } from './fixtures.js';

const SKILLS_REPOSITORY = 'https://github.com/acme/skills';
const CACHE = '.agentworkforce/workforce/cache/skills';
const REPOSITORY_FILES = {
  'skills/lint/SKILL.md': renderSkill('lint', 'Lint, first edition.'),
  'skills/lint/rules/a.txt': 'rule a\n',
  'skills/directory-name/SKILL.md': renderSkill('format'),
};

/** Creates a project whose persona `a` declares `skills`, and a fake harness that copies the staged skills. */
function createSkillsFixture(skills, project = {}) {
  const fixture = machine({ project: { [`${PERSONAS}/a.json`]: { id: 'a', skills }, ...project } });
  const stagedDirectory = join(fixture.root, 'seen');
  const fake = fixture.fakeHarness(
    `while [ $# -gt 0 ]; do [ "$1" != --plugin-dir ] || { rm -rf ${stagedDirectory}; cp -RL "$2/skills" ${stagedDirectory}; }; shift; done`,
  );
  const launch = (...flags) => fixture.cli(['agent', 'a', '--trust', ...flags]);
  const cache = join(fixture.home, CACHE);
  return {
    ...fixture,
    ...createProjectReaders(fixture),
    hosted: hostRepository(fixture, SKILLS_REPOSITORY, REPOSITORY_FILES),
    fake,
    stagedDirectory,
    launch,
    cache,
  };
}

test('fetches and locks every source kind, then launches without running an installer', async () => {
  const fixture = createSkillsFixture([
    `${SKILLS_REPOSITORY}/tree/main/skills/lint`,
    'skillssh:acme/skills/format',
    'git@git.example.invalid:acme/solo.git',
    'https://prpm.dev/packages/@acme/deploy',
    'acme/rule',
    'clawhub:weather',
  ]);
  const { root, launch, stagedDirectory, lock, hosted, project } = fixture;
  hostRepository(fixture, 'git@git.example.invalid:acme/solo', { 'SKILL.md': renderSkill('solo') });
  writeFiles(root, {
    'prpm/@acme/deploy/1.2.0/skills/deploy/SKILL.md': renderSkill('deploy'),
    'prpm/@acme/deploy/1.2.0/skills/deploy/steps.md': 'steps',
    'prpm/acme/rule/1.0.0/agents/rule.md': 'A lone file',
    'clawhub/weather/3.0.0/SKILL.md': renderSkill('weather'),
  });
  const calls = [standIn(fixture, 'prpm', prpmScript(fixture)), standIn(fixture, 'clawhub', clawhubScript(fixture))];
  expect((await launch()).exitCode).toBe(0);
  const staged = listFiles(stagedDirectory);
  expect(staged).toEqual([
    'deploy/SKILL.md',
    'deploy/steps.md',
    'format/SKILL.md',
    'lint/SKILL.md',
    'lint/rules/a.txt',
    'rule/SKILL.md',
    'solo/SKILL.md',
    'weather/SKILL.md',
  ]);
  expect(lock().skills).toMatchObject({
    'skillssh:acme/skills/format': { commit: git(hosted.dir, 'rev-parse', 'HEAD') },
    'https://prpm.dev/packages/@acme/deploy': { version: '1.2.0' },
    'clawhub:weather': { version: '3.0.0' },
  });
  expect(git(project, 'status', '--porcelain')).toBe(`?? ${LOCK_PATH}`);

  for (const path of [join(root, 'hosted'), stagedDirectory]) rmSync(path, { recursive: true });
  expect((await launch('--frozen')).exitCode).toBe(0);
  expect([listFiles(stagedDirectory), calls.map((call) => call().length)]).toEqual([staged, [2, 1]]);
});

test('without prpm on PATH, runs a pinned version through npx and later requests the locked skill version', async () => {
  const fixture = createSkillsFixture(['acme/deploy']);
  writeFiles(fixture.root, { 'prpm/acme/deploy/1.0.0/skills/deploy/SKILL.md': renderSkill('deploy', 'old') });
  const calls = standIn(fixture, 'npx', `shift 4\n${prpmScript(fixture)}`);
  await fixture.launch();
  writeFiles(fixture.root, { 'prpm/acme/deploy/2.0.0/skills/deploy/SKILL.md': renderSkill('deploy', 'new') });
  rmSync(fixture.cache, { recursive: true });
  await fixture.launch();
  expect(calls()[1]).toMatch(/ prpm@\d+\.\d+\.\d+ install acme\/deploy@1\.0\.0 --as claude$/);
  expect(readText(fixture.stagedDirectory, 'deploy/SKILL.md')).toContain('old');

  writeFiles(fixture.root, { 'prpm/acme/deploy/1.0.0/skills/deploy/SKILL.md': renderSkill('deploy', 'swapped') });
  rmSync(fixture.cache, { recursive: true });
  expect(await fixture.launch()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/content does not match the hash in .*lock\.json/),
  });
  expect(listFiles(fixture.cache)).toEqual([]);
});

test('an empty cache is populated from the locked commit until the skill is updated', async () => {
  const { cli, launch, hosted, cache, stagedDirectory, project } = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`]);
  await cli(['skills', 'fetch']);
  const lock = readText(project, LOCK_PATH);
  hosted.commit({ 'README.md': 'Another commit, and the same skill' });
  expect((await cli(['skills', 'update'])).stdout).toContain('lint is up to date');
  hosted.commit({ 'skills/lint/SKILL.md': renderSkill('lint', 'Lint, second edition.') });
  expect((await cli(['skills', 'update', '--check'])).exitCode).toBe(1);
  rmSync(cache, { recursive: true });
  expect(JSON.parse((await cli(['skills', 'list', '--json'])).stdout).skills).toMatchObject([
    { id: 'lint', status: 'locked' },
  ]);
  await launch('--frozen');
  expect([readText(stagedDirectory, 'lint/SKILL.md'), readText(project, LOCK_PATH)]).toEqual([
    expect.stringContaining('first'),
    lock,
  ]);

  await cli(['skills', 'update', 'lint']);
  await launch('--frozen');
  expect(readText(stagedDirectory, 'lint/SKILL.md')).toContain('second');
});

test('a dry run, --frozen and a launch without consent fetch and write nothing', async () => {
  const { cli, launch, home, project, fake } = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`]);
  expect(JSON.parse((await launch('--dry-run', '--json', '--strict')).stdout).fetches).toEqual([
    `${SKILLS_REPOSITORY}#lint`,
  ]);
  expect((await launch('--frozen')).stderr).toMatch(/--frozen.*\n.*#lint is not in/);
  expect((await cli(['agent', 'a'])).stderr).toMatch(/loads the skill lint .*not locked yet/);
  expect([existsSync(join(home, '.agentworkforce')), git(project, 'status', '--porcelain'), fake.call()]).toEqual([
    false,
    '',
    undefined,
  ]);
});

test('consent applies only to the first fetched content', async () => {
  const { cli, hosted, project } = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`]);
  const canLaunch = async () => (await cli(['agent', 'a'])).exitCode === 0;
  await cli(['trust']);
  expect([await canLaunch(), await canLaunch()]).toEqual([true, true]);
  hosted.commit({ 'skills/lint/SKILL.md': renderSkill('lint', 'Something else.') });
  await cli(['skills', 'update']);
  expect(await canLaunch()).toBe(false);
  rmSync(join(project, LOCK_PATH));
  expect(await canLaunch()).toBe(false);
});

test('a project lockfile does not affect user personas, and pruning from another project keeps its skills', async () => {
  const { cli, launch, home, root, project, personas, stagedDirectory, cache, lock } = createSkillsFixture([
    `${SKILLS_REPOSITORY}#format`,
    `${SKILLS_REPOSITORY}#lint`,
  ]);
  await launch();
  writeFiles(home, { [`${PERSONAS}/mine.json`]: { id: 'mine', skills: [`${SKILLS_REPOSITORY}#lint`] } });
  const swapped = lock();
  swapped.skills[`${SKILLS_REPOSITORY}#lint`] = swapped.skills[`${SKILLS_REPOSITORY}#format`];
  writeFiles(project, { [LOCK_PATH]: swapped });
  await cli(['agent', 'mine']);
  expect(readText(stagedDirectory, 'lint/SKILL.md')).toContain('first edition');

  rmSync(join(home, PERSONAS), { recursive: true });
  await cli(['skills', 'prune'], { cwd: repo({}, join(root, 'elsewhere')) });
  expect(readdirSync(cache)).toEqual([swapped.skills[`${SKILLS_REPOSITORY}#format`].hash]);
  rmSync(join(personas, 'a.json'));
  await cli(['skills', 'prune']);
  expect([readdirSync(cache), existsSync(join(project, LOCK_PATH))]).toEqual([[], false]);
});

test('a symlink escaping a skill is reported, and its target is not staged', async () => {
  const { launch, hosted, root, stagedDirectory } = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`]);
  writeFiles(root, { secret: 'private' });
  symlinkSync(join(root, 'secret'), join(hosted.dir, 'skills/lint/key'));
  hosted.commit({});
  expect((await launch()).stderr).toContain('key is left out');
  expect(listFiles(stagedDirectory)).toEqual(['lint/SKILL.md', 'lint/rules/a.txt']);
});

test('reports every skill that cannot be fetched and does not start the harness', async () => {
  const fixture = createSkillsFixture([`${SKILLS_REPOSITORY}#lnt`, SKILLS_REPOSITORY, 'acme/missing']);
  standIn(fixture, 'prpm', prpmScript(fixture));
  const { exitCode, stderr } = await fixture.launch();
  expect([exitCode, fixture.fake.call()]).toEqual([1, undefined]);
  expect(stderr).toMatch(/Did you mean "lint"[\s\S]*#format #lint[\s\S]*Package not found/);
  expect(listFiles(join(fixture.home, '.agentworkforce/workforce/sessions'))).toEqual([]);
});

test('fetches run in parallel, and the cache recovers from interruption, concurrent writes and corruption', async () => {
  const fixture = createSkillsFixture(['acme/one', 'acme/two']);
  const { root, cache, cli, launch } = fixture;
  for (const name of ['one', 'two'])
    writeFiles(root, { [`prpm/acme/${name}/1.0.0/skills/${name}/SKILL.md`]: renderSkill(name) });
  const calls = standIn(
    fixture,
    'prpm',
    'mkdir -p .claude/skills/x; echo half > .claude/skills/x/SKILL.md; exec sleep 60',
  );
  const stalled = launch();
  await vi.waitFor(() => expect(calls()).toHaveLength(2), { timeout: 30_000 });
  stalled.kill('SIGTERM');
  expect([(await stalled).failed, listFiles(join(cache, '..', 'scratch')), listFiles(cache)]).toEqual([true, [], []]);

  standIn(fixture, 'prpm', prpmScript(fixture));
  const results = await Promise.all([1, 2, 3].map(() => cli(['skills', 'fetch'])));
  expect([results.map(({ exitCode }) => exitCode), listFiles(cache).length]).toEqual([[0, 0, 0], 2]);
  for (const file of listFiles(cache)) writeFiles(cache, { [file]: 'damaged' });
  await launch();
  expect(readText(fixture.stagedDirectory, 'one/SKILL.md')).toContain('How to one.');
});

test('--install-in-repo stages skills in the harness skills directory and removes only what it added', async () => {
  const { launch, fakeHarness, project, root } = createSkillsFixture(
    [`${SKILLS_REPOSITORY}#lint`, `${SKILLS_REPOSITORY}#format`],
    {
      '.claude/skills/format/SKILL.md': 'ours',
    },
  );
  fakeHarness(`find .claude .agents -name SKILL.md 2>/dev/null | sort > ${root}/during`);
  await launch('--install-in-repo');
  expect(readText(root, 'during')).toBe('.claude/skills/format/SKILL.md\n.claude/skills/lint/SKILL.md\n');
  await launch('--install-in-repo', '--harness', 'codex');
  expect(readText(root, 'during')).toContain('.agents/skills/lint/SKILL.md');
  expect([git(project, 'status', '--porcelain'), existsSync(join(project, '.agents'))]).toEqual([
    `?? ${LOCK_PATH}`,
    false,
  ]);

  fakeHarness('echo more >> .claude/skills/lint/SKILL.md');
  expect((await launch('--install-in-repo')).stderr).toContain('stays: it was changed');
  expect(readText(project, '.claude/skills/lint/SKILL.md')).toContain('more');
});

test('the next launch removes the skill copies of a killed launch, except those in use, modified or tracked', async () => {
  const names = ['edited', 'plain', 'replaced', 'tracked'];
  const { launch, fakeHarness, project, root } = createSkillsFixture(
    names.map((name) => `./own/${name}`),
    Object.fromEntries(names.map((name) => [`own/${name}/SKILL.md`, renderSkill(name)])),
  );
  const copies = join(project, '.claude/skills');
  fakeHarness(`[ -e ${root}/started ] && exit; touch ${root}/started; until [ -e ${root}/done ]; do sleep 0.05; done`);
  const killed = launch('--install-in-repo');
  await vi.waitUntil(() => existsSync(join(root, 'started')), 30_000);
  await launch();
  expect(readdirSync(copies)).toEqual(names);
  process.kill(killed.pid, 'SIGKILL');
  writeFiles(root, { done: '' });
  await killed;

  rmSync(join(copies, 'replaced'), { recursive: true });
  writeFiles(copies, {
    'replaced/SKILL.md': renderSkill('replaced'),
    'edited/more.md': 'Mine',
    'mine/SKILL.md': 'Mine',
  });
  git(project, 'add', '.claude/skills/tracked');
  expect((await launch()).stderr).toMatch(/edited stays: it was changed.*tracked stays: it was added to git/s);
  expect(readdirSync(copies)).toEqual(['edited', 'mine', 'replaced', 'tracked']);
  expect(readdirSync(join(root, 'home/.agentworkforce/workforce/staging'))).toEqual([]);
});

test.each(HARNESSES)('a cached skill is sent to the model on the real %s', async (harness) => {
  const fixture = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`]);
  await fixture.cli(['skills', 'fetch']);
  rmSync(fixture.hosted.dir, { recursive: true });
  const step = { skill: 'lint' };
  const model = await realHarness(fixture, harness, { steps: [step, { text: 'Done' }] });
  const flags = ['--harness', harness, '--model', SCRIPTED_MODELS[harness], '--trust', '--frozen'];
  expect(await fixture.cli(['run', 'a', 'Lint it', ...flags])).toMatchObject({ exitCode: 0, stdout: 'Done' });
  expect(model.requests[0].raw).toContain('About lint');
  expect(model.requests.at(-1).raw).toContain('Lint, first edition.');
});

test('only a launch that has a skill to fetch loads the fetching code', async () => {
  const { cli, root } = createSkillsFixture([`${SKILLS_REPOSITORY}#lint`], {
    [`${PERSONAS}/plain.json`]: { id: 'plain' },
  });
  const loadsFetchCode = async (id) =>
    /program-failed|lock-busy|invalid-pack/.test(await loadedCode({ cli, root }, ['agent', id, '--trust']));
  expect([await loadsFetchCode('plain'), await loadsFetchCode('a'), await loadsFetchCode('a')]).toEqual([
    false,
    true,
    false,
  ]);
});

test('a misspelled subcommand is rejected with a suggestion', async () => {
  expect(await machine().cli(['skills', 'lst'])).toMatchObject({
    exitCode: 2,
    stderr: 'error: unknown command "skills lst"\n  Did you mean "list"?',
  });
});
