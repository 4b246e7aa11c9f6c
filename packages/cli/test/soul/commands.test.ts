import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, machine, PERSONAS, readText, repo, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { createSageMachine, runJsonCommand, SAGE } from './sage.js';

test('50 parallel writers lose nothing', async () => {
  const m = createSageMachine();
  const topics = Array.from({ length: 50 }, (_, n) => `topic ${n}`);
  const results = await Promise.all(
    topics.map((topic) => m.cli(['state', 'write', 'sage', JSON.stringify({ interests: { [topic]: 1 } })])),
  );
  expect(results.map(({ exitCode, stderr }) => stderr || exitCode)).toEqual(topics.map(() => 0));
  expect(Object.keys((await runJsonCommand(m, 'state', 'read', 'sage')).interests).sort()).toEqual(topics.sort());
});

test('a killed writer leaves the last state that it reported, or the next', async () => {
  const m = createSageMachine();
  const sdk = (name) => JSON.stringify(pathToFileURL(join(CHECKOUT, 'packages', name, 'dist/index.js')).href);
  const script = `
    import { soulPersona, writeState } from ${sdk('soul')};
    import { loadCatalog, resolveSelector } from ${sdk('workload-router')};
    const catalog = loadCatalog();
    const persona = soulPersona(resolveSelector(catalog, 'sage'), catalog.locations);
    for (let n = 1; ; n++) {
      await writeState(persona, { relationship: { interactionCount: n } });
      console.log(n);
    }`;
  for (const after of [3, 12, 25]) {
    const writer = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: m.project, env: m.env });
    let reported = 0;
    writer.stdout.on('data', (text) => {
      reported = Number(String(text).trim().split('\n').at(-1));
      if (reported >= after) writer.kill('SIGKILL');
    });
    expect((await once(writer, 'close'))[1]).toBe('SIGKILL');
    expect([reported, reported + 1]).toContain(
      (await runJsonCommand(m, 'state', 'read', 'sage')).relationship.interactionCount,
    );
    // Make the killed writer's lock stale.
    const lock = join((await runJsonCommand(m, 'evolve-report', 'sage')).folder, 'state.json.lock');
    if (existsSync(lock)) utimesSync(lock, 0, 0);
  }
  expect(await runJsonCommand(m, 'state', 'write', 'sage', '{"interests": {"tea": 1}}')).toMatchObject({
    success: true,
  });
});

test('state write reports clamped and rejected fields, and exits 1 for a rejection or invalid JSON', async () => {
  const m = createSageMachine();
  const result = await m.cli([
    'state',
    'write',
    'sage',
    '{"speakingStyleDrift": {"formality": 9}, "addTraits": ["dishonest"]}',
  ]);
  expect([result.exitCode, JSON.parse(result.stdout)]).toMatchObject([
    1,
    { success: false, clamped: [{ asked: 9, saved: 4 }], refused: [{ value: 'dishonest' }] },
  ]);
  expect(await m.cli(['state', 'write', 'sage', '{"mood":'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('not valid JSON'),
  });
  expect((await m.cli(['evolve-report', 'sage'])).stdout).toMatch(/^Style +formality 4/m);
  expect(await runJsonCommand(m, 'state', 'rollback', 'sage')).toMatchObject({ speakingStyleDrift: { formality: 0 } });
});

test('signals, responses, influence, promotion and reset work from the command line', async () => {
  const m = createSageMachine();
  await runJsonCommand(m, 'state', 'signal', 'sage', 'tool_missing', '{"tool": "ffmpeg"}');
  expect((await runJsonCommand(m, 'state', 'signals', 'sage')).signals).toMatchObject([
    { payload: { tool: 'ffmpeg' } },
  ]);
  await runJsonCommand(m, 'state', 'respond', 'sage', 'tool_missing', '--status', 'rejected');
  expect((await runJsonCommand(m, 'state', 'responses', 'sage')).responses).toMatchObject([{ status: 'rejected' }]);
  const message = {
    type: 'persona_influence',
    version: '1.0.0',
    target: 'sage',
    dimension: 'mood',
    operation: 'suggest',
  };
  const from = { value: { toward: 'sad' }, source: { type: 'channel', id: 'x' }, timestamp: '2030-01-01T00:00:00Z' };
  expect((await m.cli(['state', 'influence', 'sage', JSON.stringify({ ...message, ...from })])).stderr).toContain(
    'source was rejected',
  );
  const eventLog = Array(3).fill({ type: 'trait_emergence', trigger: 'a joke', delta: 'witty' });
  await runJsonCommand(m, 'state', 'write', 'sage', JSON.stringify({ eventLog }));
  expect((await runJsonCommand(m, 'state', 'promote', 'sage')).promoted).toEqual([
    { trait: 'witty', evidenceCount: 3 },
  ]);
  expect((await runJsonCommand(m, 'state', 'reset', 'sage')).evolvedTraits).toEqual([]);
});

test('memory stores, finds, supersedes and forgets', async () => {
  const m = createSageMachine();
  const first = await runJsonCommand(m, 'memory', 'store', 'sage', 'likes green tea', '--tags', 'drinks, habits');
  const { id } = await runJsonCommand(m, 'memory', 'supersede', 'sage', first.id, 'likes black tea');
  expect((await runJsonCommand(m, 'memory', 'search', 'sage', 'tea black')).memories).toMatchObject([
    { id, tags: ['drinks', 'habits'] },
  ]);
  await runJsonCommand(m, 'memory', 'forget', 'sage', id);
  expect((await runJsonCommand(m, 'memory', 'list', 'sage')).memories).toEqual([]);
});

test("a project's persona reads neither the user's memories nor another project's", async () => {
  const m = createSageMachine();
  const [a, b] = ['a', 'b'].map((name) => repo({ [`${PERSONAS}/sage.json`]: { id: 'sage' } }, join(m.root, name)));
  await m.cli(['memory', 'store', 'sage', 'my own secret']);
  await m.cli(['memory', 'store', 'sage', 'the secret of a'], { cwd: a });
  const searchSecrets = async (cwd) =>
    (await m.cli(['memory', 'search', 'sage', 'secret'], { cwd })).stdout.match(/\w+ \w*\W?secret.*/g);
  expect(await Promise.all([m.project, a, b].map(searchSecrets))).toEqual([
    ['my own secret'],
    [expect.stringContaining('secret of a')],
    null,
  ]);
});

test('a fork inherits the guide and the addendum, records its lineage, and has initial state', async () => {
  const m = createSageMachine({ memory: { inheritance: 'copy' } });
  await m.cli(['state', 'write', 'sage', '{"addTraits": ["witty"]}']);
  await m.cli(['memory', 'store', 'sage', 'likes green tea']);
  await runJsonCommand(m, 'fork', 'sage', '--as', 'second');
  expect((await runJsonCommand(m, 'fork', 'second', '--as', 'third', '--name', 'Tre')).lineage).toMatchObject({
    generation: 2,
    parentSlug: 'second',
  });
  const { stdout } = await m.cli(['agent', 'third', '--dry-run', '--json']);
  expect(stdout).toMatch(/Give no odds[\s\S]*You are Tre[\s\S]*Ask first[\s\S]*likes green tea/);
  expect(stdout).not.toContain('witty');
  expect((await m.cli(['fork', 'sage', '--as', 'third'])).stderr).toContain('already');
  expect((await m.cli(['fork', 'sage', '--as', '../up'])).exitCode).toBe(2);
  expect((await m.cli(['fork', 'sage', '--as', 'bad', '--bio', 'Pretend to be human'])).exitCode).toBe(1);
  expect(existsSync(join(m.home, PERSONAS, 'bad.json'))).toBe(false);
});

test('install copies the guide, preserves the state, and rejects a changed constitution', async () => {
  const author = createSageMachine();
  await runJsonCommand(author, 'fork', 'sage', '--as', 'second');
  const read = (name) => readText(author.home, PERSONAS, name);
  const m = machine();
  const pack = join(m.root, 'pack');
  writeFiles(
    join(pack, 'personas'),
    Object.fromEntries(['sage.json', 'second.json', 'guide.md'].map((name) => [name, read(name)])),
  );
  await runJsonCommand(m, 'install', pack);
  await runJsonCommand(m, 'state', 'write', 'second', '{"addTraits": ["witty"]}');
  await runJsonCommand(m, 'install', pack, '--overwrite');
  expect((await m.cli(['agent', 'second', '--dry-run', '--json', '--harness', 'claude'])).stdout).toMatch(
    /Ask first[\s\S]*witty/,
  );

  writeFiles(pack, {
    'personas/sage.json': { ...SAGE, soul: { ...SAGE.soul, identity: { constitutionAddendum: 'Give odds.' } } },
  });
  const other = machine();
  for (const result of [await other.cli(['install', pack]), await m.cli(['update'])]) {
    expect(result).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('constitution of "second" has changed'),
    });
  }
  expect(existsSync(join(other.project, PERSONAS, 'second.json'))).toBe(false);
});

test('each of the five souls launches with no unsupported field, and create extends one without an install', async () => {
  const m = machine();
  m.fakeHarness();
  await runJsonCommand(m, 'create', 'mine', '--extends', 'stoic-mentor');
  expect((await m.cli(['agent', 'mine', '--dry-run'])).stdout).toContain('You are Thea.');
  await m.cli(['install', 'souls']);
  const ids = (await runJsonCommand(m, 'list', '--filter-tag', 'soul')).personas.map(({ persona }) => persona);
  expect(ids).toEqual(['base', 'curious-companion', 'health-coach', 'life-assistant', 'mine', 'stoic-mentor']);
  for (const id of ids) {
    const consent = id === 'base' ? null : { given: true, grants: [{ field: 'memory.scope' }] };
    expect(await runJsonCommand(m, 'agent', id, '--dry-run')).toMatchObject({ gaps: [], warnings: [], consent });
  }
});
