import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readMemories, soulPersona, storeMemory } from '@agentworkforce/soul';
import { PERSONAS, readText } from '@agentworkforce/testkit';
import { loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { stringify as toml } from 'smol-toml';
import { expect, test } from 'vitest';
import { exportPersona, planExport } from '../src/formats/export.js';
import { PersonaRegistry, PersonaState } from '../src/index.js';
import { agentFile, importing, place, shown, TOKEN } from './formats.js';

const piece = fc.constantFrom(
  'a',
  'no',
  '1.0',
  ': ',
  ' #',
  '---',
  '\n---\n',
  '"',
  "'",
  '"""',
  '\\',
  '\n',
  '\t',
  'é😀',
  '\u2028',
  '[',
  '*',
  '$A',
  '${B}',
  '\ntools: Bash\n',
);
const text = fc.array(piece, { maxLength: 8 }).map((pieces) => `x${pieces.join('')}x`);
const maybe = (model) => fc.record(model, { requiredKeys: [] });
const oneOf = (...values) => fc.constantFrom(...values);
const effort = oneOf('low', 'medium', 'high', 'xhigh');
const action = oneOf('allow', 'deny');
const scalars = fc.dictionary(oneOf('topic', 'on', 'a b', 'max_depth'), fc.oneof(text, fc.nat(), fc.boolean()));
/** JSON is YAML, and owes nothing to the writer that is tested. */
const yaml = (data) => JSON.stringify(data);

/** For each format: a native agent, and the name of its file. */
const NATIVE = {
  claude: fc
    .tuple(
      text,
      text,
      maybe({
        model: oneOf('opus', 'claude-sonnet-4-6'),
        effort,
        color: oneOf('red', 'cyan'),
        permissionMode: oneOf('plan', 'default', 'acceptEdits'),
        tools: fc
          .subarray(['Read', 'Grep', 'Edit, Write', 'Bash', 'Agent(x)', 'WebFetch'])
          .map((tools) => tools.join(', ')),
        disallowedTools: oneOf('Bash', 'Write, WebSearch'),
        mcpServers: text.map((arg) => [{ s: { command: 's', args: [arg.replaceAll('{', '')], env: { K: 'k' } } }]),
      }),
    )
    .map(([description, body, rest]) => ['a.md', agentFile(yaml({ name: 'a', description, ...rest }), body)]),
  opencode: fc
    .tuple(
      text,
      text,
      maybe({
        model: oneOf('a/b'),
        variant: effort,
        temperature: oneOf(0, 0.7),
        color: oneOf('#aabbcc'),
        permission: maybe({
          edit: oneOf('deny', 'ask', { '*': 'deny', 'docs/*': 'allow' }, { '*.lock': 'deny' }),
          bash: fc.oneof(
            action,
            fc.record({ '*': oneOf('allow', 'ask', 'deny'), 'git *': oneOf('allow'), 'git push *': action }),
          ),
          webfetch: action,
          task: oneOf('deny'),
        }),
      }),
    )
    .map(([description, body, rest]) => ['a.md', agentFile(yaml({ description, mode: 'all', ...rest }), body)]),
  codex: fc
    .tuple(
      text,
      text,
      maybe({
        model: oneOf('gpt-6-luna'),
        model_reasoning_effort: effort,
        sandbox_mode: oneOf('read-only', 'workspace-write'),
        approval_policy: oneOf('never', 'on-request'),
        web_search: oneOf('live', 'disabled'),
        mcp_servers: maybe({
          s: maybe({ env_vars: oneOf(['K']), enabled_tools: oneOf(['find']), disabled_tools: oneOf(['drop']) }).map(
            (rest) => ({ command: 's', ...rest }),
          ),
          h: oneOf({ url: 'https://h.example', bearer_token_env_var: 'T', env_http_headers: { 'X-Id': 'ID' } }),
        }),
      }),
    )
    .map(([description, developer_instructions, rest]) => [
      'a.toml',
      toml({ name: 'a', description, developer_instructions, ...rest }),
    ]),
  cleveragents: fc
    .tuple(text, text, scalars, scalars, fc.nat(9))
    .map(([description, greeting, base, overrides, cycle_order]) => [
      'a.yaml',
      yaml({
        name: 'a',
        actor: 'openai/gpt-4o',
        description,
        greeting,
        cycle_order,
        scoped_projects: [greeting],
        base_arguments: base,
        argument_presets: [
          { name: 'default', display: 'default', overrides: {} },
          { name: 'b', display: description, overrides },
        ],
      }),
    ]),
};

/** The order of a list of rules means nothing. */
const meaningOf = ({ permissions = {}, ...rest }) => ({
  ...rest,
  permissions: Object.fromEntries(Object.entries(permissions).map(([key, value]) => [key, [value].flat().sort()])),
});

test.each(Object.keys(NATIVE))(
  'importing a %s agent and exporting it keeps its meaning, and its text as text',
  async (format) => {
    const property = fc.asyncProperty(NATIVE[format], async ([name, source]) => {
      const first = await importing({ [name]: source }, [name]);
      expect(first.result.problems).toEqual([]);
      const { content } = await planExport('a', format, first.options);
      const second = await importing({ [name]: content }, [name]);
      expect(meaningOf(second.persona('a'))).toEqual(meaningOf(first.persona('a')));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  },
);

const exported = async (persona, format, options = {}) => {
  const made = place({ [`${PERSONAS}/a.json`]: { id: 'a', ...persona } });
  const { content, notes } = await planExport('a', format, { ...made.options, ...options });
  return { text: content.toString(), notes: shown(notes) };
};

test('a restriction that a format lacks becomes stricter, or is listed', async () => {
  const persona = {
    permissions: { only: ['Read', 'Bash(git log *)'], deny: ['WebFetch(domain:a.example)'] },
    mount: { ignoredPatterns: ['.env'] },
  };
  const [claude, opencode, codex, clever] = await Promise.all(
    ['claude', 'opencode', 'codex', 'cleveragents'].map((format) => exported(persona, format)),
  );
  expect(claude.text).toContain('tools: "Read"\ndisallowedTools: "WebFetch"');
  expect(opencode.text).toContain('"*": "deny"\n  read: "allow"\n  bash:\n    "git log *": "ask"\n  webfetch: "deny"');
  expect(codex.text).toContain('sandbox_mode = "read-only"');
  expect(codex.notes).toMatch(/\(Edit\): NOT ENFORCED.*\(Bash\): NOT ENFORCED/s);
  for (const { notes } of [claude, opencode, codex, clever]) expect(notes).toContain('mount: NOT ENFORCED');
});

test('a server that needs a variable filled in is only named in a subagent, which would get the placeholder', async () => {
  const mcpServers = {
    a: { type: 'stdio', command: 'a', env: { K: '${K}' } },
    b: { type: 'http', url: 'https://b.example/${K}' },
  };
  const { text, notes } = await exported({ mcpServers }, 'claude');
  expect(text).toContain('command: "a"\n  - "b"\n');
  expect(notes).toContain('mcpServers.b: only named');
});

test('an opencode.json holds the servers, and OpenCode cannot take the prompt for a reference', async () => {
  const mcpServers = { s: { type: 'stdio', command: 's', env: { K: '$K' } } };
  const { text } = await exported({ systemPrompt: 'Say {env:HOME} and ${K}', mcpServers }, 'opencode', {
    out: 'opencode.json',
  });
  expect(text.match(/\{env:\w+\}/g)).toEqual(['{env:K}']);
  expect(JSON.parse(text).agent.a.prompt).toBe('Say {env:HOME} and ${K}');
});

test.each(['claude', 'opencode', 'codex', 'cleveragents', 'yaml'])(
  'an export to %s holds no secret',
  async (format) => {
    const { text, notes } = await exported(
      {
        description: TOKEN,
        systemPrompt: 'Use $MY_TOKEN',
        inputs: { MY_TOKEN: 'hunter-1' },
        baseArguments: { api_key: 'hunter-2', max_tokens: 9 },
        mcpServers: { s: { type: 'http', url: 'https://s.example', headers: { 'X-Api-Key': 'hunter-3' } } },
      },
      format,
    );
    expect(text + notes).not.toMatch(/hunter|ghp_/);
  },
);

test('a zip holds the parents, skills and guide, state only on request, and no secret', async () => {
  const from = place({
    [`${PERSONAS}/base.json`]: {
      id: 'base',
      systemPrompt: 'Base.',
      permissions: { deny: ['Edit'] },
      skills: ['./s'],
      env: { API_KEY: 'hunter-1' },
    },
    [`${PERSONAS}/a.json`]: {
      id: 'a',
      extends: 'base',
      claudeMd: 'a.md',
      tiers: { best: { model: 'opus' } },
      soul: { character: { behaviorGuide: 'file:g/a.md' } },
    },
    [`${PERSONAS}/a.md`]: 'Sidecar.',
    [`${PERSONAS}/g/a.md`]: 'Guide.',
    [`${PERSONAS}/s/SKILL.md`]: `Skill ${TOKEN}`,
    [`${PERSONAS}/s/run.sh`]: 'true',
    [`${PERSONAS}/s/.env`]: 'API_KEY=hunter-2',
  });
  chmodSync(join(from.project, PERSONAS, 's/run.sh'), 0o755);
  const soulOf = ({ options }) => {
    const catalog = loadCatalog(options);
    return soulPersona(resolveSelector(catalog, 'a'), catalog.locations);
  };
  await storeMemory(soulOf(from), { content: 'Likes tea' });
  const unzipped = (bytes) =>
    Object.values(unzipSync(bytes))
      .map((file) => Buffer.from(file).toString())
      .join();
  expect(unzipped((await planExport('a', 'zip', from.options)).content)).not.toMatch(/hunter|ghp_|Likes tea/);

  await exportPersona('a', 'zip', { ...from.options, withState: true });
  const to = await importing({ 'a.zip': readFileSync(join(from.project, 'a.zip')) }, ['a.zip']);
  const { selection } = resolveSelector(loadCatalog(to.options), 'a@best');
  expect(selection).toMatchObject({
    runtime: { model: 'opus', systemPrompt: 'Base.' },
    permissions: { deny: ['Edit'] },
    env: { API_KEY: '${API_KEY}' },
  });
  expect(
    [selection.claudeMd, selection.soul.character.behaviorGuide.slice('file:'.length)].map((path) => readText(path)),
  ).toEqual(['Sidecar.', 'Guide.']);
  expect(statSync(join(selection.skills[0].path, 'run.sh')).mode & 0o100).toBe(0o100);
  expect(readMemories(soulOf(to))).toMatchObject([{ content: 'Likes tea' }]);
});

test('an export writes its skills beside it, and overwrites nothing unasked', async () => {
  const { project, options } = place({
    [`${PERSONAS}/a.json`]: { id: 'a', skills: ['./s.md'] },
    [`${PERSONAS}/s.md`]: 'Skill.',
    '.claude/agents/a.md': 'Mine.',
  });
  await expect(exportPersona('a', 'claude', options)).rejects.toMatchObject({ code: 'exists' });
  expect(readText(project, '.claude/agents/a.md')).toBe('Mine.');
  await exportPersona('a', 'claude', { ...options, overwrite: true });
  expect(readText(project, '.claude/skills/s/SKILL.md')).toBe('Skill.');
});

test('the registry saves, exports, imports and deletes, and refuses what would not load', async () => {
  const registry = new PersonaRegistry(place().options);
  expect(registry.get('a')).toBeUndefined();
  registry.save({ id: 'a', cycleOrder: 1 });
  registry.save({ ...registry.getFile('a'), greeting: 'Hi' });
  registry.save({ id: 'b', extends: 'a' });
  expect(() => registry.save({ id: 'c', cycleOrder: 1 })).toThrow('also that of "a"');
  expect(() => registry.save({ id: '../c' })).toThrow('id must be');
  expect(() => registry.delete('a')).toThrow('is extended by');

  await registry.export('b', 'b.yaml');
  expect([registry.delete('b'), registry.delete('b'), registry.delete('a')]).toEqual([true, false, true]);
  expect(await registry.import('b.yaml')).toMatchObject([{ id: 'b' }]);
  expect(registry.list().find(({ id }) => id === 'b').greeting).toBe('Hi');
  expect(registry.ensureDefault({ actor: 'openai/gpt-4o' }).tiers.best.model).toBe('openai/gpt-4o');
  expect(registry.ensureDefault({ actor: 'other/model' }).tiers.best.model).toBe('openai/gpt-4o');
});

test('each session has its own persona and preset, and a new one starts with the last choice', () => {
  const registry = new PersonaRegistry(place().options);
  registry.save({
    id: 'a',
    baseArguments: { x: { y: 1 }, z: 1 },
    argumentPresets: [{ name: 'default' }, { name: 'b', overrides: { x: { w: 2 } } }],
  });
  const state = new PersonaState(registry);
  expect(state.activePersona('one').id).toBe('default');
  state.setActivePersona('two', 'a');
  expect(state.cyclePreset('two')).toBe('b');
  expect(state.effectiveArguments('two')).toEqual({ x: { w: 2 }, z: 1 });
  expect([state.activePersona('one').id, state.currentPreset('one'), state.cyclePreset('two')]).toEqual([
    'default',
    'default',
    'default',
  ]);
  expect(new PersonaState(registry).activePersona('three').id).toBe('a');
});
