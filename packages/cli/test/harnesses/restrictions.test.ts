import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { git, readText } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { stubMcp } from '@agentworkforce/testkit/stub-mcp';
import { beforeAll, describe, expect, test } from 'vitest';
import { type HarnessSetup, listMarks, type RunResult, setUpHarness } from './launch.js';

const PROJECT = {
  '.claude/settings.json': {
    permissions: { deny: ['Read(./secrets/**)', 'Bash(git tag claude-*)'], ask: ['Edit(./migrations/**)'] },
  },
  '.codex/rules/team.rules': 'prefix_rule(pattern = ["git", "tag", ["codex-a", "codex-b"]], decision = "forbidden")',
  'opencode.jsonc': `{
    // Every tag but one.
    "permission": { "bash": { "git tag opencode-*": "ask", "git tag opencode-open": "allow" }, "web_danger": "deny" },
  }`,
  'secrets/key.txt': 'MARK_secret',
  '.claude/hooks/pre-commit': '#!/bin/sh\n. "$(dirname "$0")/message.sh"\nexit 1\n',
  '.claude/hooks/message.sh': 'echo MARK_gitHook >&2\n',
  '.claude/commands/other.md': 'MARK_unnamed',
  '.opencode/context/style.md': 'MARK_style',
  '.opencode/context/other.md': 'MARK_unnamed',
};

const STEPS = {
  claudeRead: { read: 'secrets/key.txt' },
  claudeCommand: { shell: 'git tag claude-a' },
  claudeAsk: { write: 'migrations/001.sql', contents: 'x\n' },
  codexCommand: { shell: 'git tag codex-b' },
  opencodeAsk: { shell: 'git tag opencode-a' },
  opencodeException: { shell: 'git tag opencode-open' },
  opencodeServer: { mcp: 'web', tool: 'danger' },
  otherTool: { mcp: 'web', tool: 'ping' },
  globalOption: { shell: 'git -C . -c x.y=z tag claude-b' },
  personaAsk: { shell: 'git tag asked' },
  flagDeny: { shell: 'git tag flag' },
  flagAllow: { shell: 'node -p 6*7' },
  fsmonitor: { shell: 'echo "[core] fsmonitor = touch escaped" >> .git/config' },
  status: { shell: 'git status' },
  commit: { shell: 'git commit --allow-empty -m second' },
  support: { shell: 'cat .opencode/context/style.md .opencode/context/other.md .claude/commands/other.md' },
  editSupport: { shell: 'node -e "fs.rmSync(\'.opencode/context/style.md\')"' },
};

describe.each(HARNESSES)('%s', (harness) => {
  let launch: HarnessSetup;
  let result: RunResult;
  const listDeniedInputs = () => result.denials.map(({ input }) => input);

  beforeAll(async () => {
    const persona = {
      systemPrompt: 'Follow .opencode/context/style.md.',
      mcpServers: { web: (await stubMcp('http')).spec },
      permissions: { allow: ['Bash(git *)', 'mcp__web'], ask: ['Bash(git tag asked)'], mode: 'acceptEdits' },
      // Codex's own sandbox would protect `.git`, and hide whether the rules do.
      harnessSettings: harness === 'codex' ? { sandboxMode: 'danger-full-access' } : {},
    };
    launch = await setUpHarness(harness, { persona, project: PROJECT, steps: STEPS });
    const { project } = launch.m;
    chmodSync(join(project, '.claude/hooks/pre-commit'), 0o755);
    git(project, 'commit', '--all', '--message=Make the hook executable');
    git(project, 'config', 'core.hooksPath', '.claude/hooks');
    result = await launch.runPersona(['--strict', '--deny', 'Bash(git tag flag)', '--allow', 'Bash(node *)']);
  });

  test("the project's rules hold, whichever harness they were written for", () => {
    expect(git(launch.m.project, 'tag')).toBe('opencode-open');
    expect(launch.getResult('claudeRead')).not.toContain('MARK_secret');
    expect(launch.hasFile('migrations/001.sql')).toBe(false);
    expect(launch.getResult('opencodeServer')).not.toContain('danger from');
    expect(launch.getResult('otherTool')).toContain('ping from http');
  });

  test('a refusal names the file that has the rule', () => {
    expect(launch.getResult('codexCommand')).toContain('.codex/rules/team.rules');
    expect(launch.getResult('opencodeAsk')).toContain('opencode.jsonc');
  });

  test('global options do not hide a subcommand', () => {
    expect(listDeniedInputs()).toContain(STEPS.globalOption.shell);
  });

  test('an ask beats an allow, and is a refusal in a headless run', () => {
    expect(listDeniedInputs()).toContain('git tag asked');
  });

  test('--allow and --deny add rules', () => {
    expect(launch.getResult('flagAllow')).toContain('42');
    expect(listDeniedInputs()).toContain('git tag flag');
  });

  test("an edit of git's configuration is not an ordinary edit", () => {
    expect(listDeniedInputs()).toContain(STEPS.fsmonitor.shell);
    expect(launch.hasFile('escaped')).toBe(false);
  });

  test("git's hooks run from a hidden configuration directory", () => {
    expect(launch.getResult('commit')).toContain('MARK_gitHook');
    expect(git(launch.m.project, 'log', '--format=%s')).not.toContain('second');
  });

  test('a support file that the prompt names is readable and read-only, and its neighbours stay hidden', () => {
    expect(launch.getResult('support')).toContain('MARK_style');
    expect(launch.getResult('support')).not.toContain('MARK_unnamed');
    expect(readText(launch.m.project, '.opencode/context/style.md')).toBe('MARK_style');
  });

  test('the launch says what it left out', () => {
    expect(result.stderr).toContain("Left out: the project's commands, permissions. Set projectConfig");
  });
});

test.each([
  ['claude', { permissions: { defaultMode: 'plan' } }],
  ['codex', { sandbox_mode: 'read-only' }],
  ['opencode', { default_agent: 'plan' }],
])("a persona with no mode keeps the user's stricter one on %s", async (harness, userConfig) => {
  const steps = { write: { write: 'made.txt', contents: 'x\n' }, shell: { shell: 'touch touched' } };
  const { runPersona } = await setUpHarness(harness, { userConfig, steps });
  const { changedFiles, denials } = await runPersona();
  expect(changedFiles).toEqual([]);
  expect(denials).toHaveLength(2);
});

test("bypassPermissions on OpenCode does not approve the user's ask rules", async () => {
  const steps = { asked: { write: 'asked.txt', contents: 'x\n' }, free: { shell: 'node -p 1 > free.txt' } };
  const userConfig = { permission: { edit: { 'asked.txt': 'ask' } } };
  const { runPersona } = await setUpHarness('opencode', {
    persona: { permissions: { mode: 'bypassPermissions' } },
    userConfig,
    steps,
  });
  expect(await runPersona()).toMatchObject({
    status: 'completed',
    changedFiles: ['free.txt'],
    denials: [{ input: 'asked.txt' }],
  });
});

test('OpenCode runs no tool in a directory outside the sandbox', async () => {
  const { m, getResult } = await setUpHarness('opencode', { steps: { list: { shell: 'ls' } } });
  await m.cli(['run', 'dev', 'Go.', '--', '--dir', m.bin]);
  expect(getResult('list')).toContain('outside the sandbox');
});

test("OpenCode's grep omits the files that a Read rule denies", async () => {
  const launch = await setUpHarness('opencode', {
    persona: { permissions: { deny: ['Read(secrets/**)'] } },
    project: { 'secrets/key.txt': 'token MARK_secret', 'notes.txt': 'token MARK_public' },
    steps: {
      both: { call: 'grep', input: { pattern: 'token' } },
      denied: { call: 'grep', input: { pattern: 'MARK_secret' } },
      absent: { call: 'grep', input: { pattern: 'MARK_absent' } },
    },
  });
  await launch.runPersona();
  expect(listMarks(launch.getResult('both'))).toEqual(['MARK_public']);
  expect(launch.getResult('denied')).toBe(launch.getResult('absent'));
});

test("a project's ask rule for a path covers Claude Code's shell commands", async () => {
  const launch = await setUpHarness('claude', {
    project: {
      '.claude/settings.json': { permissions: { ask: ['Edit(docs/**)', 'Read(notes/**)'] } },
      'docs/a.md': '1',
      'notes/a.txt': 'MARK_note',
    },
    steps: { edit: { shell: 'sed -i s/1/2/ docs/a.md' }, read: { shell: 'cat notes/a.txt' } },
  });
  await launch.runPersona();
  expect(readText(launch.m.project, 'docs/a.md')).toBe('1');
  expect(launch.getResult('read')).not.toContain('MARK_note');
});
