import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, CLI, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';

const CONFIG = '.agentworkforce/workforce/config.json';
const json = async (result) => JSON.parse((await result).stdout);

const catalog = () =>
  machine({
    project: {
      [`${PERSONAS}/debugger.json`]: {
        id: 'debugger',
        intent: 'debugging',
        tags: ['debugging'],
        description: 'Finds causes.',
        tiers: { best: { harness: 'codex', model: 'big' }, 'best-value': { harness: 'opencode', model: 'p/mid' } },
      },
      'src/a.txt': 'a',
    },
    home: { [`${PERSONAS}/writer.yaml`]: 'id: writer\ndefaultTier: minimum\ndescription: "Writes\\n\\e[2Jdocs."\n' },
  });

describe('list', () => {
  test('keeps many YAML personas parsed, and sees an edit, a fault and a spoilt cache at once', async () => {
    const file = (n, text) => ({ [`${PERSONAS}/p${n}.yaml`]: `id: p${n}\ndescription: ${text}\n` });
    const files = Object.assign({}, ...Array.from({ length: 60 }, (_, n) => file(n, 'old')));
    const { cli, project, home, fakeHarness } = machine({ project: files });
    fakeHarness();
    const cache = join(home, '.agentworkforce/workforce/cache');
    const described = async (id) => (await json(cli(['list', '--json']))).personas.find((row) => row.persona === id);

    await cli(['agent', 'p1', '--dry-run']);
    expect(existsSync(cache)).toBe(false);
    expect((await described('p1')).description).toBe('old');
    expect(readdirSync(cache)).toEqual(['parsed-yaml.json']);
    writeFiles(project, { ...file(1, 'new'), ...file(2, '[') });
    expect((await described('p1')).description).toBe('new');
    expect(await described('p2')).toBeUndefined();
    writeFiles(cache, { 'parsed-yaml.json': '{"version":1,"entries":[["id' });
    expect((await described('p3')).description).toBe('old');
  });

  test('has one row a persona, at the tier that show and a launch use', async () => {
    const { cli, project, fakeHarness } = catalog();
    fakeHarness();
    const options = { cwd: join(project, 'src') };
    const [{ personas }, shown, plan] = await Promise.all(
      [['list'], ['show', 'debugger'], ['agent', 'debugger', '--dry-run']].map((args) =>
        json(cli([...args, '--json'], options)),
      ),
    );
    expect(personas.map((row) => `${row.persona} ${row.source} ${row.rating}`)).toEqual([
      'debugger cwd best',
      'persona-maker library best',
      'writer user minimum',
    ]);
    expect(personas[0]).toEqual({
      persona: 'debugger',
      source: 'cwd',
      harness: 'codex',
      model: 'big',
      intent: 'debugging',
      tags: ['debugging'],
      description: 'Finds causes.',
      rating: 'best',
    });
    expect(shown).toMatchObject({ source: 'cwd', spec: { id: 'debugger' } });
    expect(Object.keys(shown.spec.tiers)).toEqual(['best']);
    expect(plan).toMatchObject({ tier: 'best', harness: 'codex', model: 'big' });
  });

  test.each([
    ['--all --filter-tag debugging', ['debugger@best', 'debugger@best-value', 'debugger@minimum']],
    ['--filter-rating minimum', ['debugger@minimum', 'persona-maker@minimum', 'writer@minimum']],
    ['--all --filter-harness opencode', ['debugger@best-value']],
    ['--profile quality', ['debugger@best', 'persona-maker@best', 'writer@best']],
  ])('%s', async (flags, rows) => {
    const { personas } = await json(catalog().cli(['list', '--json', ...flags.split(' ')]));
    expect(personas.map((row) => `${row.persona}@${row.rating}`)).toEqual(rows);
  });

  test("keeps a description's control characters off the terminal", async () => {
    const { cli } = catalog();
    expect((await cli(['list'])).stdout).toMatch(/^writer +user +claude +haiku +minimum +Writes \\u001b\[2Jdocs\.$/m);
    expect((await cli(['list', '--no-display-description'])).stdout).not.toContain('Writes');
  });

  test('names a broken file and lists the rest', async () => {
    const { cli, project } = catalog();
    writeFiles(project, { [`${PERSONAS}/writer.json`]: '{\n  "id": "writer" oops' });
    const { stdout, stderr, exitCode } = await cli(['list']);
    expect(stderr).toContain(`${PERSONAS}/writer.json:2:18`);
    expect([exitCode, stdout.includes('debugger'), stdout.includes('writer')]).toEqual([0, true, false]);
  });
});

describe('show', () => {
  test('sends a large persona through a slow pipe whole', async () => {
    const { env, project } = machine({
      project: { [`${PERSONAS}/a.json`]: { id: 'a', systemPrompt: 'x'.repeat(200_000) } },
    });
    const { stdout } = await execa('sh', ['-c', '"$0" "$1" show a --all --json | dd bs=512', process.execPath, CLI], {
      cwd: project,
      env,
      extendEnv: false,
    });
    expect(JSON.parse(stdout).spec.tiers.minimum.systemPrompt).toHaveLength(200_000);
  });

  test('--explain names the file behind each value', async () => {
    const { cli, project, home } = catalog();
    writeFiles(project, { [`${PERSONAS}/mine.json`]: { id: 'mine', extends: 'writer', model: 'sonnet' } });
    const { stdout } = await cli(['show', 'mine', '--explain']);
    expect(stdout).toMatch(new RegExp(`^defaultTier: "minimum" +# ${home}/${PERSONAS}/writer.yaml$`, 'm'));
    expect(stdout).toMatch(new RegExp(`^tiers.minimum.model: "sonnet" +# ${PERSONAS}/mine.json$`, 'm'));
  });
});

describe('validate', () => {
  test('reports every problem at once and exits 1', async () => {
    const { cli } = machine({
      project: {
        [`${PERSONAS}/a.json`]: { id: 'a', harness: 'x', claudeMd: 'gone.md', mount: { readOnlyPatterns: [] } },
        [`${PERSONAS}/b.yaml`]: 'id: b\nextends: nobody\ntags: 1\n',
      },
    });
    const { stderr, exitCode } = await cli(['validate']);
    expect(exitCode).toBe(1);
    expect(stderr).toContain(
      `error: unknown field "readOnlyPatterns" in mount\n  ${PERSONAS}/a.json:6:5\n  Did you mean "readonlyPatterns"?`,
    );
    expect(stderr.match(/[ab]\.\w+:\d+:\d+/g)).toEqual([
      'a.json:3:3',
      'a.json:4:3',
      'a.json:6:5',
      'b.yaml:3:1',
      'b.yaml:2:1',
    ]);
  });

  test('finds restrictions that a slip would make protect nothing, as a launch does', async () => {
    const deny = [
      'Wirte',
      'bash(git push *)',
      'Shell',
      'mcp__gihub__merge',
      'mcp__github__merge',
      'mcp__other',
      'TodoRead',
    ];
    const mcpServers = { github: { type: 'stdio', command: 'x' } };
    const { cli } = machine({ home: { [`${PERSONAS}/a.json`]: { id: 'a', permissions: { deny }, mcpServers } } });
    const { problems } = await json(cli(['validate', '--json']));
    expect(problems.map(({ hint }) => /"(.*)"/.exec(hint)?.[1])).toEqual(['Write', 'Bash', 'Bash', 'github']);
    expect(await cli(['agent', 'a', '--dry-run'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Wirte'),
    });
  });

  test('checks named files with their siblings, and fails on one that is missing', async () => {
    const { cli } = machine({
      project: {
        'pack/a.json': { id: 'a', extends: 'b' },
        'pack/b.json': { id: 'b' },
        'pack/package.json': { name: 'x' },
      },
    });
    expect(await json(cli(['validate', 'pack/a.json', '--json']))).toMatchObject({ valid: true, problems: [] });
    expect(await cli(['validate', 'gone/c.json'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('gone/c.json'),
    });
  });

  test("passes the example pack and this repository's own personas", async () => {
    const result = await machine().cli(['validate', 'examples/acme-personas/personas', PERSONAS], { cwd: CHECKOUT });
    expect(result).toMatchObject({ exitCode: 0, stdout: '3 files checked: all valid' });
  });
});

describe('sources', () => {
  test('adds and removes folders under one name each, keeping the rest of the config', async () => {
    const { cli, home, project } = machine({
      home: { [CONFIG]: '{\n  // mine\n  "profile": "quality",\n}\n' },
      project: { 'one/a.json': { id: 'a' }, 'two/b.json': { id: 'b' } },
    });
    await cli(['sources', 'add', 'one']);
    const { sources } = await json(cli(['sources', 'add', 'two', '--position', '1', '--json']));
    expect(sources.map((row) => row.source)).toEqual(['cwd', 'dir:1', 'dir:2', 'user', 'library']);
    expect(sources[1]).toEqual({
      cascade: '2',
      config: '1',
      source: 'dir:1',
      exists: 'yes',
      dir: join(project, 'two'),
    });
    expect((await json(cli(['show', 'a', '--json']))).source).toBe('dir:2');

    const { stdout } = await cli(['sources', 'remove', '2']);
    expect(stdout).toMatch(/^dir:1 +yes +\S+two\nuser /m);
    expect(readText(home, CONFIG)).toMatch(/\/\/ mine\s+"profile": "quality"/);
  });

  test('never overwrites a config that it cannot read', async () => {
    const { cli, home } = machine({ home: { [CONFIG]: '{ "personaDirs": [' } });
    expect(await cli(['sources', 'add', '.'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('config.json:1:'),
    });
    expect(readText(home, CONFIG)).toBe('{ "personaDirs": [');
  });
});

test('harness check is usable in scripts', async () => {
  const { cli, fakeHarness, bin } = machine();
  expect((await cli(['harness', 'check'])).exitCode).toBe(1);
  fakeHarness('', ['codex']);
  const result = await cli(['harness', 'check', '--json']);
  expect(result.exitCode).toBe(0);
  expect(JSON.parse(result.stdout).harnesses).toMatchObject([
    { available: false },
    { harness: 'codex', available: true, version: '9.9.9', path: join(bin, 'codex') },
    { available: false },
  ]);
});

test.each([
  ['agent --dry-rn debugger', 2, /unknown option '--dry-rn'\s+\(Did you mean --dry-run\?\)/],
  ['agent debuger', 1, /Did you mean "debugger"\?/],
  ['agent debugger@bets', 2, /unknown tier "bets".*\s+Did you mean "best"\?/],
  ['agent debugger fix the bug', 2, /Put the prompt in quotes/],
  ['agent debugger --input X=1', 2, /has no input named X/],
  ['run debugger', 2, /missing required argument 'prompt'/],
  ['run debugger go --timeout soon', 2, /number of seconds/],
  ['lsit', 2, /Did you mean list\?/],
  ['list --filter-rating top', 2, /best, best-value, minimum/],
])('"%s" gets a short, accurate message', async (line, exitCode, message) => {
  const result = await catalog().cli(line.split(' '));
  expect(result).toMatchObject({ exitCode, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr.split('\n').length).toBeLessThanOrEqual(3);
});

test('prints its version', async () => {
  expect((await machine().cli(['--version'])).stdout).toBe(JSON.parse(readText(CHECKOUT, 'package.json')).version);
});

test.each([
  ['ag', 'ag', 'agent'],
  ['agent --profile economy de', 'de', 'debugger'],
  ['show debugger@best-', 'debugger@best-', 'debugger@best-value'],
  ['show debugger@m', '@m', '@minimum'],
  ['run --harness ', '', 'claude codex opencode'],
  ['sources add --po', '--po', '--position'],
])('bash completes "%s"', async (line, word, found) => {
  const { env, project } = catalog();
  const script = `agentworkforce() { node "${CLI}" "$@"; }; source <(agentworkforce completion bash)
    COMP_LINE="agentworkforce $1"; COMP_POINT=\${#COMP_LINE}; _agentworkforce agentworkforce "$2"; echo "\${COMPREPLY[*]}"`;
  expect(
    (await execa('bash', ['-c', script, 'bash', line, word], { cwd: project, env, extendEnv: false, stdin: 'ignore' }))
      .stdout,
  ).toBe(found);
});

test('`show` masks the credentials that a persona writes out, in every form', async () => {
  const persona = {
    id: 'a',
    env: { API_TOKEN: 'marker-env', OTHER_TOKEN: '${OTHER}' },
    inputs: { DB_PASSWORD: 'marker-input' },
    mcpServers: { s: { type: 'stdio', command: 's', args: ['--api-key', 'marker-arg'] } },
  };
  const { cli } = machine({ project: { [`${PERSONAS}/a.json`]: persona } });
  for (const flags of [[], ['--explain'], ['--explain', '--json']]) {
    const { stdout } = await cli(['show', 'a', ...flags]);
    expect(stdout).not.toContain('marker');
    expect(stdout).toMatch(/API_TOKEN"?: "?<secret>.*\$\{OTHER\}/s);
  }
});

test('`show` takes a path, `validate` an id, and `create` takes --user', async () => {
  const { cli, home } = machine({ project: { 'agent.md': '---\nname: native\ndescription: d\n---\nBe brief.\n' } });
  expect((await json(cli(['show', './agent.md@best', '--json']))).spec.tiers.best.systemPrompt).toContain('Be brief.');
  await cli(['create', 'mine', '--user']);
  const files = [join(home, PERSONAS, 'mine.json')];
  expect(await json(cli(['validate', 'mine', '--json']))).toMatchObject({ valid: true, files });
});
