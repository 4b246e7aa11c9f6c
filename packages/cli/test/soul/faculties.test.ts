import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planLaunch } from '@agentworkforce/session';
import { git, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { expect, test, vi } from 'vitest';
import { JPEG, KEY, MP3, startMockVendors } from '../../../soul/test/faculties/vendors.js';
import { createSageMachine, runJsonCommand } from './sage.js';

/** Launches `sage` on a fake harness that blocks until it reads a line from stdin, and then evaluates it. */
async function startInteractiveLaunch(fields, env) {
  const m = createSageMachine(
    fields,
    'cat "$(printf "%s\\n" "$@" | grep mcp.json)" > "$HOME/mcp"; read line; eval "$line"',
  );
  const launch = m.cli(['agent', 'sage'], { stdin: 'pipe', env });
  const { url } = await vi.waitFor(() => JSON.parse(readText(m.home, 'mcp')).mcpServers.persona, 60_000);
  const headers = { authorization: `Bearer ${m.harness.call().env.AGENTWORKFORCE_ENDPOINT_TOKEN}` };
  const rpc = async (method, params) =>
    (await fetch(url, { method: 'POST', headers, body: JSON.stringify({ id: 1, method, params }) })).json();
  return { m, launch, rpc };
}

const planSageLaunch = (m, options) =>
  planLaunch('sage', { cwd: m.project, env: m.env, harness: 'claude', ...options });

test('voice_speak hides the API key from the agent, and saves the file outside the project for the agent and the user', async () => {
  const { url: baseUrl, next } = await startMockVendors();
  const command = ['sh', '-c', 'echo "$0 ${ELEVENLABS_API_KEY:-no key}" > "$HOME/played"'];
  const { m, launch, rpc } = await startInteractiveLaunch(
    {
      faculties: [
        { name: 'voice', baseUrl, command },
        { name: 'music', baseUrl },
        { name: 'selfie', baseUrl },
      ],
      permissions: { only: ['mcp__persona__voice_speak', 'mcp__persona__selfie_take'] },
      mount: { readonlyPatterns: ['*'] },
    },
    { ELEVENLABS_API_KEY: KEY },
  );
  const call = (name, input) => rpc('tools/call', { name, arguments: input });
  expect(JSON.stringify(m.harness.call())).not.toContain(KEY);
  expect((await rpc('tools/list')).result.tools.map(({ name }) => name)).toEqual([
    'voice_speak',
    'selfie_take',
    'media_wait',
  ]);
  expect(await call('music_compose', { description: 'A waltz' })).toHaveProperty('error');
  expect((await call('selfie_take', { scene: 'Here' })).result).toMatchObject({ isError: true });
  expect((await call('voice_speak', { text: `It is ${KEY}` })).result.content[0].text).toBe(
    'the input holds the value of ELEVENLABS_API_KEY. Leave it out.',
  );
  const { path, yourCopy } = JSON.parse((await call('voice_speak', { text: 'Hello' })).result.content[0].text);

  // The harness exits while a second file is being generated.
  const pendingRequest = new Promise((resolve) => next.push(resolve));
  call('voice_speak', { text: 'Goodbye' }).catch(() => {});
  const { send } = await pendingRequest;
  launch.stderr.on('data', (text) => String(text).includes('Waiting for media') && send(200, MP3));
  await vi.waitFor(() => expect(readText(m.home, 'played')).toBe(`${path} no key\n`), 60_000);
  launch.stdin.end(`cp '${yourCopy}' "$HOME/heard"\n`);
  const { exitCode, stderr } = await launch;
  expect([exitCode, readFileSync(path), readFileSync(join(m.home, 'heard'))]).toEqual([0, MP3, MP3]);
  expect(stderr).toMatch(/goes without .*music_compose[\s\S]*set FAL_KEY/);
  expect(stderr.match(/^Saved .*/gm)).toEqual([`Saved ${path}`, expect.stringContaining('.mp3')]);
  expect(git(m.project, 'status', '--porcelain')).toBe('');
  expect((await runJsonCommand(m, 'state', 'signals', 'sage')).signals).toMatchObject([
    { payload: { missing: 'FAL_KEY' } },
  ]);
  expect(await runJsonCommand(m, 'faculties', 'sage')).toMatchObject({
    faculties: [{ name: 'voice', ready: false }, {}, {}],
    media: expect.arrayContaining([path]),
  });
});

test.each([
  [{ permissions: { mode: 'plan' } }, 'it is read-only'],
  [{ harnessSettings: { sandboxMode: 'read-only' } }, 'it is read-only'],
  [{ permissions: { only: ['Read'] } }, 'list mcp__persona'],
])('%j disables the faculties with a warning', async (limits, reason) => {
  const m = machine({
    home: { [`${PERSONAS}/sage.json`]: { id: 'sage', faculties: [{ name: 'avatar' }], ...limits } },
  });
  const { gaps, files } = await planSageLaunch(m);
  expect(gaps.map(({ message }) => message).join()).toContain(`goes without avatar_say: ${reason}`);
  expect(JSON.stringify(files)).not.toContain('/mcp"');
});

test('an API key that the harness may authenticate with is passed with a warning, and evolution sources are declared', async () => {
  const m = createSageMachine({
    faculties: [{ name: 'voice', provider: 'openai', apiKey: '${OPENAI_API_KEY}' }, { name: 'reminder' }],
    evolution: { instance: { sources: [{ name: 'almanac', install: 'url:https://almanac.invalid/skill.md' }] } },
  });
  const env = { ...m.env, OPENAI_API_KEY: KEY };
  const [claude, codex] = [await planSageLaunch(m, { env }), await planSageLaunch(m, { env, harness: 'codex' })].map(
    (each) => JSON.stringify(each),
  );
  expect([claude, codex].map((each) => each.includes('can read OPENAI_API_KEY'))).toEqual([false, true]);
  expect(claude).toMatch(/Outside sources of growth.*almanac.invalid.*reminder needs a heartbeat/);
  expect(claude + codex).not.toContain(KEY);
});

test.each([
  [{ name: 'reminder' }, undefined],
  [{ name: 'memory', provider: 'local' }, undefined],
  [{ name: 'memory' }, 'sends its memories to the service that MEMORY_PROVIDER names'],
  [{ name: 'memory', provider: 'local', basePath: '~/x' }, 'keeps its memories below ~/x'],
  [{ name: 'music' }, 'orders music from ElevenLabs, with your key'],
  [{ name: 'avatar', baseUrl: 'https://a.invalid', apiKey: '$GH_TOKEN' }, 'https://a.invalid, with GH_TOKEN'],
  [{ name: 'voice', provider: 'qwen3', command: ['mpv'] }, 'runs mpv with each file'],
])("a project's %j asks for consent to: %s", async (faculty, effect) => {
  const { consent } = await planSageLaunch(
    machine({ project: { [`${PERSONAS}/sage.json`]: { id: 'sage', faculties: [faculty] } } }),
  );
  expect(consent?.grants.at(-1).effect).toEqual(effect && expect.stringContaining(effect));
});

test("the memory command syncs a project's memories only with consent, which a changed baseUrl invalidates", async () => {
  const vendors = await startMockVendors();
  const createPersonaFiles = (baseUrl) => ({
    [`${PERSONAS}/sage.json`]: { id: 'sage', faculties: [{ name: 'memory', provider: 'mem0', baseUrl }] },
  });
  const m = machine({ project: createPersonaFiles(vendors.url) });
  const store = (env) => m.cli(['memory', 'store', 'sage', 'Likes tea'], { env });
  expect(await store({ MEM0_API_KEY: KEY })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('consent') });
  await m.cli(['trust', 'sage']);
  expect(await store({})).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('set MEM0_API_KEY') });
  expect(vendors.requests).toEqual([]);
  expect((await m.cli(['memory', 'sync', 'sage'], { env: { MEM0_API_KEY: KEY } })).stdout).toBe('Sent 1, removed 0');
  expect(vendors.listTexts()).toEqual(['Likes tea']);
  writeFiles(m.project, createPersonaFiles(`${vendors.url}/other`));
  expect((await planSageLaunch(m)).consent.given).toBe(false);
});

test('a zip export includes the faculties and the reference image, and other formats warn about omitted fields', async () => {
  const faculties = [{ name: 'selfie', apiKey: '${MY_FAL}' }];
  const [m, other] = [
    createSageMachine({ faculties, soul: { aesthetic: { referenceImage: 'file:me.jpg' } } }),
    machine(),
  ];
  writeFileSync(join(m.home, PERSONAS, 'me.jpg'), JPEG);
  const zip = join(m.root, 'sage.zip');
  const [, flat, native] = await Promise.all([
    runJsonCommand(m, 'export', 'sage', '--to', 'zip', '--out', zip),
    ...['yaml', 'claude'].map((format) => m.cli(['export', 'sage', '--to', format])),
  ]);
  expect([flat.stderr, native.stderr]).toEqual([
    expect.stringContaining('referenceImage'),
    expect.stringContaining('faculties'),
  ]);
  expect(flat.stdout).not.toContain(m.home);
  await runJsonCommand(other, 'import', zip);
  const imported = JSON.parse(readText(other.project, PERSONAS, 'sage.json'));
  expect(imported.faculties).toEqual(faculties);
  expect(readFileSync(join(other.project, PERSONAS, imported.soul.aesthetic.referenceImage.slice(5)))).toEqual(JPEG);
});
