import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { machine, writeFiles } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import ignore from 'ignore';
import { describe, expect, test } from 'vitest';
import { HARNESS_CONFIG_PATTERNS, renderPersonaInputs, resolvePersonaInputs, resolveStringMap } from '../src/index.js';
import { planFor } from './launch.js';

const m = machine({ project: { 'CLAUDE.md': '\uFEFFClaude rules\r\n', 'AGENTS.md': 'Agent rules\n' } });
const staged = (plan, name) => plan.files.find(({ path }) => path.endsWith(name))?.contents;
const instructions = (persona, request?, on = m) => staged(planFor(on, 'claude', persona, request), 'instructions.md');

describe.each(HARNESSES)('a plan for %s', (harness) => {
  test('holds no secret, however it is printed, and writes nothing', () => {
    const persona = {
      systemPrompt: 'Use $API_TOKEN and $GIVEN_KEY in $PLACE.',
      inputs: { API_TOKEN: {}, GIVEN_KEY: {}, PLACE: { default: 'docs/' } },
      inputValues: { GIVEN_KEY: 'marker-given' },
      env: { COPY: '$PLAIN' },
      mcpServers: {
        a: { type: 'stdio', command: 'server', args: ['--key=${PLAIN}'], env: { KEY: '${GIVEN_KEY}' } },
        b: { type: 'http', url: 'http://127.0.0.1/${PLAIN}', headers: { Authorization: 'Bearer ${API_TOKEN}' } },
        c: { type: 'sse', url: 'http://127.0.0.1/', headers: { 'X-Key': '${PLAIN}' } },
      },
    };
    const plan = planFor(m, harness, persona, { env: { ...m.env, API_TOKEN: 'marker-input', PLAIN: 'marker-plain' } });

    expect(JSON.stringify(plan) + inspect(plan, { depth: null, showHidden: true })).not.toContain('marker');
    expect(JSON.stringify(plan)).toContain('Use ${API_TOKEN} and ${input:GIVEN_KEY} in docs/.');
    expect([existsSync(plan.place.stageDir), readdirSync(m.home)]).toEqual([false, []]);
  });

  test('keeps out an input whose name is harmless, when its value, its source or its use marks it', () => {
    const persona = {
      inputs: { GH: {}, DB: {}, FEED: {}, REGION: {}, TASK: {} },
      inputValues: { GH: 'marker-gh', DB: 'postgres://u:marker@db/x', REGION: 'north', TASK: 'See http://a:1 or b@c' },
      env: { A: '$FEED', B: '${REGION}' },
      mcpServers: { b: { type: 'http', url: 'http://127.0.0.1/', headers: { Authorization: 'Bearer ${GH}' } } },
    };
    const plan = planFor(m, harness, persona, { env: { ...m.env, FEED: 'marker-feed' } });
    expect(JSON.stringify(plan)).not.toContain('marker');
    expect(plan.env).toMatchObject({ A: '${FEED}', B: 'north', TASK: persona.inputValues.TASK });
  });

  test('is refused when a server refers to an unset variable, naming both', () => {
    const mcpServers = { tracker: { type: 'http', url: 'http://127.0.0.1/', headers: { 'X-Key': '${TRACKER_KEY}' } } };
    expect(() => planFor(m, harness, { mcpServers }, { env: { ...m.env, TRACKER_KEY: '' } })).toThrow(
      'mcpServers.tracker.headers.X-Key refers to TRACKER_KEY, which is not set',
    );
  });

  test('keeps an opening message that is too long for an argument in a file', () => {
    const prompt = 'long '.repeat(40_000);
    const plan = planFor(m, harness, {}, { headless: false, prompt });

    expect(staged(plan, 'task.md')).toBe(prompt);
    expect(plan.args.at(-1)).toContain('task.md');
  });

  test('has a time limit only when headless', () => {
    const persona = { harnessSettings: { timeoutSeconds: 5 } };
    expect(planFor(m, harness, persona).timeoutSeconds).toBe(5);
    expect(planFor(m, harness, persona, { headless: false })).toMatchObject({ gaps: [] });
    expect(planFor(m, harness, persona, { headless: false }).timeoutSeconds).toBeUndefined();
  });
});

test.each([
  ['claude', 'anthropic/claude-opus-4-6', 'claude-opus-4-6'],
  ['codex', 'openai-codex/gpt-5.5', 'gpt-5.5'],
  ['opencode', 'opencode/gpt-5-nano', 'opencode/gpt-5-nano'],
  ['opencode', 'claude-opus-4-6', 'anthropic/claude-opus-4-6'],
])('%s gets the model %s as %s', (harness, model, expected) => {
  expect(planFor(m, harness, { model }).model).toBe(expected);
});

test.each([
  ['claude', ['--settings', '{}']],
  ['claude', ['--bare']],
  ['claude', ['--permission-mode=bypassPermissions']],
  ['codex', ['-c', 'features.hooks=false']],
  ['codex', ['--disable', 'hooks']],
  ['codex', ['-sdanger-full-access']],
  ['codex', ['--config=web_search="live"']],
  ['opencode', ['--pure']],
  ['opencode', ['--auto']],
])('%s is not passed %j, which would undo a restriction', (harness, harnessArgs) => {
  const permissions = { deny: ['Bash(rm *)'] };
  expect(() => planFor(m, harness, { permissions }, { harnessArgs })).toThrow(/harness argument .* would/);
});

test('other harness arguments are passed on, and not doubled', () => {
  const { args } = planFor(m, 'codex', {}, { harnessArgs: ['-m', 'other', '-s', 'read-only'] });
  expect(args.filter((arg) => /^(-m|--model|-s|--sandbox)$/.test(arg))).toEqual(['-m', '-s']);
});

test('a setting that a harness lacks is a gap, and a restriction that it cannot keep is an error', () => {
  const harnessSettings = { sandboxMode: 'read-only', approvalPolicy: 'never' };
  const plan = planFor(m, 'claude', { harnessSettings });

  expect(plan.gaps.map(({ field }) => field)).toEqual([
    'harnessSettings.sandboxMode',
    'harnessSettings.approvalPolicy',
  ]);
  expect(plan.args).toContain('--disallowedTools=Write');
  expect(() => planFor(m, 'opencode', { harnessSettings, permissions: { allow: ['Bash'] } })).toThrow(/cannot keep/);
  expect(() => planFor(m, 'codex', { permissions: { deny: ['Skill(deploy)'] } })).toThrow(
    /cannot keep "Skill\(deploy\)"/,
  );
});

test("Codex's own list of models, and its broken configuration, are noticed before it starts", () => {
  const own = machine({ home: { '.codex/models_cache.json': { models: [{ slug: 'gpt-new' }] } } });
  expect(planFor(own, 'codex', { model: 'gpt-old' }).gaps[0].message).toMatch(/"gpt-old".*--model.*gpt-new/);

  writeFiles(own.home, { '.codex/config.toml': 'a = 1\ntoken = "marker' });
  expect(() => planFor(own, 'codex')).toThrow(/^(?!.*marker).*config\.toml:2:/s);
});

describe('instructions', () => {
  test.each([
    [{}, 'You are a test.'],
    [{ claudeMdContent: 'Mine', agentsMdContent: 'Other' }, 'You are a test.\n\nMine'],
    [{ agentsMdContent: 'Other' }, 'You are a test.\n\nOther'],
    [{ claudeMdContent: 'You are a test.' }, 'You are a test.'],
    [{ claudeMdContent: 'Mine', claudeMdMode: 'extend' }, 'You are a test.\n\nClaude rules\n\n---\n\nMine'],
    [{ mount: { ignoredPatterns: ['!AGENTS.md'] } }, 'You are a test.\n\nAgent rules'],
  ])('of %j', (persona, expected) => expect(instructions(persona)).toBe(expected));

  test("with no sandbox, the project's own hold unless a sidecar overwrites them", () => {
    const inRepo = { place: { sandboxed: false } };
    expect(instructions({}, inRepo)).toContain('Claude rules');
    expect(instructions({ claudeMdContent: 'Mine' }, inRepo)).not.toContain('Claude rules');
  });

  test('never come through a link to a file outside the project, or to a hidden one', () => {
    const own = machine({
      project: { '.agentignore': 'private.md', 'private.md': 'marker' },
      home: { 'a.md': 'marker' },
    });
    for (const target of [join(own.home, 'a.md'), 'private.md']) {
      rmSync(join(own.project, 'CLAUDE.md'), { force: true });
      symlinkSync(target, join(own.project, 'CLAUDE.md'));
      const plan = planFor(own, 'claude', { claudeMdContent: 'Mine', claudeMdMode: 'extend' });
      expect(JSON.stringify(plan)).not.toContain('marker');
      expect(plan.gaps).toMatchObject([{ field: 'claudeMdMode' }]);
    }
  });

  test('a missing sidecar file is an error', () => {
    expect(() => instructions({ claudeMd: join(m.root, 'gone.md') })).toThrow(/gone\.md/);
  });
});

describe('skills', () => {
  const skillPlan = (path) => planFor(m, 'opencode', {}, { skills: [{ id: '@acme/lint', path: join(m.root, path) }] });

  test('a link that leaves the folder is reported and not staged', () => {
    writeFiles(m.root, { 'linked/SKILL.md': 'Body', 'linked/refs/a.md': 'A', outside: 'marker' });
    symlinkSync('../outside', join(m.root, 'linked/leak'));
    symlinkSync('refs/a.md', join(m.root, 'linked/alias.md'));
    const plan = skillPlan('linked/SKILL.md');

    const names = plan.files.flatMap(({ path }) => path.split('skills/acme-lint/').slice(1));
    expect(names.sort()).toEqual(['SKILL.md', 'alias.md', 'refs/a.md']);
    expect(plan.gaps).toMatchObject([{ field: 'skills.@acme/lint', message: expect.stringContaining('leak') }]);
  });

  test.each([
    ['# Lint well\nBody', 'Lint well'],
    ['\uFEFF---\r\nname: x\r\ndescription: Use when: linting\r\n---\r\nBody', 'Use when: linting'],
    ['---\rdescription: Old line ends\r---\rBody', 'Old line ends'],
    ['---\ndescription: >-\n  Two\n  lines\nlicense: MIT\n---\nBody', 'Two lines'],
  ])('%j is listed with its description', (text, description) => {
    writeFiles(m.root, { 'one.md': text });
    expect(staged(skillPlan('one.md'), 'SKILL.md')).toMatch(
      new RegExp(`^---\nname: "acme-lint"\ndescription: "${description}"\n(license: MIT\n)?---\n.*Body$`, 's'),
    );
  });
});

test('an input comes from the caller, then its variable, then its default, and is filled in once', () => {
  const inputs = { A: { default: 'd' }, B: { env: 'OTHER', default: 'd' }, C: { default: 'd' }, D: { optional: true } };
  const { values } = resolvePersonaInputs(inputs, { A: '$B' }, { A: 'e', OTHER: 'e', C: '' });

  expect(renderPersonaInputs('$A ${B} $C [$D] $AB $HOME', values)).toBe('$B e d [] $AB $HOME');
  expect(() => resolvePersonaInputs({ TASK: {} }, {}, {})).toThrow(/required input TASK/);
  expect(resolveStringMap({ a: '$X', b: 'a $X ${X} ${x}' }, { X: '${Y}' }, 'env')).toEqual({
    a: '${Y}',
    b: 'a $X ${Y} ${x}',
  });
});

test("the config patterns cover every harness's files at any depth, and no source", () => {
  const paths = ['a/CLAUDE.md', '.codex/config.toml', 'a/.opencode/plugins/x.js', 'opencode.jsonc', 'skills/a.ts'];
  expect(ignore().add(HARNESS_CONFIG_PATTERNS).filter(paths)).toEqual(['skills/a.ts']);
});

test("the project's instructions are left out, and reported, when they are over the size limit", () => {
  const large = machine({ project: { 'CLAUDE.md': 'x'.repeat(5e6) } });
  const plan = planFor(large, 'claude', { claudeMdContent: 'Mine.', claudeMdMode: 'extend' });
  expect(staged(plan, 'instructions.md')).toBe('You are a test.\n\nMine.');
  expect(plan.gaps).toEqual([{ field: 'claudeMdMode', message: expect.stringContaining('larger than 4 MB') }]);
});
