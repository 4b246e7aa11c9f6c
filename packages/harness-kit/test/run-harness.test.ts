import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, machine, readText, writeFiles } from '@agentworkforce/testkit';
import { pseudoTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { expect, test, vi } from 'vitest';
import { detectHarnesses, installedHarnesses, runHarness } from '../src/index.js';
import { planFor } from './launch.js';

const PATIENT = { timeout: 30_000 };
/** Starts a process in a session of its own, as a harness does with a command, and says when it is there. */
const GRANDCHILD = `setsid sh -c 'echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 100' & until [ -e pid ]; do sleep 0.02; done`;

const started = (m) => vi.waitFor(() => readText(m.project, 'pid').trim(), PATIENT);
const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim());

/** A command that runs a plan in a process of its own. */
function launcher(m, plan): string[] {
  const sdk = join(CHECKOUT, 'packages/harness-kit/dist/index.js');
  writeFiles(m.root, {
    'launch.mjs': `import { runHarness } from '${sdk}';
      process.exitCode = (await runHarness(${JSON.stringify(plan)}, { env: process.env })).exitCode;`,
  });
  return [process.execPath, join(m.root, 'launch.mjs')];
}

test.each(HARNESSES)('%s gets its secrets in its environment, and none is left on disk', async (harness) => {
  const m = machine();
  const fake = m.fakeHarness('stat -c %a ../stage-* ../stage-*/*.* | sort -u > modes; exit 7');
  const persona = {
    systemPrompt: 'Use $GIVEN_TOKEN',
    inputs: { GIVEN_TOKEN: {}, TEXT: { default: '${KEY}' } },
    inputValues: { GIVEN_TOKEN: 'marker-given' },
    env: { COPY: 'a-${KEY}' },
    mcpServers: { a: { type: 'stdio', command: 'server', env: { OTHER: '${KEY}' } } },
  };
  const env = { ...m.env, KEY: 'marker-key' };
  const plan = planFor(m, harness, persona, { env, headless: false });

  expect(await runHarness(plan, { env })).toMatchObject({ status: 'failed', exitCode: 7 });
  expect(fake.call().env).toMatchObject({ GIVEN_TOKEN: 'marker-given', COPY: 'a-marker-key', TEXT: '${KEY}' });
  expect(fake.call().args.join(' ')).not.toContain('marker');
  expect(readText(m.project, 'modes')).toBe('600\n700\n');
  expect(spawnSync('grep', ['-Rl', 'marker-', plan.place.stageDir, m.home], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: '',
  });
  expect(readdirSync(m.home, { recursive: true }).filter((name) => name.endsWith('.toml'))).toEqual([]);
});

test.each(HARNESSES)(
  'a headless %s that exits 0 with no answer has failed, and its message holds no secret',
  async (harness) => {
    const m = machine();
    m.fakeHarness('echo "bad key $COPY" >&2');
    const env = { ...m.env, KEY: 'marker-key' };
    const outcome = await runHarness(planFor(m, harness, { env: { COPY: '${KEY}' } }, { env }), { env });

    expect(outcome).toMatchObject({ status: 'failed', exitCode: 0, usage: null, costUsd: null });
    expect(outcome.error).toMatch(/ended without an answer: bad key \$\{KEY\}$/);
  },
);

test('a harness that uses a tool without having run the hooks is stopped', async () => {
  const m = machine();
  m.fakeHarness(`echo '{"type":"item.started","item":{"type":"command_execution","command":"ls"}}'; sleep 100`);
  const outcome = await runHarness(planFor(m, 'codex', { permissions: { deny: ['Bash(rm *)'] } }), { env: m.env });

  expect(outcome).toMatchObject({ status: 'failed', error: expect.stringContaining('did not run the hooks') });
});

test('a harness that is not installed is named, with how to get it', async () => {
  const m = machine();
  m.fakeHarness('', ['codex']);
  const env = { ...m.env, PATH: m.bin };

  await expect(runHarness(planFor(m, 'claude'), { env })).rejects.toMatchObject({ code: 'harness-not-found' });
  expect(installedHarnesses(env)).toEqual(['codex']);
  expect(await detectHarnesses({ env })).toMatchObject([
    { available: false },
    { available: true, version: '9.9.9' },
    { available: false },
  ]);
});

test('a run past its time limit is stopped by force if it will not stop', async () => {
  const m = machine();
  m.fakeHarness(`trap '' TERM; while :; do sleep 1; done`);
  const plan = planFor(m, 'claude', { harnessSettings: { timeoutSeconds: 1 } });

  expect(await runHarness(plan, { env: m.env })).toMatchObject({ status: 'timeout', exitCode: 137 });
});

test.each([
  ['directly', undefined],
  [
    'through bubblewrap',
    ({ command, args, cwd }) => ({
      command: 'bwrap',
      args: ['--dev-bind', '/', '/', '--die-with-parent', command, ...args],
      cwd,
    }),
  ],
])("the caller's signal reaches the harness %s, and no descendant stays", async (_, wrap) => {
  const m = machine();
  m.fakeHarness(`trap 'echo saved > work; exit 3' HUP; ${GRANDCHILD}; wait`);
  const stop = new AbortController();
  const running = runHarness(planFor(m, 'claude', {}, { headless: false }), { env: m.env, signal: stop.signal, wrap });
  const pid = await started(m);
  stop.abort('SIGHUP');

  expect(await running).toMatchObject({ status: 'cancelled', exitCode: 129 });
  expect([readText(m.project, 'work'), isRunning(pid)]).toEqual(['saved\n', false]);
});

test('a harness that dies of a signal gives 128 plus the signal, and leaves no orphan', async () => {
  const m = machine();
  m.fakeHarness(`${GRANDCHILD}; kill -KILL $$`);

  expect(await runHarness(planFor(m, 'opencode'), { env: m.env })).toMatchObject({ status: 'failed', exitCode: 137 });
  expect(isRunning(await started(m))).toBe(false);
});

test('a harness does not outlive a launcher that is killed', async () => {
  const m = machine();
  m.fakeHarness('cat > /dev/null; echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 100');
  const [node, script] = launcher(m, planFor(m, 'claude'));
  const child = spawn(node, [script], { env: m.env, stdio: 'ignore' });
  const pid = await started(m);
  child.kill('SIGKILL');

  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENT);
});

test('the terminal is restored after a harness is killed in raw mode', async () => {
  const m = machine();
  m.fakeHarness(`stty raw -echo; printf '\\033[?1049hfull screen'; kill -KILL $$`);
  const terminal = await pseudoTerminal(launcher(m, planFor(m, 'claude', {}, { headless: false })), {
    cwd: m.project,
    env: m.env,
  });

  expect(await terminal.exit()).toEqual({ exitCode: 137, terminalRestored: true });
  expect(await terminal.screen()).not.toContain('full screen');
  await terminal.close();
});

test("in a mirror with no guard, the environment does not give the real project's path away", async () => {
  const m = machine();
  const mirror = join(m.root, 'mirror');
  mkdirSync(mirror);
  const fake = m.fakeHarness('touch here');
  const env = { ...m.env, PWD: m.project, OLDPWD: m.project, INIT_CWD: join(m.project, 'src') };
  await runHarness(planFor(m, 'claude', {}, { place: { workRoot: mirror, cwd: mirror } }), { env });

  expect(existsSync(join(mirror, 'here'))).toBe(true);
  expect(Object.values(fake.call().env).filter((value) => value.includes(m.project))).toEqual([]);
});

test("Claude Code gets a credential that was given as an input, for a server's header", async () => {
  const m = machine();
  const harness = m.fakeHarness();
  const mcpServers = { a: { type: 'http', url: 'http://127.0.0.1/', headers: { Authorization: 'Bearer ${PAT}' } } };
  await runHarness(planFor(m, 'claude', { inputs: { PAT: {} }, inputValues: { PAT: 'given' }, mcpServers }), m);
  expect(harness.call()?.env.AGENTWORKFORCE_MCP_SECRET_1).toBe('Bearer given');
});

test('an input that is too long for a variable reaches the prompt alone, and such an env is refused in words', async () => {
  const m = machine();
  const long = 'x'.repeat(2e6);
  m.fakeHarness(`cat ${m.root}/stage-*/instructions.md > seen`);
  const plan = planFor(m, 'claude', { systemPrompt: '$DIFF', inputs: { DIFF: {} }, inputValues: { DIFF: long } });
  await runHarness(plan, m);
  expect([readText(m.project, 'seen').length, plan.gaps.map(({ field }) => field)]).toEqual([2e6, ['inputs.DIFF']]);
  await expect(runHarness(planFor(m, 'claude', { env: { A: long } }), m)).rejects.toMatchObject({ code: 'too-large' });
});
