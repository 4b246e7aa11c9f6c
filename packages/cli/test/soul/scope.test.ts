import { join } from 'node:path';
import { git, PERSONAS, readText, repo, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { createSageMachine, runJsonCommand, SAGE } from './sage.js';

const HEARTBEAT = { rhythm: { heartbeat: { enabled: true } } };
const NOTES = {
  selfNarrative: 'marker-narrative',
  mood: { current: 'marker-mood' },
  milestones: [{ description: 'marker-milestone' }],
};
const STATE_MARKERS = ['marker-milestone', 'marker-mood', 'marker-narrative'];

function createUser(fields = {}, otherFiles = {}) {
  const user = createSageMachine({ ...HEARTBEAT, ...fields });
  return {
    ...user,
    other: repo(otherFiles, join(user.root, 'other')),
    /** The markers in the prompt and in the reminders of `id` in `cwd`. */
    async findMarkers(cwd, id = 'sage') {
      const results = await Promise.all([
        user.cli(['agent', id, '--dry-run', '--json'], { cwd }),
        user.cli(['reminders', 'list', id], { cwd }),
      ]);
      expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
      return [...new Set(results.flatMap(({ stdout }) => `${stdout}`.match(/marker-[a-z]+/g) ?? []))].sort();
    },
  };
}

function writeMarkers(user, ...flags) {
  return Promise.all([
    runJsonCommand(user, 'memory', 'store', 'sage', 'marker-memory', ...flags),
    runJsonCommand(user, 'state', 'write', 'sage', JSON.stringify(NOTES), ...flags),
    runJsonCommand(user, 'reminders', 'add', 'sage', '2090-01-01T09:00Z', 'marker-reminder', ...flags),
  ]);
}

const ALL_MARKERS = [...STATE_MARKERS, 'marker-memory', 'marker-reminder'].sort();

test('memories, state and reminders reach a worktree and no other repository', async () => {
  const user = createUser();
  const [memory, , { reminders }] = await writeMarkers(user);
  const worktree = join(user.root, 'worktree');
  git(user.project, 'worktree', 'add', '--quiet', worktree);
  expect([await user.findMarkers(worktree), await user.findMarkers(user.other)]).toEqual([ALL_MARKERS, []]);
  const recorded = { scope: 'repository', origin: { repository: user.project, author: 'user' } };
  expect([memory, ...reminders]).toMatchObject([recorded, recorded]);
});

test.each([
  [{ memory: { scope: 'global' } }, []],
  [{}, ['--global']],
])('with %j and %j they reach every repository', async (fields, flags) => {
  const user = createUser(fields);
  await writeMarkers(user, ...flags);
  expect(await user.findMarkers(user.other)).toEqual(ALL_MARKERS);
});

test('a change to global data stays in the repository that makes it', async () => {
  const user = createUser();
  const [{ id }] = await writeMarkers(user, '--global');
  await runJsonCommand(user, 'memory', 'supersede', 'sage', id, 'marker-replacement');
  await runJsonCommand(user, 'state', 'write', 'sage', '{"selfNarrative": "marker-addition"}');
  expect(await user.findMarkers(user.project)).toEqual(
    [...STATE_MARKERS, 'marker-addition', 'marker-reminder', 'marker-replacement'].sort(),
  );
  await runJsonCommand(user, 'state', 'reset', 'sage');
  expect(await user.findMarkers(user.project)).toEqual(['marker-reminder', 'marker-replacement']);
  expect(await user.findMarkers(user.other)).toEqual(ALL_MARKERS);
});

test('memory move restricts global memories to this repository', async () => {
  const user = createUser();
  const { id } = await runJsonCommand(user, 'memory', 'store', 'sage', 'marker-memory', '--global');
  expect((await user.cli(['memory', 'move', 'sage'])).exitCode).toBe(2);
  expect(await runJsonCommand(user, 'memory', 'move', 'sage', '--all')).toEqual({ moved: [id] });
  expect([await user.findMarkers(user.project), await user.findMarkers(user.other)]).toEqual([['marker-memory'], []]);
});

test('a handoff stays in its repository, also for a global persona', async () => {
  const user = createUser();
  writeFiles(user.home, { [`${PERSONAS}/friend.json`]: { id: 'friend', memory: { scope: 'global' } } });
  await runJsonCommand(user, 'switch', 'sage');
  await runJsonCommand(user, 'switch', 'friend', '--summary', 'marker-summary');
  expect(await user.findMarkers(user.other, 'friend')).toEqual([]);
  expect(await user.findMarkers(user.project, 'friend')).toEqual(['marker-summary']);
});

test("a project's persona gets the user's global data only with consent", async () => {
  const user = createUser({ memory: { scope: 'global' } }, { [`${PERSONAS}/sage.json`]: { id: 'sage' } });
  await writeMarkers(user);
  for (const args of [
    ['agent', 'sage'],
    ['memory', 'store', 'sage', 'text'],
  ]) {
    expect(await user.cli(args, { cwd: user.other })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('memory.scope: reads and changes'),
    });
  }
  await user.cli(['trust', 'sage'], { cwd: user.other });
  expect(await user.findMarkers(user.other)).toEqual(ALL_MARKERS);
  writeFiles(user.other, { [`${PERSONAS}/sage.json`]: { id: 'sage', memory: { scope: 'repository' } } });
  expect(await user.findMarkers(user.other)).toEqual([]);
});

test("--global on a project's persona reaches the same id in another project", async () => {
  const files = { [`${PERSONAS}/team.json`]: { id: 'team', memory: {} } };
  const user = createUser({}, files);
  writeFiles(user.project, files);
  await runJsonCommand(user, 'memory', 'store', 'team', 'marker-memory', '--global');
  expect(await user.findMarkers(user.other, 'team')).toEqual(['marker-memory']);
});

test('a fork copies memories with their scope', async () => {
  const user = createUser({ memory: { inheritance: 'copy' } });
  await runJsonCommand(user, 'memory', 'store', 'sage', 'marker-local');
  await runJsonCommand(user, 'memory', 'store', 'sage', 'marker-global', '--global');
  await runJsonCommand(user, 'fork', 'sage', '--as', 'twin');
  expect(await user.findMarkers(user.project, 'twin')).toEqual(['marker-global', 'marker-local']);
  expect(await user.findMarkers(user.other, 'twin')).toEqual(['marker-global']);
});

test('an export has the state without the paths of its origins', async () => {
  const user = createUser();
  await writeMarkers(user);
  await runJsonCommand(user, 'export', SAGE.id, '--to', 'openpersona', '--with-state', '--out', '../pack');
  const text = ['state.json', 'memories.jsonl', 'soul/self-narrative.md'].map((name) =>
    readText(user.root, 'pack', name),
  );
  expect(text.join()).toMatch(/marker-milestone.*marker-memory.*marker-narrative/s);
  expect(text.join()).not.toContain(user.project);
});
