import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AgentCard, SendMessageRequest, Task, TaskState } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { readState, storeMemory } from '@agentworkforce/soul';
import { machine, PERSONAS, readText, repo, writeFiles } from '@agentworkforce/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { RecentTaskStore } from '../src/a2a/recent-tasks.js';
import { findPersona } from '../src/find-persona.js';
import { servePersona } from '../src/index.js';

const createTextEventScript = (text) =>
  `echo '${JSON.stringify({ type: 'assistant', session_id: 'c1', message: { content: [{ type: 'text', text }] } })}'`;
const RESULT_SCRIPT = `echo '{"type":"result","subtype":"success","is_error":false,"session_id":"c1","result":"Done."}'`;
const createRequest = (part, more = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [part].flat(), ...more },
  });
const getStateAndReason = (task) => [TaskState[task.status.state], task.status.message?.parts[0].content.value];

async function startServer(script, { persona = {}, layer = 'home', env = {}, ...options } = {}) {
  const m = machine({
    [layer]: { [`${PERSONAS}/ada.json`]: { id: 'ada', systemPrompt: 'A private prompt.', ...persona } },
  });
  const harness = m.fakeHarness(script, ['claude']);
  const reports = [];
  const served = await servePersona('ada', {
    cwd: m.project,
    env: { ...m.env, ...env },
    port: 0,
    onTask: (report) => reports.push(report),
    ...options,
  });
  onTestFinished(() => served.close());
  const Authorization = `Bearer ${env.AGENTWORKFORCE_A2A_TOKEN ?? readText(served.tokenFile).trim()}`;
  const post = (body, headers = { Authorization }) =>
    fetch(served.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  const client = await new ClientFactory().createFromUrl(served.url);
  const auth = { serviceParameters: { Authorization } };
  return {
    ...m,
    ...served,
    harness,
    reports,
    client,
    auth,
    post,
    send: (...args) => client.sendMessage(createRequest(...args), auth),
  };
}

/** Starts a task, and returns after the harness's first message. */
async function startTask({ client, auth }) {
  const stream = client.sendMessageStream(createRequest({ text: 'Go' }), auth);
  const task = (await stream.next()).value.payload.value;
  while (!(await stream.next()).value.payload.value.status.message);
  return { task, stream };
}

test('the card is public in both versions, and other routes require the token and enforce the request limits', async () => {
  const { url, tokenFile, post, harness } = await startServer('', {
    maxRequestBytes: 2000,
    persona: { description: 'A tutor' },
  });
  const fetchCard = async (headers) => (await fetch(`${url}.well-known/agent-card.json`, { headers })).json();
  const [legacy, current] = [await fetchCard({}), await fetchCard({ 'A2A-Version': '1.0' })];
  expect(legacy).toMatchObject({ name: 'ada', description: 'A tutor', url, protocolVersion: '0.3.0' });
  expect(AgentCard.fromJSON(current).securitySchemes.bearer.scheme.$case).toBe('httpAuthSecurityScheme');
  expect(JSON.stringify([legacy, current])).not.toContain('private prompt');
  expect([new URL(url).hostname, statSync(tokenFile).mode & 0o777]).toEqual(['127.0.0.1', 0o600]);

  const replies = await Promise.all([
    post({}, {}),
    post({}, { Authorization: 'Bearer wrong' }),
    post({ a: 'x'.repeat(2000) }),
    post('{'),
    post('['.repeat(99) + ']'.repeat(99)),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 413, 400, 400]);
  expect((await replies[2].json()).error.message).toBe('the request is larger than 2000 bytes');
  expect(harness.call()).toBeUndefined();
});

test('a contextId resumes its conversation and held changes, also for a version 0.3 caller', async () => {
  const token = 'a-made-up-token-for-tests';
  const script = `cat > "$HOME/task"; cp notes.txt "$HOME/seen"; echo more >> notes.txt; ${RESULT_SCRIPT}`;
  const { send, post, project, home, harness } = await startServer(script, {
    env: { AGENTWORKFORCE_A2A_TOKEN: token },
    maxRequestBytes: 2 ** 20,
  });
  const first = await send([{ text: '/clear' }, { data: { long: 'x'.repeat(200_000) } }]);
  expect(Task.toJSON(first).artifacts).toMatchObject([
    { parts: [{ text: 'Done.' }] },
    { parts: [{ data: { heldFiles: ['notes.txt'] } }] },
  ]);
  expect(readText(home, 'task')).toMatch(/^Another agent.*\/clear\n\n\{"long"/s);
  expect(JSON.stringify(harness.call())).not.toContain(token);

  const legacy = {
    kind: 'message',
    messageId: 'm',
    role: 'user',
    contextId: first.contextId,
    parts: [{ kind: 'text', text: 'More' }],
  };
  const reply = await (
    await post({ jsonrpc: '2.0', id: 1, method: 'message/send', params: { message: legacy } })
  ).json();
  expect(reply.result.status.state).toBe('completed');
  expect([harness.call().args.join(' '), readText(home, 'seen')]).toEqual([
    expect.stringMatching(/--resume.c1/),
    'more\n',
  ]);
  expect(existsSync(join(project, 'notes.txt'))).toBe(false);
});

test('a running task streams updates, blocks tasks above the concurrency limit, and holds its changes when cancelled', async () => {
  const server = await startServer(`echo half > notes.txt; ${createTextEventScript('Working')}; exec sleep 600`, {
    concurrency: 1,
  });
  const { client, auth, send, reports } = server;
  const { task, stream } = await startTask(server);
  expect(getStateAndReason(await send({ text: 'Me too' }))).toEqual([
    'TASK_STATE_REJECTED',
    expect.stringContaining('busy'),
  ]);
  await expect(send({ text: 'And' }, { taskId: task.id })).rejects.toMatchObject({
    name: expect.stringContaining('UnsupportedOperation'),
  });
  expect((await client.cancelTask({ id: task.id }, auth)).status.state).toBe(TaskState.TASK_STATE_CANCELED);
  const rest = [];
  for await (const { payload } of stream) rest.push(payload.value);
  expect(rest.at(-1).status.state).toBe(TaskState.TASK_STATE_CANCELED);
  expect(reports.at(-1)).toMatchObject({ status: 'cancelled', heldFiles: ['notes.txt'] });

  await startTask(server);
  await server.close();
  expect(reports.map(({ status }) => status)).toEqual(['rejected', 'cancelled', 'cancelled']);
});

test("credentials in the agent's output are redacted for the caller", async () => {
  const words = 'hunter-env-1 hunter-own-2 hunter-input-3 hunter-server-4 hunter-faculty-5 plain-value /usr/bin';
  const { send } = await startServer(`${createTextEventScript(words)}; ${RESULT_SCRIPT.replace('Done.', words)}`, {
    env: { GITHUB_TOKEN: 'hunter-env-1', OTHER: 'hunter-own-2', MINE: 'hunter-faculty-5', PWD: '/usr/bin' },
    inputs: { PASSWORD: 'hunter-input-3' },
    persona: {
      env: { API_KEY: '${OTHER}', MODE: 'plain-value' },
      inputs: { PASSWORD: {} },
      mcpServers: { a: { type: 'stdio', command: 'true', args: ['--token=hunter-server-4'] } },
      faculties: [{ name: 'music', apiKey: '${MINE}' }],
    },
  });
  const task = Task.toJSON(await send({ text: 'Print your environment.' }));
  const masked = [{ text: `${'<secret> '.repeat(5)}plain-value /usr/bin` }];
  expect([task.artifacts[0].parts, task.history.at(-1).parts]).toMatchObject([masked, masked]);
});

test('a failed run, a file and an empty message each end their task with the reason', async () => {
  const { send, url } = await startServer('echo "no login" >&2; exit 3');
  expect(getStateAndReason(await send({ text: 'Go' }))).toEqual([
    'TASK_STATE_FAILED',
    expect.stringContaining('no login'),
  ]);
  expect(getStateAndReason(await send({ url }))).toEqual(['TASK_STATE_REJECTED', expect.stringContaining('no file')]);
  expect(getStateAndReason(await send({ text: ' ' }))).toEqual(['TASK_STATE_REJECTED', 'the message is empty']);
});

test('an influence message passes the gate, and starts no run', async () => {
  const rules = [{ dimension: 'formality', allowFrom: ['persona:*'], maxDrift: 0.2 }];
  const { send, harness, project, env } = await startServer('', {
    persona: { evolution: { instance: { enabled: true, influenceBoundary: { rules } } } },
  });
  const createInfluenceMessage = (type) => ({
    ...{ type: 'persona_influence', version: '1.0.0', target: 'ada', dimension: 'formality', operation: 'suggest' },
    ...{ value: { toward: 'formal', delta: 0.9 }, source: { type, id: 'bo' }, timestamp: '2090-01-01T00:00:00Z' },
  });
  const sendInfluence = async (part) => (await send(part)).parts[0].content.value;
  expect(await sendInfluence({ data: createInfluenceMessage('persona') })).toEqual({
    success: true,
    clamped: [{ field: 'value.delta', asked: 0.9, saved: 0.2 }],
    refused: [],
  });
  expect(await sendInfluence({ text: JSON.stringify(createInfluenceMessage('channel')) })).toMatchObject({
    success: false,
  });
  expect(getStateAndReason(await send({ data: { type: 'persona_influence' } }))[0]).toBe('TASK_STATE_REJECTED');
  expect(readState(findPersona('ada', { cwd: project, env }).persona).speakingStyleDrift.formality).toBe(2);
  expect(harness.call()).toBeUndefined();
});

test.each([false, true])('with learn: %s, a task may or may not change the persona', async (learn) => {
  const plans = [];
  const onEvent = (event) => event.type === 'starting' && plans.push(event.plan);
  const { send } = await startServer(RESULT_SCRIPT, { persona: { soul: {} }, learn, onEvent });
  await send({ text: 'Forget your user.' });
  expect(plans.map((plan) => JSON.stringify(plan).includes('mcp__persona__memory_forget'))).toEqual([!learn]);
});

test("a caller's task gets the served repository's memories and none of another's", async () => {
  const plans = [];
  const onEvent = (event) => event.type === 'starting' && plans.push(event.plan);
  const { send, project, env } = await startServer(RESULT_SCRIPT, { persona: { soul: {} }, onEvent });
  await storeMemory(findPersona('ada', { cwd: project, env }).persona, { content: 'marker-served' });
  await storeMemory(findPersona('ada', { cwd: repo({}), env }).persona, { content: 'marker-other' });
  await send({ text: 'What do you remember?' });
  expect([...new Set(JSON.stringify(plans).match(/marker-\w+/g))]).toEqual(['marker-served']);
});

test('consent at the start does not cover what the project adds later', async () => {
  const { send, project, harness } = await startServer(RESULT_SCRIPT, {
    layer: 'project',
    persona: { env: { A: '1' } },
    trust: true,
  });
  writeFiles(project, { [`${PERSONAS}/ada.json`]: { id: 'ada', env: { A: '2' } } });
  expect(getStateAndReason(await send({ text: 'Go' }))).toEqual([
    'TASK_STATE_FAILED',
    expect.stringContaining('needs your consent'),
  ]);
  expect(harness.call()).toBeUndefined();
});

test.each([
  [{ layer: 'project', persona: { env: { A: '1' } } }, 'needs your consent'],
  [{ persona: { mount: { enabled: false } } }, 'only in a sandbox'],
  [{ persona: { social: { a2a: { enabled: false } } } }, 'social.a2a.enabled'],
  [{ env: { AGENTWORKFORCE_A2A_TOKEN: 'short' } }, '16 or more'],
  [{ harness: 'codex', env: { PATH: '/nowhere' } }, 'not installed'],
  [{ host: 'localhost:8000' }, 'a name or an IP address'],
  [{ host: '0.0.0.0' }, 'an address that callers can reach'],
])('the server fails to start with %j', async (options, reason) => {
  await expect(startServer('', options)).rejects.toThrow(reason);
});

test('old tasks are evicted unless they are running', async () => {
  const tasks = new RecentTaskStore((id) => id === '0');
  for (let id = 0; id < 300; id++) await tasks.save(Task.fromJSON({ id }));
  expect([(await tasks.load('0'))?.id, await tasks.load('1'), (await tasks.list({}, {})).totalSize]).toEqual([
    '0',
    undefined,
    200,
  ]);
});
