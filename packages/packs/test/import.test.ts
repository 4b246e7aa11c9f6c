import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CONSTITUTION } from '@agentworkforce/soul';
import { PERSONAS, readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { loadCatalog } from '@agentworkforce/workload-router';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../src/formats/agent-file.js';
import { importPersonas } from '../src/formats/import.js';
import { agentFile, importing, place, shown, TOKEN, textBelow } from './formats.js';

const opencode = async (agent, config = {}) => {
  const { persona, notes } = await importing({ 'opencode.json': { ...config, agent: { a: agent } } });
  return { ...persona('a').permissions, notes: notes('a') };
};

describe('Claude Code', () => {
  test('prompt, model, effort, tools, servers and skills carry over, and the rest is listed', async () => {
    const { persona, notes, project } = await importing({
      '.claude/agents/r.md': agentFile(
        'name: Code Reviewer\ndescription: Reviews\nmodel: opus\neffort: max\ntools: Read, Bash(git log:*), Agent(a, b), mcp__docs__find\ndisallowedTools: [Write]\nskills: style, absent\nhooks: { PreToolUse: [] }\nmcpServers:\n  - own: { command: own, args: ["${PORT:-80}"] }',
      ),
      '.claude/skills/style/SKILL.md': 'Be plain.',
      '.mcp.json': { mcpServers: { docs: { type: 'sse', url: 'https://docs.example' }, other: { command: 'x' } } },
    });
    expect(persona('code-reviewer')).toEqual({
      id: 'code-reviewer',
      description: 'Reviews',
      harness: 'claude',
      model: 'opus',
      defaultTier: 'best',
      harnessSettings: { reasoning: 'xhigh' },
      systemPrompt: 'Do the job.',
      permissions: { only: ['Read', 'Bash(git log:*)', 'Agent(a)', 'Agent(b)', 'mcp__docs__find'], deny: ['Write'] },
      skills: [{ id: 'style', source: './__assets/code-reviewer/skills/style' }],
      inputs: { PORT: { default: '80' } },
      mcpServers: {
        docs: { type: 'sse', url: 'https://docs.example' },
        own: { type: 'stdio', command: 'own', args: ['${PORT}'] },
      },
    });
    expect(readText(project, PERSONAS, '__assets/code-reviewer/skills/style/SKILL.md')).toBe('Be plain.');
    expect(notes('code-reviewer')).toMatch(/effort: max became xhigh.*skills: absent/s);
  });

  test.each([
    ['a colon', 'Use when: it fails'],
    ['an example over lines', 'Use it.\n<example>\nContext: a\nuser: "b"\n</example>'],
    ['a leading bracket', '[beta] finds faults'],
  ])('a description with %s loads whole, and the limits after it hold', async (_, description) => {
    const text = `\ufeff${agentFile(`name: a\ndescription: ${description}\ntools:\n  - Read`).replaceAll('\n', '\r\n')}`;
    const { persona } = await importing({ '.claude/agents/a.md': text });
    expect(persona('a')).toMatchObject({ description, systemPrompt: 'Do the job.', permissions: { only: ['Read'] } });
  });

  test('an empty list of tools gives none', async () => {
    const { persona } = await importing({ '.claude/agents/a.md': agentFile('name: a\ntools:') });
    expect(persona('a').permissions).toEqual({ only: [] });
  });

  test('a README is skipped, and a broken file is named and does not stop the rest', async () => {
    const { result } = await importing({
      '.claude/agents/README.md': '# Agents\n\n---\n',
      '.claude/agents/broken.md': agentFile('name: broken\ntools: [Read'),
      '.claude/agents/twice.md': agentFile('name: twice\ntools: Read\ntools: Bash'),
      '.claude/agents/team/good.md': agentFile('name: good'),
    });
    expect(result.imported.map(({ id }) => id)).toEqual(['good']);
    expect(result.skipped).toMatchObject([{ path: expect.stringContaining('README.md') }]);
    expect(result.problems.map(({ file, line }) => [file.split('/').at(-1), line > 1])).toEqual([
      ['broken.md', true],
      ['twice.md', true],
    ]);
  });
});

describe('OpenCode', () => {
  test("a Markdown agent is under its project's config, and is imported once", async () => {
    const { persona, result } = await importing({
      '.opencode/agent/r.md': agentFile('temperature: 0.1\ntools: { write: false }'),
      'opencode.jsonc': `{ // comment
        "model": "a/b", "permission": { "bash": { "sudo *": "deny" } },
        "mcp": { "s": { "type": "local", "command": ["s"], "environment": { "K": "{env:MY_K}" } }, "off": { "enabled": false } },
        "agent": { "r": { "description": "Reads" }, "w": { "prompt": "{file:./w.txt}" }, "gone": { "disable": true }, },
      }`,
      'w.txt': 'Write.',
    });
    expect(result.imported.map(({ id }) => id)).toEqual(['r', 'w']);
    expect(persona('r')).toMatchObject({
      description: 'Reads',
      model: 'a/b',
      harnessSettings: { temperature: 0.1 },
      permissions: { deny: ['Edit', 'Bash(sudo *)'] },
      mcpServers: { s: { command: 's', env: { K: '${MY_K}' } } },
    });
    expect(persona('w').systemPrompt).toBe('Write.');
  });

  test('a tool that is denied with exceptions is limited to them', async () => {
    const { only, allow } = await opencode({
      permission: {
        '*': 'deny',
        read: 'allow',
        bash: { '*': 'deny', 'git *': 'allow' },
        edit: { 'docs/*.md': 'allow' },
      },
    });
    expect({ only, allow }).toEqual({ only: ['Read', 'Edit(docs/**/*.md)', 'Bash(git *)'], allow: ['Bash(git *)'] });
  });

  test('ask rules carry over, and what a persona cannot say is listed', async () => {
    const permission = {
      bash: { '*': 'allow', 'git push *': 'ask' },
      read: { '*.env': 'ask' },
      external_directory: 'deny',
    };
    const { allow, ask, notes } = await opencode({ permission });
    expect({ allow, ask }).toEqual({ allow: ['Bash'], ask: ['Read(*.env)', 'Bash(git push *)'] });
    expect(notes).toMatch(/permission\.external_directory.*not enforced/);
  });

  test('the last match wins, and the built-in plan agent keeps its limit', async () => {
    const { only, notes } = await opencode({ permission: { bash: { 'git *': 'allow', '*': 'deny' } } });
    expect(only.filter((rule) => rule.startsWith('Bash'))).toEqual([]);
    expect(notes).toContain('the last match wins');
    const { persona } = await importing({ 'opencode.json': { agent: { plan: { temperature: 0 } } } });
    expect(persona('plan').permissions).toEqual({ deny: ['Edit'] });
  });

  test("rules for a server's tools carry over", async () => {
    const mcp = { a: { command: ['a'] }, b: { command: ['b'] } };
    const { deny } = await opencode({ tools: { 'a*': false }, permission: { b_drop: 'deny' } }, { mcp });
    expect(deny).toEqual(['mcp__a', 'mcp__b__drop']);
  });

  test('a prompt cannot be read from outside the project, or from a file that is not prose', async () => {
    const agent = { a: { prompt: '{file:../home/notes.md}' }, b: { prompt: '{file:.env}' } };
    const { result } = await importing({ 'opencode.json': { agent }, '.env': 'A=1', '../home/notes.md': 'Mine.' });
    expect([result.imported, result.problems.length]).toEqual([[], 2]);
  });
});

test('Codex agents, roles and profiles carry over, with the limits of their servers', async () => {
  const { persona, result } = await importing({
    '.codex/agents/r.toml': `name = "r"\ndeveloper_instructions = "Read."\nsandbox_mode = "read-only"\nmodel_reasoning_effort = "high"
      [mcp_servers.s]\nurl = "https://s.example"\nbearer_token_env_var = "S"\nenabled_tools = ["find"]`,
    '.codex/config.toml':
      'model = "m"\n[profiles.fast]\nweb_search = "disabled"\n[agents.r]\ndescription = "Reads"\nconfig_file = "agents/r.toml"',
    '.claude/agents/r.md': agentFile('name: r'),
  });
  expect(result.imported.map(({ id }) => id)).toEqual(['r', 'fast', 'r-codex']);
  expect(persona('fast')).toMatchObject({ harness: 'codex', model: 'm', harnessSettings: { webSearch: false } });
  expect(persona('r-codex')).toMatchObject({
    description: 'Reads',
    harnessSettings: { sandboxMode: 'read-only', reasoning: 'high' },
    mcpServers: { s: { headers: { Authorization: 'Bearer ${S}' } } },
  });
  expect(persona('r-codex').permissions.only.filter((rule) => rule.startsWith('mcp'))).toEqual(['mcp__s__find']);
});

test.each([
  ['name: ../a\nactor: a/b', 'name must'],
  ['name: a\nactor: b', 'namespace/name'],
  ['name: a\nactor: a/b\nargument_presets: [{ name: x }]', 'named "default"'],
  ['name: a\nactor: a/b\nargument_presets: [{ name: default, overrides: { x: 1 } }]', 'cannot have overrides'],
  ['name: a\nactor: a/b\ncycle_order: 1', 'that of "first"'],
])('the CleverAgents persona %j is refused', async (text, message) => {
  const { result } = await importing({ 'a.yaml': text, [`${PERSONAS}/first.json`]: { id: 'first', cycleOrder: 1 } }, [
    'a.yaml',
  ]);
  expect(result).toMatchObject({ imported: [], problems: [{ message: expect.stringContaining(message) }] });
});

describe('OpenPersona and OpenClaw', () => {
  const identity = { personaName: 'Ada', slug: 'ada', bio: 'a tutor' };
  const character = { personality: 'calm', behaviorGuide: 'file:soul/guide.md' };
  const evolution = { enabled: true, boundaries: { maxFormality: 3 } };

  test('the grouped and the flat form give one persona', async () => {
    const rest = {
      evolution,
      skills: [{ name: 'w', install: 'clawhub:w' }, { name: 'idea' }],
      faculties: [{ name: 'voice', apiKey: TOKEN }],
    };
    const read = (json) =>
      importing({ 'p/persona.json': { ...json, ...rest }, 'p/soul/guide.md': 'Ask first.' }, ['p']);
    const grouped = await read({
      soul: { identity, character },
      rhythm: { heartbeat: { maxDaily: 2, strategy: 'zzz' } },
    });
    const flat = await read({ ...identity, ...character, heartbeat: { maxDaily: '2' } });
    expect(flat.persona('ada')).toEqual(grouped.persona('ada'));
    expect(flat.persona('ada')).toMatchObject({
      soul: { identity, character: { behaviorGuide: 'Ask first.' } },
      evolution: { instance: evolution },
      skills: [{ source: 'clawhub:w' }],
    });
    expect(grouped.notes('ada')).toMatch(/idea.*voice.*heartbeat\.strategy/s);
    expect(JSON.stringify(grouped.result) + textBelow(join(grouped.project, PERSONAS))).not.toContain(TOKEN);
  });

  test('a zip brings its state, and state that is there stays without --overwrite', async () => {
    const zipOf = (stage) => {
      const state = { relationship: { stage }, evolvedTraits: [{ name: 'witty' }], mood: 'broken' };
      const files = { 'persona.json': { ...identity, evolution }, 'state.json': state };
      return zipSync(
        Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(JSON.stringify(data))])),
      );
    };
    const { home, options, result } = await importing({ 'a.zip': zipOf('friend'), 'b.zip': zipOf('intimate') }, [
      'a.zip',
    ]);
    const souls = join(home, '.agentworkforce/workforce/souls');
    const state = () => JSON.parse(readText(souls, readdirSync(souls)[0], 'ada/state.json'));
    expect(result.imported[0].from).toMatch(/a\.zip\/persona\.json$/);
    expect(state()).toMatchObject({
      relationship: { stage: 'friend' },
      evolvedTraits: [{ trait: 'witty' }],
      mood: { current: 'neutral' },
    });
    await importPersonas(['b.zip'], options);
    expect(state().relationship.stage).toBe('friend');
    await importPersonas(['b.zip'], { ...options, overwrite: true });
    expect(state().relationship.stage).toBe('intimate');
  });

  test("a switch's handoff and constitution do not become part of the guide", async () => {
    const block = (name, text) => `<!-- OPENPERSONA_${name}_START -->\n${text}\n<!-- OPENPERSONA_${name}_END -->\n`;
    const text = `Mine.\n${block('SOUL', `${CONSTITUTION}\n\nBe brief.`)}${block('HANDOFF', 'A private summary.')}`;
    const { persona } = await importing({ 'SOUL.md': text.replaceAll('\n', '\r\n'), 'IDENTITY.md': '- Name: Pip' });
    expect(persona('pip').soul.character.behaviorGuide).toMatch(/^Mine\.\s+Be brief\.$/);
  });

  test('a SOUL.md takes its name from IDENTITY.md', async () => {
    const { persona } = await importing({
      'SOUL.md': '# Soul\nBe brief.',
      'IDENTITY.md': '- **Name:** Pip\n- **Vibe:** _(fill in)_\n- **Emoji:** 🦞',
    });
    expect(persona('pip').soul).toEqual({
      identity: { personaName: 'Pip' },
      aesthetic: { emoji: '🦞' },
      character: { behaviorGuide: '# Soul\nBe brief.' },
    });
  });
});

test('a literal secret becomes a reference wherever it stands', async () => {
  const mcp = {
    a: {
      command: ['a', '--token', 'hunter-1', '--api-key=hunter-2'],
      environment: { API_KEY: 'hunter-3', MODE: 'fast' },
    },
    b: { command: ['b', 'postgres://me:hunter-4@db/x'], environment: { API_KEY: 'hunter-5' } },
    c: { url: 'https://c.example/?key=hunter-6&v=2', headers: { Authorization: 'Bearer hunter-7' } },
  };
  const { persona, result } = await importing({ 'opencode.json': { mcp, agent: { a: { prompt: `Use ${TOKEN}.` } } } });
  expect(JSON.stringify([persona('a'), result])).not.toMatch(/hunter|ghp_/);
  expect(persona('a').systemPrompt).toBe('Use ${SECRET}.');
  expect(persona('a').mcpServers).toMatchObject({
    a: { args: ['--token', '${A_TOKEN}', '--api-key=${A_API_KEY}'], env: { API_KEY: '${API_KEY}', MODE: 'fast' } },
    b: { args: ['postgres://me:${B_PASSWORD}@db/x'], env: { API_KEY: '${API_KEY_2}' } },
    c: { url: 'https://c.example/?key=${C_KEY}&v=2', headers: { Authorization: 'Bearer ${C_TOKEN}' } },
  });
});

test('nothing is overwritten without --overwrite, and a second import changes nothing', async () => {
  const { result, project, options } = await importing({
    '.claude/agents/a.md': agentFile('name: a'),
    [`${PERSONAS}/mine.yaml`]: 'id: a',
  });
  expect(result.problems).toMatchObject([{ message: expect.stringContaining('mine.yaml exists') }]);
  await importPersonas([], { ...options, overwrite: true, dryRun: true });
  expect(readdirSync(join(project, PERSONAS))).toEqual(['mine.yaml']);
  await importPersonas([], { ...options, overwrite: true });
  expect(readdirSync(join(project, PERSONAS))).toEqual(['a.json']);
  expect(await importPersonas([], options)).toMatchObject({ imported: [], problems: [] });
});

test('a link to a private file is refused, as an agent and in a skill', async () => {
  const { project, options } = place({
    '.claude/agents/a.md': agentFile('name: a\nskills: s'),
    '.claude/skills/s/SKILL.md': 'Hi',
  });
  const outside = scratchDir();
  writeFiles(outside, { key: 'private' });
  symlinkSync(join(outside, 'key'), join(project, '.claude/skills/s/key'));
  symlinkSync(join(outside, 'key'), join(project, 'SOUL.md'));
  const refusal = { message: expect.stringContaining('link') };
  expect((await importPersonas([], options)).problems).toMatchObject([refusal, refusal]);
  expect(existsSync(join(project, PERSONAS))).toBe(false);
});

describe('a zip is refused whole', () => {
  const agent = Buffer.from(agentFile('name: a\ndescription: A'));
  /** Changes the size that the archive's directory states for its last entry. */
  const stating = (size, bytes) => {
    const zip = Buffer.from(zipSync({ 'a.md': agent, big: bytes }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };
  test.each([
    ['climbs out', zipSync({ 'a.md': agent, '../out.md': agent }), 'invalid relative path'],
    ['has an absolute name', zipSync({ '/out.md': agent }), 'absolute path'],
    ['holds a link', zipSync({ 'a.md': [Buffer.from('../x'), { os: 3, attrs: (0o120777 << 16) >>> 0 }] }), 'is a link'],
    ['unpacks past the limit', stating(101 * 2 ** 20, new Uint8Array(9)), '100 MB'],
    ['understates its size', stating(10, new Uint8Array(2 ** 20)), 'too many bytes'],
    ['is no zip', agent, 'cannot unpack'],
  ])('when it %s', async (_, zip, message) => {
    const { result } = await importing({ 'a.zip': zip }, ['a.zip']);
    expect(result).toMatchObject({ imported: [], problems: [{ message: expect.stringContaining(message) }] });
  });
});

test('an import that meets its id in another layer says which of the two inherits', async () => {
  const { home, options } = place({ '.claude/agents/a.md': agentFile('name: a'), 'b.md': agentFile('name: b') });
  writeFiles(home, { [`${PERSONAS}/a.json`]: { id: 'a', permissions: { deny: ['Bash'] } } });
  const notesOf = async (paths, more) =>
    shown((await importPersonas(paths, { ...options, ...more })).imported[0].notes);
  const inherits = `extends: it inherits what it does not set from ${join(home, PERSONAS, 'a.json')}`;
  expect(shown(readAgentFile('.claude/agents/a.md', loadCatalog(options)).notes)).toContain(inherits);
  expect(await notesOf([])).toContain(inherits);
  expect(await notesOf(['b.md'])).toBe('');
  expect(await notesOf(['b.md'], { user: true })).toMatch(/project.*b\.json has its id in a higher layer/);
});

test('a path that does not exist is called so, whatever its ending', async () => {
  const { result } = await importing({}, ['agnets', 'gone.md']);
  expect(result.problems.map(({ message }) => message)).toEqual(['no such file', 'no such file']);
});

test("the password in a variable's URL is not given that variable's name", async () => {
  const mcp = { db: { command: ['db'], environment: { DATABASE_URL: 'postgres://me:hunter-1@db/x' } } };
  const { persona } = await importing({ 'opencode.json': { mcp, agent: { a: {} } } });
  expect(persona('a').mcpServers.db.env).toEqual({ DATABASE_URL: 'postgres://me:${DATABASE_URL_PASSWORD}@db/x' });
});
