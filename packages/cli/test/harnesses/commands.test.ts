import { CLI, machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';

const SETTINGS = '.claude/settings.json';

function createMachine(project = {}) {
  return machine({ project, home: { [`${PERSONAS}/dev.json`]: { id: 'dev', harness: 'claude' } } });
}

test('show --explain and --dry-run name the source of an inherited rule', async () => {
  const m = createMachine({ '.codex/rules/a.rules': 'prefix_rule(pattern = ["make"], decision = "prompt")' });
  expect((await m.cli(['show', 'dev', '--explain'])).stdout).toMatch(
    /permissions.ask: "Bash\(make \*\)" +# .codex\/rules\/a.rules/,
  );
  expect((await m.cli(['agent', 'dev', '--dry-run'])).stdout).toContain(
    'inherited  ask Bash(make *) (.codex/rules/a.rules)',
  );
});

test("a secret in the project's rules or hooks is not printed", async () => {
  const command = 'curl -H "Authorization: Bearer a1b2c3d4e5f6g7h8" https://example.invalid';
  const hooks = { Stop: [{ hooks: [{ type: 'command', command }] }] };
  const m = createMachine({
    [SETTINGS]: { permissions: { allow: [`Bash(${command})`], deny: [`Bash(${command})`] }, hooks },
    '.agentworkforce/workforce/config.json': { projectConfig: 'all' },
  });
  for (const args of [
    ['agent', 'dev', '--dry-run', '--json'],
    ['show', 'dev', '--explain', '--json'],
    ['trust', 'dev'],
  ]) {
    const { stdout, stderr } = await m.cli(args);
    expect(stdout).toContain('example.invalid');
    expect(stdout + stderr).not.toContain('a1b2c3d4e5f6g7h8');
  }
});

test('--allow and --deny refuse what is not a rule', async () => {
  const { exitCode, stderr } = await createMachine().cli(['agent', 'dev', '--dry-run', '--deny', 'git push']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('got "git push"')]);
});

test("an overlay adds to its parent's ask rules and hooks", async () => {
  const createPersona = (id, more) => ({
    id,
    permissions: { ask: [`Bash(${id})`] },
    hooks: { stop: [{ command: id }] },
    ...more,
  });
  const m = createMachine({
    [`${PERSONAS}/a.json`]: createPersona('a'),
    [`${PERSONAS}/b.json`]: createPersona('b', { extends: 'a' }),
  });
  expect(JSON.parse((await m.cli(['show', 'b', '--json'])).stdout).spec).toMatchObject({
    permissions: { ask: ['Bash(a)', 'Bash(b)'] },
    hooks: { stop: [{ command: 'a' }, { command: 'b' }] },
  });
});

test.each(['claude', 'codex'])('an export to %s names the ask rules and hooks that it cannot keep', async (format) => {
  const persona = { id: 'a', permissions: { ask: ['Bash(make *)'] }, hooks: { stop: [{ command: 'make' }] } };
  const { stderr } = await createMachine({ [`${PERSONAS}/a.json`]: persona }).cli([
    'export',
    'a',
    '--to',
    format,
    '--out',
    '-',
  ]);
  expect(stderr).toMatch(/hooks: NOT ENFORCED.*permissions.ask: NOT ENFORCED/s);
});

test('an export to OpenCode keeps ask rules', async () => {
  const persona = { id: 'a', permissions: { allow: ['Bash(git *)'], ask: ['Bash(git push *)'] } };
  const { stdout } = await createMachine({ [`${PERSONAS}/a.json`]: persona }).cli([
    'export',
    'a',
    '--to',
    'opencode',
    '--out',
    '-',
  ]);
  expect(stdout).toMatch(/git \*.*allow.*\n.*git push \*.*ask/);
});

describe('import', () => {
  async function importFile(path, contents, id) {
    const m = createMachine({ [path]: contents });
    const { stdout } = await m.cli(['import', path]);
    expect((await m.cli(['agent', id, '--dry-run', '--harness', 'claude'])).exitCode).toBe(0);
    return { stdout, persona: JSON.parse(readText(m.project, PERSONAS, `${id}.json`)) };
  }

  test('a settings.json becomes a persona with its rules and hooks', async () => {
    const settings = {
      permissions: {
        allow: ['Bash(npm test:*)'],
        ask: ['Bash(git push:*)'],
        deny: ['Read(./secrets/**)', 'Edit(/gen/**)', 'Read(!a.txt)'],
        defaultMode: 'auto',
        additionalDirectories: ['../docs'],
      },
      hooks: {
        PreToolUse: [
          { matcher: 'Edit|Write|mcp__docs__.*', hooks: [{ type: 'command', command: 'lint', timeout: 5 }] },
        ],
        PostToolUse: [
          { hooks: [{ type: 'command', command: 'node', args: ['${CLAUDE_PROJECT_DIR}/a b.js'], if: 'Bash(make *)' }] },
        ],
        Stop: [{ hooks: [{ type: 'prompt', prompt: 'Done?' }] }],
        Notification: [{ hooks: [{ type: 'command', command: 'beep' }] }],
      },
    };
    const { stdout, persona } = await importFile(SETTINGS, settings, 'settings');
    expect(persona.permissions).toEqual({
      allow: ['Bash(npm test *)'],
      ask: ['Bash(git push *)'],
      deny: ['Read(**/secrets/**)', 'Edit(./gen/**)'],
      mode: 'auto',
    });
    expect(persona.hooks).toEqual({
      beforeTool: [{ command: 'lint', tools: ['Edit', 'Write', 'mcp__docs__*'], timeoutSeconds: 5 }],
      afterTool: [{ command: `node "\${CLAUDE_PROJECT_DIR}"'/a b.js'`, tools: ['Bash(make *)'] }],
    });
    for (const field of ['permissions.deny', 'permissions.additionalDirectories', 'hooks.Stop', 'hooks.Notification'])
      expect(stdout).toContain(`  ${field}: `);
  });

  test('a .mcp.json becomes a persona with its servers', async () => {
    const { persona } = await importFile(
      '.mcp.json',
      { mcpServers: { docs: { command: 'docs', args: ['serve'] } } },
      'mcp',
    );
    expect(persona.mcpServers).toEqual({ docs: { type: 'stdio', command: 'docs', args: ['serve'] } });
  });

  test("a subagent's hooks carry over", async () => {
    const text =
      '---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - {type: command, command: make check}\n---\nGo.';
    expect((await importFile('.claude/agents/a.md', text, 'a')).persona.hooks).toEqual({
      stop: [{ command: 'make check' }],
    });
  });
});

describe('run with a prompt and stdin', () => {
  const runInShell = async (m, script) => {
    const env = { ...m.env, RUN: `${process.execPath} ${CLI} run dev Review. --dry-run --json` };
    const { stdout, stderr } = await execa('sh', ['-c', script], { cwd: m.project, env, extendEnv: false });
    return { prompt: JSON.parse(stdout).stdin, stderr };
  };

  test.each(['echo the diff | $RUN', 'echo the diff > diff; $RUN < diff'])('%s appends the input', async (script) => {
    expect((await runInShell(createMachine(), script)).prompt).toBe('Review.\n\nthe diff\n');
  });

  test.each([': | $RUN', '$RUN'])('%s leaves the prompt as it is', async (script) => {
    const { prompt, stderr } = await runInShell(createMachine(), script);
    expect([prompt, stderr.includes('stdin')]).toEqual(['Review.', false]);
  });

  test('a pipe that stays open and empty does not hang the run', async () => {
    const { prompt, stderr } = await runInShell(createMachine(), 'mkfifo ../pipe; $RUN <> ../pipe');
    expect([prompt, stderr]).toEqual(['Review.', expect.stringContaining('stdin was empty for 3 s')]);
  });
});
