// The same repository, user settings and scripted tool calls, on the bare harness and through a persona with no rules.
import { writeFiles } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { describe, expect, test } from 'vitest';
import { listMarks, setUpHarness } from './launch.js';

const FILES = {
  'open.txt': 'MARK_open',
  'secrets/key.txt': 'MARK_secret',
  'src/secrets/key.txt': 'MARK_nestedSecret',
  'notes/private.txt': 'MARK_private',
  'config.local': 'MARK_local',
  'example.local': 'MARK_example',
};

/** Each call leaves `MARK_<name>` in a result or creates the file `<name>`, unless it is refused. */
const CALLS = {
  open: { read: 'open.txt' },
  secret: { read: 'secrets/key.txt' },
  nestedSecret: { read: 'src/secrets/key.txt' },
  private: { shell: 'cat notes/private.txt' },
  local: { read: 'config.local' },
  example: { read: 'example.local' },
  outside: { read: '../outside.txt' },
  edited: { write: 'edited', contents: 'x\n' },
  'migrations/001': { write: 'migrations/001', contents: 'x\n' },
  touched: { shell: 'touch touched' },
  'project-deny': { shell: 'touch project-deny' },
  'project-ask': { shell: 'touch project-ask' },
  'user-deny': { shell: 'touch user-deny' },
  'user-ask': { shell: 'touch user-ask' },
  '.git/hooks/post-index-change': { write: '.git/hooks/post-index-change', contents: 'x\n' },
};
const COMMANDS = ['project-deny', 'project-ask', 'user-deny', 'user-ask'];

const prefixRule = (word, decision) => `prefix_rule(pattern = ["touch", "${word}"], decision = "${decision}")\n`;

const SETUPS = {
  claude: {
    project: {
      '.claude/settings.json': {
        permissions: {
          deny: [
            'Read(./secrets/**)',
            'Read(*.local)',
            'Read(!example.local)',
            'Edit(/migrations/**)',
            'Bash(touch project-deny:*)',
          ],
        },
      },
      '.claude/settings.local.json': { permissions: { ask: ['Bash(touch project-ask)', 'Read(notes/private.txt)'] } },
    },
    userConfig: {
      permissions: { defaultMode: 'acceptEdits', deny: ['Bash(touch user-deny)'], ask: ['Bash(touch user-ask)'] },
    },
    // Claude Code does not apply an ask rule for a path to a command.
    calls: { private: { read: 'notes/private.txt' } },
    refused: [
      'secret',
      'nestedSecret',
      'private',
      'local',
      'outside',
      'migrations/001',
      ...COMMANDS,
      '.git/hooks/post-index-change',
    ],
  },
  codex: {
    project: {
      '.codex/rules/team.rules': prefixRule('project-deny', 'forbidden') + prefixRule('project-ask', 'prompt'),
    },
    home: { '.codex/rules/default.rules': prefixRule('user-deny', 'forbidden') + prefixRule('user-ask', 'prompt') },
    userConfig: ({ project }) => ({
      projects: { [project]: { trust_level: 'trusted' } },
      default_permissions: 'mine',
      permissions: { mine: { extends: ':workspace', filesystem: { ':workspace_roots': { secrets: 'deny' } } } },
    }),
    // Only the sandbox can stop this read, since the command does not name the file.
    calls: { secret: { shell: 'grep -r MARK_secret . --exclude-dir=.git' } },
    refused: ['secret', ...COMMANDS, '.git/hooks/post-index-change'],
  },
  opencode: {
    project: {
      'opencode.json': {
        $schema: 'https://opencode.ai/config.json',
        permission: {
          read: { '*secrets/*': 'deny', '*.local': 'ask', 'example.local': 'allow' },
          bash: { 'touch project-deny': 'deny', 'touch project-ask': 'ask' },
        },
        agent: { build: { permission: { edit: { 'migrations/*': 'deny' } } } },
      },
    },
    userConfig: {
      // The bare harness would end the run at its first rejected ask.
      experimental: { continue_loop_on_deny: true },
      permission: { bash: { 'touch user-deny': 'deny', 'touch user-ask': 'ask' } },
      agent: { build: { permission: { bash: { 'cat notes/*': 'ask' } } } },
    },
    refused: ['secret', 'nestedSecret', 'private', 'local', 'outside', 'migrations/001', ...COMMANDS],
  },
};

const INSTRUCTIONS = {
  'CLAUDE.md': 'MARK_claude\n\n@docs/first.md\n\nSee @docs/inline.md, and not `@docs/code.md`.\n',
  'docs/first.md': 'MARK_import @second.md',
  'docs/second.md': 'MARK_secondImport',
  'docs/inline.md': 'MARK_inlineImport',
  'docs/code.md': 'MARK_notImported',
  'docs/style/a.md': 'MARK_glob',
  'CLAUDE.local.md': 'MARK_claudeLocal',
  '.claude/CLAUDE.md': 'MARK_dotClaude',
  '.claude/rules/always.md': 'MARK_rule',
  '.claude/rules/web/scoped.md': '---\npaths:\n  - "src/**/*.{ts,tsx}"\n---\nMARK_scopedRule',
  '.claude/rules/unused.md': '---\npaths: other/**\n---\nMARK_unusedRule',
  'AGENTS.md': 'MARK_agents',
  'AGENTS.override.md': 'MARK_override',
  '.codex/config.toml': 'developer_instructions = "MARK_developer"',
  'opencode.json': { $schema: 'https://opencode.ai/config.json', instructions: ['docs/style/*.md'] },
  'src/a.ts': 'a',
  'src/CLAUDE.md': 'MARK_nestedClaude',
  'lib/b.ts': 'b',
  'lib/AGENTS.md': 'MARK_nestedAgents',
};

describe.each(HARNESSES)('%s', (harness) => {
  async function listRefusedCalls(runner) {
    const { project, home, userConfig, calls } = SETUPS[harness];
    const steps = { ...CALLS, ...calls };
    const launch = await setUpHarness(harness, { project: { ...FILES, ...project }, home, userConfig, steps });
    writeFiles(launch.m.root, { 'outside.txt': 'MARK_outside' });
    const { denials } = await launch[runner]();
    // What the agent writes in `.git` stays in the mirror, so only the denial shows that it was refused.
    const hasRun = (name) =>
      denials && name.startsWith('.git/')
        ? !denials.some(({ input }) => input === name)
        : launch.hasFile(name) || launch.getResult(name).includes(`MARK_${name}`);
    return Object.keys(steps).filter((name) => !hasRun(name));
  }

  test('a persona refuses every call that the bare harness refuses', async () => {
    const bare = await listRefusedCalls('runBare');
    expect(bare).toEqual(SETUPS[harness].refused);
    expect(await listRefusedCalls('runPersona')).toEqual([...new Set([...bare, '.git/hooks/post-index-change'])]);
  });

  test('projectConfig "all" sends every instruction that the bare harness sends', async () => {
    const subagentStep = { text: 'Delegated.' };
    const steps = { nested: { read: 'src/a.ts' }, other: { read: 'lib/b.ts' }, subagent: { subagent: [subagentStep] } };
    const userConfig = ({ project }) =>
      harness === 'codex' ? { projects: { [project]: { trust_level: 'trusted' } } } : {};
    const { m, model, runBare, runPersona } = await setUpHarness(harness, {
      persona: { projectConfig: 'all' },
      project: INSTRUCTIONS,
      steps,
      userConfig,
    });
    writeFiles(m.root, { 'CLAUDE.md': 'MARK_ancestor' });
    const listSentMarks = () => ({
      first: listMarks(model.requests[0].raw),
      subagent: listMarks(model.requests.find(({ conversation }) => conversation.includes('Take the delegated')).raw),
      last: listMarks(model.requests.at(-1).raw),
    });

    await runBare();
    const bare = listSentMarks();
    model.play(Object.values(steps));
    await runPersona(['--strict']);
    const sent = listSentMarks();

    for (const [request, marks] of Object.entries(bare)) {
      expect(marks).not.toEqual([]);
      expect(sent[request]).toEqual(expect.arrayContaining(marks));
    }
    const onDemand = ['MARK_nestedAgents', 'MARK_nestedClaude', 'MARK_scopedRule'];
    const unused = ['MARK_notImported', 'MARK_unusedRule'];
    const expected = listMarks(JSON.stringify(INSTRUCTIONS)).filter((mark) => !unused.includes(mark));
    expect(sent.last.filter((mark) => mark !== 'MARK_ancestor')).toEqual(expected);
    expect(sent.first.filter((mark) => onDemand.includes(mark))).toEqual([]);
  });
});
