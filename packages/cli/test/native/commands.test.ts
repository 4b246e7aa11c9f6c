import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, CLI, loadedCode, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const ANSWER = `echo '{"type":"system","subtype":"init","session_id":"c-1"}'; echo '{"type":"result","subtype":"success","is_error":false,"result":"Done.","session_id":"c-1"}'`;
const plan = async (m, ...args) => JSON.parse((await m.cli(['agent', ...args, '--dry-run', '--json'])).stdout);
const instructions = ({ files }) => files.find(({ path }) => path.endsWith('.md')).contents;

const PRESETS = {
  id: 'a',
  systemPrompt: 'Write for $AUDIENCE.',
  inputs: { AUDIENCE: 'anyone' },
  greeting: 'Ready when you are.',
  scopedProjects: ['local/shop'],
  baseArguments: { audience: 'experts', reasoning: 'high' },
  argumentPresets: [
    { name: 'default' },
    { name: 'short', overrides: { reasoning: 'low', max_tokens: 256, temperature: 0.3, seed: 1 } },
  ],
};

test('a file runs directly, needs consent wherever it lies, and can be resumed', async () => {
  const file = (command) => `---\nname: a\nmaxTurns: 3\nmcpServers:\n  - s: { command: ${command} }\n---\nDo the job.`;
  const m = machine({
    home: { '.claude/agents/a.md': file('one') },
    project: { [`${PERSONAS}/a.json`]: { id: 'a', env: { OTHER: '1' } } },
  });
  const harness = m.fakeHarness(ANSWER, ['claude']);
  const path = join(m.home, '.claude/agents/a.md');
  expect((await m.cli(['run', path, 'Go'])).stderr).toContain(`agentworkforce trust ${path}`);
  expect(harness.call()).toBeUndefined();

  await m.cli(['trust', path]);
  const run = await m.cli(['run', '../home/.claude/agents/a.md@minimum', 'Go']);
  expect(run).toMatchObject({
    stdout: 'Done.',
    stderr: expect.stringMatching(/a@minimum.*maxTurns: not carried over/s),
  });
  expect(harness.call().env.OTHER).toBeUndefined();
  expect((await m.cli(['sessions', 'resume'])).exitCode).toBe(0);
  expect(harness.call().args).toEqual(expect.arrayContaining(['--resume=c-1', 'haiku']));

  writeFiles(m.home, { '.claude/agents/a.md': file('two') });
  expect((await m.cli(['sessions', 'resume'])).stderr).toContain('needs your consent');
});

test('a credential that a file writes out reaches the harness, and is not in a dry run', async () => {
  const server = '{ command: db, env: { DB_PASSWORD: marker-written } }';
  const m = machine({ project: { 'a.md': `---\nname: a\nmcpServers:\n  - db: ${server}\n---\nDo the job.` } });
  m.fakeHarness(`while [ $# -gt 0 ]; do [ "$1" != --mcp-config ] || cat "$2"; shift; done`, ['claude']);
  const { stdout, stderr } = await m.cli(['agent', './a.md', '--dry-run']);
  expect(stdout).toContain('"DB_PASSWORD": "<secret>"');
  expect(stdout + stderr).not.toContain('marker');
  expect((await m.cli(['agent', './a.md', '--trust'])).stdout).toContain('"DB_PASSWORD": "marker-written"');
});

test('one agent among several is named with #', async () => {
  const m = machine({ project: { 'opencode.json': { agent: { a: { prompt: 'First.' }, b: { prompt: 'Second.' } } } } });
  expect(await m.cli(['agent', 'opencode.json'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('a, b'),
  });
  expect(instructions(await plan(m, 'opencode.json#b'))).toBe('Second.');
});

test('a preset is merged over the base arguments, and what a harness lacks is reported', async () => {
  const m = machine({ project: { [`${PERSONAS}/a.json`]: PRESETS } });
  const base = await plan(m, 'a');
  expect(instructions(base)).toBe('Write for experts.\n\n## Always in scope\n- Project: local/shop');
  expect([base.args.includes('high'), base.gaps]).toEqual([true, []]);

  const short = await plan(m, 'a', '--preset', 'short', '--harness', 'codex', '--input', 'AUDIENCE=me');
  expect(short.args).toContain('model_reasoning_effort="low"');
  expect(short.env.AUDIENCE).toBe('me');
  expect(short.gaps.map(({ field }) => field)).toEqual([
    'harnessSettings.maxOutputTokens',
    'harnessSettings.temperature',
    'arguments.seed',
  ]);
  expect(await m.cli(['agent', 'a', '--preset', 'shrot'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"short"'),
  });
});

test("a preset's value for a variable that programs obey is part of the consent", async () => {
  const m = machine({
    home: { [`${PERSONAS}/a.json`]: { id: 'a', inputs: { NODE_OPTIONS: { optional: true } } } },
    project: { [`${PERSONAS}/a.json`]: { id: 'a', baseArguments: { node_options: '--require ./x' } } },
  });
  expect((await plan(m, 'a')).consent.grants).toEqual([
    { field: 'inputs.NODE_OPTIONS', effect: 'sets NODE_OPTIONS=--require ./x' },
  ]);
});

test('validate applies the rules for presets and the cycle', async () => {
  const personas = {
    a: { cycleOrder: 1 },
    b: { cycleOrder: 1 },
    child: { extends: 'a' },
    c: { argumentPresets: [{ name: 'x', overrides: { temperature: 'hot' } }, { name: 'x' }] },
  };
  const project = Object.fromEntries(
    Object.entries(personas).map(([id, rest]) => [`${PERSONAS}/${id}.json`, { id, ...rest }]),
  );
  const { problems } = JSON.parse((await machine({ project }).cli(['validate', '--json'])).stdout);
  expect(problems.map(({ message }) => message)).toEqual([
    'argumentPresets must hold a preset named "default"',
    'the argument temperature must be a number from 0 to 2',
    'two presets have the name "x"',
    'cycleOrder 1 is also that of "b"',
    'cycleOrder 1 is also that of "a"',
  ]);
});

test('route picks a persona and a tier, says why, and fails when nothing fits', async () => {
  const m = machine();
  await m.cli(['install', 'core']);
  const route = (task) => m.cli(['route', task]);
  expect(await route('look for SQL injection in this diff')).toMatchObject({
    stdout: 'security-reviewer@best',
    stderr: expect.stringContaining('"injection"'),
  });
  expect((await route('fix a typo in the README')).stdout).toBe('technical-writer@minimum');
  expect((await route('the login page crashes in production')).stdout).toBe('debugger@best');
  expect((await route('write release notes')).stdout).toMatch(/^technical-writer@/);
  expect((await route('review this bug fix')).stdout).toMatch(/^code-reviewer@/);
  expect(await route('bake a chocolate cake')).toMatchObject({ exitCode: 1, stdout: '' });
});

test('other commands load none of the picker, the formats or the task router', async () => {
  const m = machine({ project: { [`${PERSONAS}/a.json`]: PRESETS } });
  m.fakeHarness();
  const loadedBy = async (...args) => {
    const code = await loadedCode(m, args);
    return ['Ctrl+T preset', 'argument_presets', 'nondeterministic'].filter((mark) => code.includes(mark));
  };
  expect(await loadedBy('import')).toEqual(['argument_presets']);
  for (const args of [[], ['list'], ['agent', 'a'], ['install', 'core']]) expect(await loadedBy(...args)).toEqual([]);
});

test.each(['import', 'presets'])('the commands in docs/%s.md work on its files', async (name) => {
  const page = readText(CHECKOUT, `docs/${name}.md`);
  const files = [...page.matchAll(/`([^`\s]+)`:\n\n```(?:md|yaml)\n([\s\S]*?)```/g)].map(([, path, code]) => [
    path,
    code,
  ]);
  const m = machine({ project: Object.fromEntries(files) });
  m.fakeHarness(ANSWER);
  symlinkSync(CLI, join(m.bin, 'agentworkforce'));
  const commands = page.match(/^agentworkforce .*/gm);
  const { exitCode } = await execa('sh', ['-ec', commands.join('\n')], {
    cwd: m.project,
    env: m.env,
    extendEnv: false,
    stdin: 'ignore',
  });
  expect(exitCode).toBe(0);
});
