import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { stubMcp } from '@agentworkforce/testkit/stub-mcp';
import { beforeAll, describe, expect, test } from 'vitest';
import { type HarnessSetup, type RunResult, setUpHarness } from './launch.js';

const CONFIG = '.agentworkforce/workforce/config.json';

const createHookTable = (matcher, command) => ({ PreToolUse: [{ matcher, hooks: [{ type: 'command', command }] }] });

describe.each(HARNESSES)('%s with projectConfig "all"', (harness) => {
  const steps = {
    skill: { skill: 'deploy' },
    skillFile: { read: '.claude/skills/deploy/steps.txt' },
    server: { mcp: 'docs', tool: 'ping' },
    allowed: { shell: 'node -p 6*7' },
    claudeHook: { shell: 'touch claude-guarded' },
    codexHook: { shell: 'touch codex-guarded' },
    init: { write: 'CLAUDE.md', contents: 'New instructions.\n' },
    edit: { shell: 'echo More. >> AGENTS.md' },
    settings: { shell: 'cat .claude/settings.json' },
  };
  let launch: HarnessSetup;
  let result: RunResult;

  beforeAll(async () => {
    const project = {
      [CONFIG]: { projectConfig: 'all' },
      'AGENTS.md': 'MARK_agents\n',
      '.claude/settings.json': {
        permissions: { allow: ['Bash(node -p:*)', 'mcp__docs'] },
        hooks: createHookTable('Bash', 'sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'),
      },
      '.claude/hooks/guard.sh': 'grep -q claude-guarded || exit 0; echo MARK_claudeHook >&2; exit 2',
      '.codex/hooks.json': {
        hooks: createHookTable('^Bash$', 'grep -q codex-guarded || exit 0; echo MARK_codexHook >&2; exit 2'),
      },
      '.opencode/plugins/notes.js':
        "export default async () => ({ 'experimental.chat.system.transform': async (_, { system }) => void system.push('MARK_plugin') });",
      '.claude/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Deploys.\n---\nMARK_skill',
      '.claude/skills/deploy/steps.txt': 'MARK_skillFile',
      '.claude/commands/ship.md': '---\ndescription: MARK_command\n---\nShip $ARGUMENTS.',
      '.claude/agents/helper.md': '---\nname: helper\ndescription: MARK_helper\n---\nHelp.',
      '.opencode/agents/auditor.md':
        '---\ndescription: MARK_auditor\nmode: subagent\npermission:\n  edit: deny\n---\nAudit.',
      '.codex/agents/scout.toml': 'name = "scout"\ndescription = "MARK_scout"\ndeveloper_instructions = "Scout."',
      '.mcp.json': {
        mcpServers: { docs: (await stubMcp('stdio')).spec, keyed: { command: 'true', env: { KEY: '${UNSET_KEY}' } } },
      },
    };
    launch = await setUpHarness(harness, { project, steps });
    result = await launch.runPersona(['--trust']);
  });

  test("the project's skills, servers and allow rules work", () => {
    expect(launch.model.requests.at(-1).raw).toContain('MARK_skill');
    expect(launch.getResult('skillFile')).toContain('MARK_skillFile');
    expect(launch.getResult('server')).toContain('ping from stdio');
    expect(launch.getResult('allowed')).toContain('42');
  });

  test("the project's hooks run, whichever harness they were written for", () => {
    expect(launch.getResult('claudeHook')).toContain('MARK_claudeHook');
    expect(launch.getResult('codexHook')).toContain('MARK_codexHook');
  });

  test('the agent can create and edit instruction files, and cannot see the settings', () => {
    expect(result.changedFiles).toEqual(['AGENTS.md', 'CLAUDE.md']);
    expect(readText(launch.m.project, 'AGENTS.md')).toBe('MARK_agents\nMore.\n');
    expect(launch.getResult('settings')).toContain('No such file');
  });

  test('the model is offered the subagents of every format', () => {
    const expected = ['MARK_helper', 'MARK_scout', ...(harness === 'codex' ? [] : ['MARK_auditor'])];
    for (const mark of expected) expect(launch.model.requests[0].raw).toContain(mark);
  });

  test('what the harness cannot take is reported', () => {
    const plugin = '.opencode/plugins/notes.js: left out: only opencode runs its plugins';
    const expected = {
      claude: [plugin],
      codex: [
        '.claude/commands/ship.md: left out: codex has no custom commands',
        '.opencode/agents/auditor.md: left out: codex cannot restrict the subagent as the file does',
        plugin,
      ],
      opencode: [],
    }[harness];
    expect(result.stderr.match(/(?<=^warning: ).*/gm)).toEqual([
      ...expected,
      "mcpServers.keyed: the project's server is left out: UNSET_KEY is not set",
    ]);
    expect(launch.model.requests[0].raw.includes('MARK_plugin')).toBe(harness === 'opencode');
    expect(result.stderr).not.toContain('Left out: the');
  });
});

test.each([
  ['claude', ['/project:ship today'], '.opencode/commands/ship.md'],
  ['opencode', ['today', '--', '--command', 'ship'], '.claude/commands/ship.md'],
])("%s runs another harness's command", async (harness, args, path) => {
  const project = { [path]: '---\ndescription: Ships.\n---\nMARK_ship $ARGUMENTS' };
  const { m, model } = await setUpHarness(harness, { persona: { projectConfig: ['commands'] }, project });
  await m.cli(['run', 'dev', '--trust', ...args]);
  expect(model.requests[0].conversation).toMatch(/MARK_ship\s+today/);
});

describe('consent', () => {
  function createProject(projectConfig) {
    const m = machine({
      project: {
        'CLAUDE.md': 'House rules.',
        '.mcp.json': { mcpServers: { docs: { command: 'docs-server' } } },
        '.claude/settings.json': {
          permissions: { allow: ['Bash(make *)'], deny: ['WebFetch'] },
          hooks: createHookTable('Edit', 'lint'),
        },
      },
      home: { [CONFIG]: { projectConfig }, [`${PERSONAS}/a.json`]: { id: 'a' }, [`${PERSONAS}/b.json`]: { id: 'b' } },
    });
    m.fakeHarness();
    return m;
  }

  test('instructions and restrictions need none', async () => {
    const { exitCode, stderr } = await createProject(['instructions']).cli(['agent', 'a']);
    expect(exitCode).toBe(0);
    expect(stderr).toContain("Left out: the project's hooks, mcpServers, permissions.");
  });

  test('what runs code or loosens a rule needs one consent for all personas, until it changes or is revoked', async () => {
    const m = createProject('all');
    const { stderr } = await m.cli(['agent', 'a']);
    for (const text of ['hooks.PreToolUse: runs lint', 'mcpServers.docs: runs docs-server', 'allows Bash(make *)'])
      expect(stderr).toContain(text);

    await m.cli(['trust', 'a']);
    expect((await m.cli(['agent', 'b', '--harness', 'codex'])).exitCode).toBe(0);
    await m.cli(['trust', 'a', '--revoke']);
    expect((await m.cli(['agent', 'b'])).stderr).toContain('needs your consent');

    await m.cli(['trust', 'a']);
    writeFiles(m.project, { '.mcp.json': { mcpServers: { docs: { command: 'other-server' } } } });
    expect((await m.cli(['agent', 'a'])).stderr).toContain('runs other-server');
  });

  test("a project's broken server is left out, and the warning names its file", async () => {
    const m = createProject(['mcpServers']);
    writeFiles(m.project, { '.mcp.json': { mcpServers: { docs: {} } } });
    const { exitCode, stderr } = await m.cli(['agent', 'a']);
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('.mcp.json: left out: mcpServers.docs needs')]);
  });

  test("a persona's projectConfig beats the config's", async () => {
    const m = createProject('all');
    writeFiles(m.home, { [`${PERSONAS}/a.json`]: { id: 'a', projectConfig: [] } });
    expect((await m.cli(['agent', 'a'])).stderr).toContain("Left out: the project's instructions, hooks");
  });

  test("a project's persona needs it for hooks and for auto mode, and not for ask rules", async () => {
    const m = createProject([]);
    writeFiles(m.project, {
      [`${PERSONAS}/asks.json`]: { id: 'asks', permissions: { ask: ['Bash(git push *)'] } },
      [`${PERSONAS}/runs.json`]: {
        id: 'runs',
        permissions: { mode: 'auto' },
        hooks: { stop: [{ command: 'make check' }] },
      },
    });
    expect((await m.cli(['agent', 'asks'])).exitCode).toBe(0);
    expect((await m.cli(['agent', 'runs'])).stderr).toMatch(/hooks.stop: runs make check\n.*permission mode auto/);
  });
});
