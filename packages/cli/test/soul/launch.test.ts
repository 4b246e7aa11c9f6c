import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildDriftReport, soulPersona, trackDrift } from '@agentworkforce/soul';
import { loadedCode, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog, resolveAll, resolveSelector } from '@agentworkforce/workload-router';
import { expect, test, vi } from 'vitest';
import { createSageMachine, runJsonCommand, SAGE, SOULS } from './sage.js';

test('a dry run prints the whole compiled prompt, contains no token and writes nothing', async () => {
  const m = createSageMachine({ systemPrompt: 'The very end.', drift: { enabled: true } });
  const { stdout } = await m.cli(['agent', 'sage', '--dry-run']);
  expect(stdout).toMatch(/# Constitution[\s\S]*You are Sage[\s\S]*Ask first[\s\S]*stranger[\s\S]*The very end/);
  for (const harness of ['claude', 'codex', 'opencode']) {
    const plan = JSON.stringify(await runJsonCommand(m, 'agent', 'sage', '--dry-run', '--harness', harness));
    expect(plan).toContain('${AGENTWORKFORCE_ENDPOINT_TOKEN}');
    expect(plan.replace(/sha256:\w+/g, '')).not.toMatch(/[0-9a-f]{64}/);
  }
  expect(existsSync(join(m.home, SOULS))).toBe(false);
});

test("the endpoint requires the launch's token, which appears in no argument or file", async () => {
  const m = createSageMachine(
    { drift: { enabled: true } },
    'cat "$(printf "%s\\n" "$@" | grep mcp.json)" > "$HOME/mcp"; read done',
  );
  const launch = m.cli(['agent', 'sage'], { stdin: 'pipe' });
  const { url } = await vi.waitFor(() => JSON.parse(readText(m.home, 'mcp')).mcpServers.persona, 60_000);
  const { env, args } = m.harness.call();
  const token = env.AGENTWORKFORCE_ENDPOINT_TOKEN;
  expect(args.join() + readText(m.home, 'mcp')).not.toContain(token);

  const post = (path, authorization, body) =>
    fetch(new URL(path, url), { method: 'POST', headers: { authorization }, body });
  const authorization = `Bearer ${token}`;
  const responses = await Promise.all([
    post('/mcp', '', '{}'),
    post('/hooks', `Bearer ${'0'.repeat(64)}`, '{}'),
    post('/mcp', authorization, '{'),
    post('/hooks', authorization, 'null'),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([401, 401, 400, 200]);

  const rpc = async (method, params) =>
    (await (await post('/mcp', authorization, JSON.stringify({ id: 1, method, params }))).json()).result;
  const { tools } = await rpc('tools/list');
  expect(
    tools.filter(({ description, inputSchema }) => !description || JSON.stringify(inputSchema).includes('$ref')),
  ).toEqual([]);
  const store = (input) => rpc('tools/call', { name: 'memory_store', arguments: input });
  const results = await Promise.all(Array.from({ length: 20 }, (_, n) => store({ content: `fact ${n}` })));
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(await store({ text: 'x' })).toMatchObject({ isError: true });
  launch.stdin.end('\n');
  expect((await launch).exitCode).toBe(0);
  expect((await runJsonCommand(m, 'memory', 'list', 'sage')).memories).toHaveLength(20);
});

test('a persona without these fields, or with drift left off, loads no soul code and starts no endpoint', async () => {
  const m = machine({
    home: {
      [`${PERSONAS}/plain.json`]: { id: 'plain', drift: { rules: { maxWords: 9 } } },
      [`${PERSONAS}/sage.json`]: { id: 'sage', soul: {} },
    },
  });
  const harness = m.fakeHarness();
  const loadsSoul = async (id) => (await loadedCode(m, ['agent', id])).includes('openpersona/soul-state');
  expect([await loadsSoul('sage'), await loadsSoul('plain')]).toEqual([true, false]);
  expect(harness.call().env).not.toHaveProperty('AGENTWORKFORCE_ENDPOINT_TOKEN');
});

test('a launch fails if a required credential is unset, and warns if an optional one is', async () => {
  const credentials = [
    { scope: 'calendar', envVar: 'CAL_KEY' },
    { scope: 'maps', envVar: 'MAP_KEY', optional: true },
  ];
  const m = createSageMachine({ body: { runtime: { credentials } } });
  expect(await m.cli(['agent', 'sage'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('CAL_KEY (calendar)'),
  });
  expect(m.harness.call()).toBeUndefined();
  const result = await m.cli(['agent', 'sage'], { env: { CAL_KEY: 'made-up' } });
  expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('MAP_KEY is not set') });
});

test('a skill below minTrustLevel is neither fetched nor loaded, and causes a warning', async () => {
  const skills = [{ source: './good', trust: 'verified' }, './doubtful', 'nobody/unfetched'];
  const m = createSageMachine({ skills, evolution: { skill: { minTrustLevel: 'community' } } });
  writeFiles(join(m.home, PERSONAS), { 'good/SKILL.md': 'Good.', 'doubtful/SKILL.md': 'Doubtful.' });
  const { files, fetches } = await runJsonCommand(m, 'agent', 'sage', '--dry-run');
  expect([
    JSON.stringify(files)
      .match(/good|doubtful/g)
      .includes('doubtful'),
    fetches,
  ]).toEqual([false, []]);
  expect(await m.cli(['agent', 'sage'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('doubtful is left out'),
  });
  expect((await runJsonCommand(m, 'state', 'signals', 'sage')).signals.map(({ payload }) => payload.skill)).toEqual([
    'doubtful',
    'unfetched',
  ]);
});

test("personaVersion depends on the guide's contents, not on its path or the state", async () => {
  const [here, there] = [createSageMachine(), createSageMachine()];
  const getPersonaVersion = async (m) => {
    await m.cli(['agent', SAGE.id]);
    return JSON.parse(readText(m.home, '.agentworkforce/workforce/ledger/launches.jsonl').trim().split('\n').at(-1))
      .tags.personaVersion;
  };
  await there.cli(['state', 'write', 'sage', '{"addTraits": ["witty"]}']);
  const first = await getPersonaVersion(here);
  expect(await getPersonaVersion(there)).toBe(first);
  writeFiles(here.home, { [`${PERSONAS}/guide.md`]: 'Sing.' });
  expect(await getPersonaVersion(here)).not.toBe(first);
});

test("an overlay enables a core persona's drift rules, which check its output contract", async () => {
  const m = machine({
    project: { [`${PERSONAS}/strict.json`]: { id: 'strict', extends: 'code-reviewer', drift: { enabled: true } } },
  });
  await runJsonCommand(m, 'install', 'core');
  const catalog = loadCatalog({ cwd: m.project, env: m.env });
  const core = resolveAll(catalog).resolutions.filter(
    ({ persona, source }) => source === 'cwd' && persona.id !== 'strict',
  );
  expect(core.filter(({ persona: { drift } }) => drift?.enabled !== false || !drift.rules.mustMatch.length)).toEqual(
    [],
  );

  const persona = soulPersona(resolveSelector(catalog, 'strict'), catalog.locations);
  const tracker = trackDrift(persona, '');
  await tracker.replied('kept', '## Verdict\n\n**Approve.**\n\nNo findings.');
  await tracker.replied('broken', 'Looks good to me!');
  expect(buildDriftReport(persona).map(({ syncScore }) => syncScore)).toEqual([0, 1]);
});
