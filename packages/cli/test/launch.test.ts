import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test, vi } from 'vitest';

const LEDGER = '.agentworkforce/workforce/ledger/launches.jsonl';
const withPersona = (fields = {}, project = {}) =>
  machine({ project: { [`${PERSONAS}/a.json`]: { id: 'a', ...fields }, 'src/a.txt': 'one\n', ...project } });

test.each(['claude', 'codex', 'opencode'])(
  "on %s, the agent's edit arrives and the harness's exit code is ours",
  async (harness) => {
    const { cli, project, fakeHarness } = withPersona(
      { mount: { ignoredPatterns: ['/.env'] } },
      { '.env': 'secret', 'AGENTS.md': 'x' },
    );
    const fake = fakeHarness('ls -A .. > seen.txt; exit 7');
    const result = await cli(
      ['agent', 'a@best', 'fix it', '--harness', harness, '--model', 'p/m', '--', '--extra', 'a b'],
      { cwd: join(project, 'src') },
    );

    expect(result.exitCode).toBe(7);
    expect(result.stderr).toMatch(new RegExp(`^a@best on ${harness}, model (p/)?m \\(@best was asked for\\)$`, 'm'));
    expect(readText(project, 'src/seen.txt').trim().split('\n').sort()).toEqual(['.agentworkforce', '.git', 'src']);
    expect(fake.call()?.args.join('|')).toContain('--extra|a b');
    expect(fake.call()?.args.join('|')).toContain('fix it');
  },
);

test('an input comes from --input, else its variable, else its default; an optional one may be empty', async () => {
  const inputs = {
    ONE: 'default',
    TWO: { env: 'SOURCE', default: 'default' },
    THREE: 'default',
    FOUR: { optional: true },
  };
  const { cli, fakeHarness } = withPersona({ inputs });
  const fake = fakeHarness();
  await cli(['agent', 'a', '--input', 'ONE=a=b'], { env: { ONE: 'variable', SOURCE: 'variable' } });
  expect(fake.call()?.env).toMatchObject({ ONE: 'a=b', TWO: 'variable', THREE: 'default', FOUR: '' });
});

test.each([
  ['a required input with no value', { inputs: { TOPIC: {} } }, [], 'TOPIC'],
  ['a missing sidecar', { claudeMd: 'gone.md' }, [], 'gone.md'],
  ['a misspelt restriction', { mount: { readOnlyPatterns: ['*'] } }, [], 'readonlyPatterns'],
  [
    'an unset variable',
    { mcpServers: { s: { type: 'http', url: 'http://127.0.0.1:1', headers: { A: '${GONE}' } } } },
    ['--trust'],
    'GONE',
  ],
  ['a field with no effect under --strict', { cloud: true }, ['--strict'], 'cloud: unused'],
  [
    'file rules with no sandbox',
    { mount: { readonlyPatterns: ['*'] } },
    ['--install-in-repo'],
    'cannot keep mount.readonlyPatterns',
  ],
])('%s stops a launch and a dry run before anything is written', async (_, fields, flags, message) => {
  const { cli, fakeHarness, home } = withPersona(fields);
  const fake = fakeHarness();
  for (const result of await Promise.all([cli(['agent', 'a', ...flags]), cli(['agent', 'a', '--dry-run', ...flags])])) {
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  }
  expect([fake.call(), readdirSync(home)]).toEqual([undefined, []]);
});

test('a launch names a broken file outside its chain, and a field with no effect, and goes on', async () => {
  const { cli, fakeHarness } = withPersona({ cloud: true }, { [`${PERSONAS}/other.json`]: '{' });
  fakeHarness();
  const { exitCode, stderr } = await cli(['agent', 'a']);
  expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/other\.json:1:2[\s\S]*warning: cloud: unused/)]);
});

test('fills a variable that has a default, and refuses a placeholder that a header would carry', async () => {
  const { cli, fakeHarness } = withPersona({ env: { A: '${SET:-x}', B: '${UNSET:-x}', C: '${env:SET}' } });
  const fake = fakeHarness();
  await cli(['agent', 'a', '--trust'], { env: { SET: 'set' } });
  expect(fake.call()?.env).toMatchObject({ A: 'set', B: 'x', C: 'set' });

  const server = { type: 'http', url: 'http://127.0.0.1:1', headers: { Authorization: 'Bearer $SET' } };
  const refused = await withPersona({ mcpServers: { s: server } }).cli(['agent', 'a', '--dry-run'], {
    env: { SET: 'set' },
  });
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('mcpServers.s.headers.Authorization') });
});

test('a harness that is not installed exits 127, before a sandbox is made', async () => {
  const { cli, home } = withPersona({ harness: 'codex' });
  expect(await cli(['agent', 'a'])).toMatchObject({
    exitCode: 127,
    stderr: expect.stringContaining('not installed'),
  });
  expect(readdirSync(home)).toEqual([]);
});

test('a dry run prints the very plan that a launch runs, and writes nothing', async () => {
  const { cli, fakeHarness, home } = withPersona({ systemPrompt: 'Be brief.', permissions: { deny: ['WebFetch'] } });
  const fake = fakeHarness();
  const plan = JSON.parse((await cli(['agent', 'a', 'hello', '--dry-run', '--json'])).stdout);
  expect((await cli(['agent', 'a', '--dry-run'])).stdout).toContain('| Be brief.');
  expect([fake.call(), readdirSync(home)]).toEqual([undefined, []]);

  await cli(['agent', 'a', 'hello']);
  const withoutIds = (args) => args.map((arg) => arg.replace(/\ba-\w+-\w+|[\da-f]{8}-[\da-f-]{27}/g, 'ID'));
  expect(withoutIds(fake.call()?.args)).toEqual(withoutIds(plan.args));
  expect(fake.call()?.cwd).toBe(plan.cwd);
});

describe('with no sandbox', () => {
  test.each([
    [{}, ['--install-in-repo']],
    [{ mount: { enabled: false } }, ['--trust']],
  ])('%j %j works in the project and leaves nothing of ours there', async (fields, flags) => {
    const { cli, fakeHarness, project } = withPersona(fields, { 'CLAUDE.md': 'x' });
    const fake = fakeHarness('cat CLAUDE.md > src/new.txt; rm src/a.txt');
    const { changedFiles } = JSON.parse((await cli(['run', 'a', 'go', '--json', ...flags])).stdout);
    expect([fake.call()?.cwd, readText(project, 'src/new.txt'), changedFiles]).toEqual([
      project,
      'x',
      ['src/a.txt', 'src/new.txt'],
    ]);
    expect(readdirSync(project).sort()).toEqual(['.agentworkforce', '.git', 'CLAUDE.md', 'src']);
  });

  test("refuses when the project's own rules hide a file", async () => {
    const result = await withPersona({}, { '.agentignore': '.env\n' }).cli(['agent', 'a', '--install-in-repo']);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('.agentignore') });
  });
});

describe('run', () => {
  const result = (fields) =>
    JSON.stringify({ type: 'result', subtype: 'success', is_error: false, session_id: 's', ...fields });

  test('reads the task from stdin and prints the answer alone on stdout', async () => {
    const { cli, fakeHarness, project } = withPersona();
    fakeHarness(`cat > task.txt; echo '${result({ result: 'done' })}'`);
    expect(await cli(['run', 'a', '-'], { input: 'the task' })).toMatchObject({ exitCode: 0, stdout: 'done' });
    expect(readText(project, 'task.txt')).toContain('the task');
  });

  test('a harness that exits 0 with no answer is a failure, at an unknown cost', async () => {
    const { cli, fakeHarness } = withPersona();
    fakeHarness();
    const { exitCode, stdout } = await cli(['run', 'a', 'go', '--json']);
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([
      1,
      { status: 'failed', costUsd: null, changedFiles: [], denials: [] },
    ]);
  });

  test('stops at timeoutSeconds and keeps the work so far', async () => {
    const { cli, fakeHarness } = withPersona({ harnessSettings: { timeoutSeconds: 2 } });
    fakeHarness('echo half > src/a.txt; sleep 600');
    const { exitCode, stdout } = await cli(['run', 'a', 'go', '--json']);
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([124, { status: 'timeout', changedFiles: ['src/a.txt'] }]);
  });
});

describe('signals', () => {
  test.each([
    ['SIGTERM', 143],
    ['SIGHUP', 129],
    ['SIGINT', 130],
  ] as const)('%s to the launcher alone reaches the harness, whose last edit survives', async (signal, exitCode) => {
    const { cli, fakeHarness, project, root } = withPersona();
    const name = signal.slice(3);
    fakeHarness(
      `trap 'echo ${name} > src/a.txt; trap - ${name}; kill -${name} $$' ${name}; sleep 600 & touch ${root}/ready; wait`,
    );
    const launch = cli(['agent', 'a']);
    await vi.waitUntil(() => existsSync(join(root, 'ready')), { timeout: 60_000 });
    launch.kill(signal);
    // An orphaned sleep would keep the output pipes open, and this would never resolve.
    expect((await launch).exitCode).toBe(exitCode);
    expect(readText(project, 'src/a.txt')).toBe(`${name}\n`);
  });
});

describe('the ledger', () => {
  const files = { [`${PERSONAS}/notes.md`]: 'one\ntwo\n', [`${PERSONAS}/s/SKILL.md`]: 'skill\n' };
  const launched = async (changes = {}) => {
    const { cli, fakeHarness, home, project } = withPersona({ claudeMd: 'notes.md', skills: ['./s'] }, files);
    fakeHarness();
    writeFiles(project, changes);
    await cli(['agent', 'a', '--trust']);
    return JSON.parse(readText(home, LEDGER)).tags;
  };

  test("records five tags, with a version that follows the persona's content and not its place", async () => {
    const edits = [
      {},
      { [`${PERSONAS}/notes.md`]: 'one\r\ntwo\r\n' },
      { [`${PERSONAS}/notes.md`]: 'other' },
      { [`${PERSONAS}/s/more.md`]: 'x' },
    ];
    const [first, elsewhere, ...edited] = await Promise.all(edits.map(launched));
    expect(first).toEqual({
      agentworkforce: '1',
      persona: 'a',
      personaTier: 'best-value',
      personaVersion: expect.stringMatching(/^[\da-f]{64}$/),
      personaSource: 'cwd',
    });
    expect(elsewhere).toEqual(first);
    expect(new Set([first, ...edited].map((tags) => tags.personaVersion)).size).toBe(3);
  });

  test.each([
    [['--no-launch-metadata'], {}],
    [[], { AGENTWORKFORCE_LAUNCH_METADATA: '0' }],
  ])('%j %j records nothing', async (flags, env) => {
    const { cli, fakeHarness, home } = withPersona();
    fakeHarness();
    expect((await cli(['agent', 'a', ...flags], { env })).exitCode).toBe(0);
    expect(existsSync(join(home, LEDGER))).toBe(false);
  });
});
