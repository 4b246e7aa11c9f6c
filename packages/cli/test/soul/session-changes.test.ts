import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { KEY, startMockVendors } from '../../../soul/test/faculties/vendors.js';
import { launchWithTools } from './agent-tools.js';
import { createSageMachine, runJsonCommand } from './sage.js';

const RUN = ['run', 'sage', 'Go'];
const INITIAL = { memories: ['Has a cat', 'Lives in Oslo'], reminders: [], mood: 'neutral', traits: [], narrative: [] };
const CHANGED = {
  memories: ['Likes tea', 'Lives in Turin'],
  reminders: ['Call home'],
  mood: 'glad',
  traits: ['witty'],
  narrative: ['We met.'],
};

function createUser(fields = {}) {
  const user = createSageMachine({ rhythm: { heartbeat: { enabled: true } }, ...fields });
  const createLine = (id, content) =>
    `${JSON.stringify({ id, content, tags: [], importance: 0.5, timestamp: '2026-01-01T00:00:00Z' })}\n`;
  writeFiles(user.home, {
    '.agentworkforce/workforce/souls/user/sage/memories.jsonl':
      createLine('cat', 'Has a cat') + createLine('city', 'Lives in Oslo'),
  });
  return user;
}

async function writeEverything(callTool) {
  await callTool('memory_store', { content: 'Likes tea' });
  await callTool('memory_supersede', { id: 'city', content: 'Lives in Turin' });
  await callTool('memory_forget', { id: 'cat' });
  await callTool('state_write', { mood: { current: 'glad' }, addTraits: ['witty'], selfNarrative: 'We met.' });
  await callTool('reminder_add', { text: 'Call home', dueAt: '2090-01-01T09:00Z' });
}

async function listMemories(user) {
  return (await runJsonCommand(user, 'memory', 'list', 'sage')).memories.map(({ content }) => content).sort();
}

async function readStores(user) {
  const [memories, { reminders }, { state, selfNarrative }] = await Promise.all([
    listMemories(user),
    runJsonCommand(user, 'reminders', 'list', 'sage'),
    runJsonCommand(user, 'evolve-report', 'sage'),
  ]);
  return {
    memories,
    reminders: reminders.map(({ text }) => text),
    mood: state.mood.current,
    traits: state.evolvedTraits,
    narrative: selfNarrative.map(({ text }) => text),
  };
}

test('the summary and the JSON list each write, and undo reverts them after an idle session', async () => {
  const user = createUser();
  const { stdout, stderr } = await launchWithTools(user, [...RUN, '--json'], writeEverything);
  const { personaChanges, sessionId } = JSON.parse(stdout);
  expect(personaChanges.map(({ type, action, text, scope, status }) => [type, action, text, scope, status])).toEqual([
    ['memory', 'added', 'Likes tea', 'repository', 'applied'],
    ['memory', 'changed', 'Lives in Turin', 'repository', 'applied'],
    ['memory', 'removed', 'Has a cat', 'global', 'applied'],
    ['narrative', 'added', 'We met.', 'repository', 'applied'],
    ['state', 'changed', 'glad', 'repository', 'applied'],
    ['state', 'added', 'witty', 'repository', 'applied'],
    ['reminder', 'added', 'Call home (due 2090-01-01T09:00:00.000Z)', 'repository', 'applied'],
  ]);
  expect(stderr).toContain('\n  memory cat removed (global): Has a cat\n');
  expect(await readStores(user)).toEqual(CHANGED);
  const origin = { repository: user.project, author: 'agent', sessionId };
  expect((await runJsonCommand(user, 'memory', 'search', 'sage', 'tea')).memories).toMatchObject([{ origin }]);
  expect(await runJsonCommand(user, 'evolve-report', 'sage')).toMatchObject({
    selfNarrative: [{ origin }],
    state: { eventLog: [{ origin }] },
  });

  await launchWithTools(user, RUN, () => {});
  expect(await runJsonCommand(user, 'sessions', 'undo')).toMatchObject({ sessionId });
  expect(await readStores(user)).toEqual(INITIAL);
});

test('under review the agent reads its own writes, and nobody else does until apply', async () => {
  const user = createUser();
  const { stderr } = await launchWithTools(user, [...RUN, '--review'], async (callTool) => {
    await writeEverything(callTool);
    const { memories } = await callTool('memory_search', { query: 'tea cat lives' });
    expect(memories.map(({ content }) => content).sort()).toEqual(CHANGED.memories);
    expect(memories[0]).not.toHaveProperty('origin');
    expect(await callTool('state_read')).toMatchObject({ mood: { current: 'glad' }, evolvedTraits: ['witty'] });
    expect((await callTool('reminder_list')).reminders).toHaveLength(1);
  });
  expect(stderr).toMatch(/0 files changed, held for review\n {2}memory \w+ added \(held\): Likes tea/);
  expect(await readStores(user)).toEqual(INITIAL);
  expect((await user.cli(['sessions', 'diff'])).stderr).toContain('state mood.current changed (held): glad');

  const { personaChanges } = await runJsonCommand(user, 'sessions', 'apply');
  expect(personaChanges.map(({ status }) => status)).toEqual(Array(7).fill('applied'));
  expect(await readStores(user)).toEqual(CHANGED);
  await runJsonCommand(user, 'sessions', 'undo');
  expect(await readStores(user)).toEqual(INITIAL);
});

test('discard drops held writes', async () => {
  const user = createUser();
  await launchWithTools(user, [...RUN, '--review'], writeEverything);
  await runJsonCommand(user, 'sessions', 'discard');
  expect((await user.cli(['sessions', 'apply'])).exitCode).toBe(1);
  expect([await readStores(user), (await runJsonCommand(user, 'sessions', 'show')).personaChanges]).toEqual([
    INITIAL,
    [],
  ]);
});

test.each([
  ['held', ['--review'], 'apply', CHANGED],
  ['applied', [], 'undo', INITIAL],
])('%s writes survive a killed launcher', async (status, flags, command, expected) => {
  const user = createUser();
  await launchWithTools(user, [...RUN, ...flags], async (callTool, launcher) => {
    await writeEverything(callTool);
    launcher.kill('SIGKILL');
  });
  const { recovered } = await runJsonCommand(user, 'sessions', 'recover');
  expect(recovered[0].personaChanges.map((change) => change.status)).toEqual(Array(7).fill(status));
  await runJsonCommand(user, 'sessions', command);
  expect(await readStores(user)).toEqual(expected);
});

test('a failed check holds the writes through a resume, and apply needs no persona file', async () => {
  const user = createSageMachine();
  await launchWithTools(user, [...RUN, '--check', 'false'], (callTool) =>
    callTool('memory_store', { content: 'Oslo' }),
  );
  await launchWithTools(user, ['sessions', 'resume', '--headless', 'sage', 'More'], async (callTool) => {
    const [{ id }] = (await callTool('memory_search', { query: 'oslo' })).memories;
    await callTool('memory_supersede', { id, content: 'Turin' });
  });
  expect(await listMemories(user)).toEqual([]);
  rmSync(join(user.home, PERSONAS, 'sage.json'));
  await runJsonCommand(user, 'sessions', 'apply');
  writeFiles(user.home, { [`${PERSONAS}/sage.json`]: { id: 'sage', memory: {} } });
  expect(await listMemories(user)).toEqual(['Turin']);
});

test.each([[['--check', 'true']], [['--install-in-repo']]])(
  'with %j a write is applied and reported',
  async (flags) => {
    const user = createSageMachine();
    const { stderr } = await launchWithTools(user, [...RUN, ...flags], (callTool) =>
      callTool('memory_store', { content: 'Likes tea' }),
    );
    expect([stderr, await listMemories(user)]).toEqual([expect.stringContaining(' added: Likes tea'), ['Likes tea']]);
  },
);

test("apply and undo preserve and report the user's concurrent changes", async () => {
  const user = createSageMachine();
  const patch = { mood: { current: 'glad', intensity: 0.9 }, addTraits: ['witty'], interests: { tea: 1 } };
  await launchWithTools(user, [...RUN, '--review'], (callTool) => callTool('state_write', patch));
  const listIds = ({ personaChanges }, status) =>
    personaChanges.filter((change) => change.status === status).map(({ id }) => id);
  await runJsonCommand(user, 'state', 'write', 'sage', '{"mood": {"current": "calm"}, "addTraits": ["patient"]}');
  expect(listIds(await runJsonCommand(user, 'sessions', 'apply'), 'skipped')).toEqual(['mood.current']);
  await runJsonCommand(user, 'state', 'write', 'sage', '{"interests": {"tea": 5}}');
  expect(listIds(await runJsonCommand(user, 'sessions', 'undo'), 'kept')).toEqual(['interests.tea']);
  expect(await runJsonCommand(user, 'state', 'read', 'sage')).toMatchObject({
    mood: { current: 'calm', intensity: 0.5 },
    evolvedTraits: ['patient'],
    interests: { tea: 5 },
  });
});

test('a memory provider gets nothing before apply, and follows undo', async () => {
  const vendors = await startMockVendors();
  const user = createSageMachine({
    faculties: [{ name: 'memory', provider: 'mem0', baseUrl: vendors.url, userId: 'kim' }],
  });
  user.env.MEMORY_API_KEY = KEY;
  vendors.addMemory('kim-sage', 'Owns a bicycle');
  await launchWithTools(user, [...RUN, '--review'], async (callTool) => {
    await callTool('memory_store', { content: 'Likes tea' });
    const [{ id }] = (await callTool('memory_search', { query: 'bicycle' })).memories;
    await callTool('memory_forget', { id });
    expect(await callTool('memory_search', { query: 'bicycle' })).toEqual({ memories: [] });
  });
  expect(vendors.listTexts()).toEqual(['Owns a bicycle']);
  await runJsonCommand(user, 'sessions', 'apply');
  expect(vendors.listTexts()).toEqual(['Likes tea']);
  await runJsonCommand(user, 'sessions', 'undo');
  expect(vendors.listTexts()).toEqual(['Owns a bicycle']);
});

test('a tool rejects input that has the format of a secret', async () => {
  const content = `The token is ghp_${'q7Zr2Lm9'.repeat(5)}`;
  await launchWithTools(createSageMachine(), RUN, (callTool) =>
    expect(callTool('memory_store', { content })).rejects.toThrow('holds a GitHub token'),
  );
});
