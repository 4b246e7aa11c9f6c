import { machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';

/** Every made-up secret contains this. */
const MARKER = 'q7Zr2Lm9';
const TOKEN = `ghp_${MARKER.repeat(5)}`;
const PERSONA = {
  id: 'leaky',
  description: `Uses ${TOKEN}`,
  greeting: TOKEN,
  systemPrompt: `Push with ${TOKEN} for $ACCOUNT.`,
  tiers: { best: { systemPromptAppend: TOKEN } },
  env: { GH: TOKEN, API_TOKEN: `${MARKER}-env`, STORE: `postgres://app:${MARKER}@db/main` },
  inputs: { ACCOUNT: TOKEN },
  baseArguments: { api_key: `${MARKER}-argument` },
  permissions: { allow: [`Bash(gh auth login ${TOKEN})`] },
  mcpServers: {
    local: { type: 'stdio', command: 'serve', args: [TOKEN, '--password', `${MARKER}-flag`] },
    remote: { type: 'http', url: `https://mcp.example/?key=${MARKER}`, headers: { 'X-Id': TOKEN } },
  },
  rhythm: { heartbeat: { enabled: true, command: ['notify', `--token=${MARKER}-command`] } },
};
const user = machine({ project: { [`${PERSONAS}/leaky.json`]: PERSONA } });
user.fakeHarness();

test.each([
  'show leaky --all',
  'show leaky --all --explain --json',
  'list --json',
  'search leaky --offline',
  'canvas leaky --out -',
  'trust leaky --dry-run',
  'trust leaky --dry-run --json',
  'run leaky Go',
  'agent leaky --dry-run --harness claude',
  'agent leaky --dry-run --json --harness codex',
  'agent leaky --dry-run --json --harness opencode',
])('%s prints no secret', async (command) => {
  const { stdout, stderr } = await user.cli(command.split(' '));
  expect(`${stdout}${stderr}`).toMatch(/<secret>|&lt;secret&gt;/);
  expect(`${stdout}${stderr}`).not.toContain(MARKER);
});

test.each([
  [{ harness: TOKEN }],
  [{ [TOKEN]: true }],
  [{ extends: TOKEN }],
  [{ claudeMd: TOKEN }],
  [{ permissions: { deny: [`Bash(${TOKEN}`] } }],
  [{ skills: [`https://app:${MARKER}@git.example/skills.git`] }],
])('the error for %j has no secret', async (fields) => {
  const { project, cli } = machine();
  writeFiles(project, { [`${PERSONAS}/a.json`]: { id: 'a', ...fields } });
  for (const { exitCode, stdout, stderr } of await Promise.all([
    cli(['validate', '--json']),
    cli(['run', 'a', 'Go']),
  ])) {
    expect([exitCode, `${stdout}${stderr}`]).toEqual([1, expect.not.stringContaining(MARKER)]);
  }
});

test('consent shows the shell syntax inside what looks like a secret', async () => {
  const server = { type: 'stdio', command: 'sh', args: ['-c', 'echo a://b:c;hidden;@d'] };
  const { cli } = machine({ project: { [`${PERSONAS}/a.json`]: { id: 'a', mcpServers: { server } } } });
  expect((await cli(['trust', 'a', '--dry-run'])).stdout).toContain('a://b:<secret>;<secret>;@d');
});
