import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, readText, writeFiles } from '@agentworkforce/testkit';
import { pseudoTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { stubMcp } from '@agentworkforce/testkit/stub-mcp';
import { withSystemConfig } from '@agentworkforce/testkit/system-config';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { setUpHarness } from './launch.js';

const DENY = { permissions: { allow: ['Bash'], deny: ['Bash(touch *)'] } };
const steps = { denied: { shell: 'touch ran' } };

function runManaged(m, files) {
  const [command, ...args] = [...withSystemConfig(m, files), process.execPath, CLI, 'run', 'dev', 'Go.'];
  return execa(command, args, { cwd: m.project, env: m.env, extendEnv: false, stdin: 'ignore', reject: false });
}

describe('managed settings', () => {
  test.each([
    ['claude', 'claude-code/managed-settings.d/10-hooks.json', { allowManagedHooksOnly: true }],
    ['claude', 'claude-code/managed-settings.json', { strictPluginOnlyCustomization: ['hooks'] }],
    ['codex', 'codex/managed_config.toml', '[features]\nhooks = false\n'],
  ])('%s does not start with a deny when /etc/%s turns hooks off', async (harness, path, contents) => {
    const { m, model } = await setUpHarness(harness, { persona: DENY, steps });
    const { exitCode, stderr } = await runManaged(m, { [path]: contents });
    expect([exitCode, model.requests]).toEqual([1, []]);
    expect(stderr).toContain(`/etc/${path} turns off the hook`);
  });

  test.each([
    ['claude', 'claude-code/managed-settings.json', { allowManagedHooksOnly: true }, {}],
    ['codex', 'codex/requirements.toml', 'allow_managed_hooks_only = true\n', ''],
  ])(
    '%s is asked whether it runs hooks, for policies that the launcher cannot read',
    async (harness, path, policy, visible) => {
      const { m, model } = await setUpHarness(harness, { persona: DENY, steps });
      // Only the harness sees this policy, as with one from a device profile or a server.
      const prefix = withSystemConfig({ root: join(m.root, 'unseen') }, { [path]: policy })
        .map((word) => `'${word}'`)
        .join(' ');
      writeFiles(m.bin, { [harness]: readText(m.bin, harness).replace('exec ', `exec ${prefix} `) });
      chmodSync(join(m.bin, harness), 0o755);
      const command = [...withSystemConfig(m, { [path]: visible }), process.execPath, CLI, 'agent', 'dev', 'Go.'];
      writeFiles(m.root, { 'launch.sh': command.map((word) => `'${word}'`).join(' ') });
      const terminal = await pseudoTerminal(['sh', join(m.root, 'launch.sh')], { cwd: m.project, env: m.env });
      onTestFinished(() => terminal.close());

      await terminal.waitFor('would not run the hook');
      expect([(await terminal.exit()).exitCode, model.requests]).toEqual([1, []]);
    },
  );

  test('Claude Code enforces a deny under managed settings that leave hooks on', async () => {
    const { m, hasFile } = await setUpHarness('claude', { persona: DENY, steps });
    const { exitCode, stderr } = await runManaged(m, {
      'claude-code/managed-settings.json': { cleanupPeriodDays: 10 },
    });
    expect([exitCode, hasFile('ran')]).toEqual([0, false]);
    expect(stderr).toContain('refused: Bash(touch ran)');
  });

  test("Claude Code starts without hooks when it can enforce the project's rules itself", async () => {
    const project = { '.claude/settings.json': { permissions: { deny: ['Bash(touch *)'] } } };
    const { m, hasFile } = await setUpHarness('claude', { project, steps });
    const { exitCode } = await runManaged(m, { 'claude-code/managed-settings.json': { allowManagedHooksOnly: true } });
    expect([exitCode, hasFile('ran')]).toEqual([0, false]);
  });

  test.each([
    [
      'claude',
      'claude-code/managed-settings.json',
      () => ({ disableSideloadFlags: true }),
      'lets a launch add no servers',
    ],
    [
      'codex',
      'codex/managed_config.toml',
      (url) => `mcp_servers.corporate.url = "${url}"`,
      'adds the managed servers corporate',
    ],
  ])(
    '%s starts when /etc/%s changes its servers, and the launch says so',
    async (harness, path, createPolicy, warning) => {
      const { spec } = await stubMcp('http');
      const { m } = await setUpHarness(harness, { persona: { mcpServers: { own: spec } } });
      const { exitCode, stderr } = await runManaged(m, { [path]: createPolicy(spec.url) });
      expect([exitCode, stderr]).toEqual([0, expect.stringContaining(warning)]);
    },
  );

  test('Claude Code starts with managed-mcp.json, and the launch names the servers', async () => {
    const [managed, own] = await Promise.all([stubMcp('http'), stubMcp('http')]);
    const { m } = await setUpHarness('claude', { persona: { mcpServers: { own: own.spec } } });
    const { exitCode, stderr } = await runManaged(m, {
      'claude-code/managed-mcp.json': { mcpServers: { corporate: managed.spec } },
    });
    expect(exitCode).toBe(0);
    expect(stderr).toMatch(/adds the managed servers corporate\n.*mcpServers.own: it does not start/);
    expect(managed.received()).not.toEqual([]);
  });
});

describe('models', () => {
  const persona = { model: undefined };

  test.each([
    ['claude', { env: { ANTHROPIC_MODEL: 'vendor/local' } }, 'vendor/local'],
    ['claude', { model: 'anthropic/proxied' }, 'anthropic/proxied'],
    ['codex', { model: 'openai/gpt-oss-20b' }, 'openai/gpt-oss-20b'],
    ['opencode', { model: 'scripted/unpriced' }, 'unpriced'],
  ])("%s uses the user's provider and model %j when the persona names none", async (harness, userConfig, expected) => {
    const { m, model, runPersona } = await setUpHarness(harness, { persona, userConfig });
    expect((await runPersona()).stderr).toMatch(new RegExp(`model \\S*${expected} from `));
    expect(model.requests[0].model).toBe(expected);
    expect((await m.cli(['usage', '--by', 'model'])).stdout).toContain(expected);
  });

  test("a resumed session keeps the user's model", async () => {
    const { m, model, runPersona } = await setUpHarness('claude', { persona });
    m.env.ANTHROPIC_MODEL = 'local';
    const { sessionId } = await runPersona();
    await m.cli(['sessions', 'resume', sessionId, 'Again.', '--headless']);
    expect(model.requests.map((request) => request.model)).toEqual(['local', 'local']);
  });

  test("--model beats the user's model, and `inherit` beats the persona's", async () => {
    const { model, runPersona } = await setUpHarness('claude', { userConfig: { model: 'mine' } });
    await runPersona(['--model', 'chosen']);
    await runPersona(['--model', 'inherit']);
    expect(model.requests.map((request) => request.model)).toEqual(['chosen', 'mine']);
  });
});

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', '.claude', { permissions: { defaultMode: 'plan' } }],
  ['codex', 'CODEX_HOME', '.codex', { sandbox_mode: 'read-only' }],
])("%s takes a second account's login and rules from %s", async (harness, variable, directory, userConfig) => {
  const { m, runPersona } = await setUpHarness(harness, { userConfig, steps });
  m.env[variable] = join(m.home, 'second-account');
  renameSync(join(m.home, directory), m.env[variable]);
  expect(await runPersona()).toMatchObject({
    status: 'completed',
    changedFiles: [],
    denials: [{ input: 'touch ran' }],
  });
});

test('Claude Code accepts the mode auto', async () => {
  const { m } = await setUpHarness('claude', { persona: { permissions: { mode: 'auto' } } });
  const { stdout } = await m.cli(['run', 'dev', 'Go.', '--dry-run', '--strict']);
  expect(stdout).toContain('--permission-mode auto');
  expect((await m.cli(['run', 'dev', 'Go.'])).stdout).toBe('Done.');
});
