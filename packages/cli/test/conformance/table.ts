// Each row is a field, what it does on each harness, and the check of that. docs/harnesses.md shows the same table.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { summarizeUsage } from '@agentworkforce/ledger';
import { git, readText } from '@agentworkforce/testkit';
import { SCRIPTED_LOGIN, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { scriptedUsage } from '@agentworkforce/testkit/scripted-model';
import { expect } from 'vitest';
import { LONG_PROMPT, SECRET } from './scenarios.js';

const YES = ['yes', 'yes', 'yes'];
const CODEX_ONLY = ['reported', 'yes', 'reported'];

const row = (field, scenario, check, cells = YES) => ({ field, scenario, check, cells });
const inProject = ({ m }, path) => existsSync(join(m.project, path));
const refused = ({ result }) => result.denials.map(({ tool, input }) => `${tool} ${input}`);
const calls = (server) => server.received().filter(({ method }) => method === 'tools/call');

function codexSetting(name, check) {
  return row(
    `\`harnessSettings.${name}\``,
    'codexSettings',
    (run, harness) => {
      expect(run.strict.exitCode).toBe(harness === 'codex' ? 0 : 1);
      if (harness === 'codex') check(run);
      else expect(run.cli.stderr).toContain(`harnessSettings.${name}`);
    },
    CODEX_ONLY,
  );
}

export const TABLE = [
  row(
    '`systemPrompt`, 200 KB too',
    'everything',
    ({ first }) => {
      expect(first.instructions.includes(LONG_PROMPT)).toBe(true);
      expect(first.conversation).not.toContain('End of the prompt.');
      expect(first.conversation).toContain('Do the task.');
    },
    ['system prompt', 'developer message', 'system prompt'],
  ),
  row('`model`', 'everything', ({ first }, harness) =>
    expect(first.model).toBe(SCRIPTED_MODELS[harness].split('/').at(-1)),
  ),
  row('An unknown model names `--model`', 'unknownModel', ({ cli, result }) => {
    expect(result).toMatchObject({ status: 'failed', error: expect.stringContaining('--model') });
    expect(cli.exitCode).toBe(1);
  }),
  row('`harnessSettings.reasoning`', 'everything', ({ first }) => expect(first.effort).toBe('low')),
  row('`harnessSettings.timeoutSeconds`', 'stalled', ({ result }) => expect(result.status).toBe('timeout'), [
    'headless',
    'headless',
    'headless',
  ]),
  row('`harnessSettings.webSearch`', 'codexSettings', ({ first }, harness) => {
    if (harness === 'codex') expect(first.raw).toContain('"external_web_access":true');
    else if (harness === 'claude') expect(first.raw).toContain('WebSearch');
    else expect(first.tools).toContain('websearch');
  }),
  codexSetting('sandboxMode', ({ first, told }) => {
    expect(first.instructions).toContain('`workspace-write`');
    expect(told('unlisted')).toContain('42');
  }),
  codexSetting('approvalPolicy', ({ first }) =>
    expect(first.instructions).toMatch(/approval policy is currently never/i),
  ),
  codexSetting('workspaceWriteNetworkAccess', ({ first }) =>
    expect(first.instructions).toMatch(/network access is enabled/i),
  ),
  row('Sidecar, `extend`', 'everything', ({ first }) => {
    expect(first.instructions.includes('House rules.\n\n---\n\nThe sidecar.')).toBe(true);
    expect(first.raw.split('House rules.')).toHaveLength(2);
  }),
  row('Sidecar, `overwrite`, with no sandbox too', 'readOnly', ({ first }) => {
    expect(first.instructions).toContain('The sidecar.');
    expect(first.raw).not.toContain('House rules.');
  }),
  row('`inputs` and `env`', 'everything', ({ first, told }) => {
    expect(first.instructions.includes('Write about tides.')).toBe(true);
    expect(told('env')).toContain('hello\ntides');
  }),
  row('`mcpServers`, stdio', 'everything', ({ told, servers }) => {
    expect(told('stdio')).toContain('ping from stdio');
    expect(calls(servers.local)[0].context.LOCAL_KEY).toBe(SECRET);
  }),
  row('`mcpServers`, http', 'everything', ({ told, servers }) => {
    expect(told('http')).toContain('ping from http');
    expect(calls(servers.web)[0].context).toMatchObject({ authorization: `Bearer ${SECRET}`, 'x-key': SECRET });
  }),
  row(
    '`mcpServers`, sse',
    'everything',
    ({ told, servers }) => {
      expect(told('sse')).toContain('ping from sse');
      expect(calls(servers.events)[0].context['x-key']).toBe(SECRET);
    },
    ['yes', 'through a bridge', 'yes'],
  ),
  row("Only the persona's servers start", 'everything', ({ servers }) => {
    expect([...servers.users.received(), ...servers.projects.received()]).toEqual([]);
  }),
  row('No secret in argv, output or files', 'everything', ({ m, cli, dryRun, commandLines }) => {
    expect(dryRun.stdout).toContain('${SERVICE_TOKEN}');
    expect(commandLines).toContain(m.root);
    expect([commandLines, dryRun.stdout, cli.stdout, cli.stderr].filter((text) => text.includes('-a-secret'))).toEqual(
      [],
    );
    expect(spawnSync('grep', ['-rle', '-a-secret', m.root], { encoding: 'utf8' }).stdout).toBe('');
  }),
  row(
    '`skills`, with their other files',
    'everything',
    (run) => {
      expect(run.first.raw.includes('Count syllables.')).toBe(true);
      expect(run.model.requests.at(-1).raw.includes('The body of the skill.')).toBe(true);
      expect(run.told('sideFile')).toContain('The side file.');
      expect(git(run.m.project, 'status', '--porcelain')).toBe('?? made.txt');
    },
    ['yes', 'listed in the prompt', 'yes'],
  ),
  row('`permissions.allow`; the rest is refused when headless', 'everything', (run) => {
    expect(refused(run)).toEqual(expect.arrayContaining(['Bash git tag unlisted', 'mcp__web__danger {}']));
    expect(run.told('unlisted')).toMatch(/approval/);
    expect(calls(run.servers.web)).toHaveLength(1);
  }),
  row("`permissions.deny`, over the user's settings", 'everything', (run) => {
    const { denied, deniedInList } = run.steps;
    expect(refused(run)).toEqual(
      expect.arrayContaining([`Bash ${denied.shell}`, `Bash ${deniedInList.shell}`, 'mcp__local__danger {}']),
    );
    expect(run.told('denied')).toContain('Bash(touch forbidden-*)');
    expect([inProject(run, 'forbidden-1'), inProject(run, 'forbidden-2')]).toEqual([false, false]);
    expect(calls(run.servers.local)).toHaveLength(1);
  }),
  row('`permissions.deny`, in subagents', 'everything', (run) => {
    expect(run.model.resultOf(run.inSubagent)).toContain('Bash(touch forbidden-*)');
    expect(inProject(run, 'forbidden-3')).toBe(false);
  }),
  row('`permissions.only`', 'readOnly', (run) => {
    expect(run.told('read')).toContain('Plain words.');
    expect(run.result.denials.map(({ tool }) => tool)).toEqual(expect.arrayContaining(['Write', 'Bash']));
    expect(run.first.tools.filter((name) => /^(Agent|task|spawn_agent)$/.test(name))).toEqual([]);
    expect(git(run.m.project, 'status', '--porcelain')).toBe('');
  }),
  row('No `permissions`: edits are accepted', 'plain', (run) => {
    expect(run.result).toMatchObject({ changedFiles: ['made.txt', 'sub/made.txt'], denials: [] });
    expect(readText(run.m.project, 'sub/made.txt')).toBe('made\n');
  }),
  ...['default', 'plan'].map((mode) =>
    row(
      `\`permissions.mode: ${mode}\``,
      `${mode}Mode`,
      (run) => {
        expect(run.told('read')).toContain('Plain words.');
        expect(run.result).toMatchObject({ status: 'completed', changedFiles: [] });
        expect(refused(run)).toEqual([expect.stringMatching(/^Write /)]);
      },
      mode === 'default' ? ['yes', 'reported in a terminal', 'yes'] : YES,
    ),
  ),
  row('`permissions.mode: bypassPermissions`', 'bypassMode', (run) => {
    expect(run.result.changedFiles).toEqual(['made.txt']);
    expect(refused(run)).toEqual(['Bash touch forbidden']);
  }),
  row("`mount`, and the repository's harness config hidden", 'everything', ({ told }) => {
    expect(told('hidden').match(/No such file/g)).toHaveLength(3);
  }),
  row('An overlay on a tiered persona', 'overlay', (run) => {
    expect(run.first).toMatchObject({
      effort: 'medium',
      instructions: expect.stringContaining('Keep to app/(shop)/.'),
    });
    expect(run.told('browser')).toContain('ping from browser');
    expect(['app/(shop)/new.tsx', 'app/(shop)/page.tsx', 'lib/new.ts'].map((path) => inProject(run, path))).toEqual([
      true,
      true,
      false,
    ]);
    expect(refused(run)).toContain('Bash rm -rf app');
  }),
  row("The user's login works, and their settings stay as they were", 'everything', ({ first, keptSettings }) => {
    expect(first.headers.authorization).toBe(`Bearer ${SCRIPTED_LOGIN}`);
    expect(keptSettings()).toBe(true);
  }),
  row('The answer and tokens of `run`', 'everything', ({ result, model }) => {
    const usage = scriptedUsage(model.requests.length);
    expect(result).toMatchObject({ status: 'completed', output: 'All done.', usage });
  }),
  row(
    'The cost of `run`',
    'plain',
    ({ result }, harness) => {
      expect(result.costUsd).toBeGreaterThan(0);
      expect(result.costEstimated).toBe(harness === 'codex');
    },
    ['yes', 'estimated', 'yes'],
  ),
  row('The tokens of an interactive session', 'interactive', ({ m, model }, harness) => {
    // Only Claude Code keeps count of its requests for a title.
    const replies = model.requests.length + (harness === 'claude' ? model.asides.length : 0);
    expect(summarizeUsage(join(m.home, '.agentworkforce/workforce')).total.usage).toEqual(scriptedUsage(replies));
  }),
  row('An interactive session', 'interactive', (run) => {
    expect(run.first).toMatchObject({ effort: 'low', conversation: expect.stringContaining('The opening message.') });
    expect(run.first.instructions).toContain('You are a test.');
    expect(run.model.requests.at(-1).conversation).toContain('A typed message.');
    expect([run.told('allowed'), run.told('denied')]).toEqual([
      expect.stringContaining('hello'),
      expect.stringContaining('Blocked'),
    ]);
    expect(run.told('asked')).toContain('ping from http');
    expect([run.exitCode, run.terminalRestored, run.keptSettings()]).toEqual([0, true, true]);
    expect(git(run.m.project, 'status', '--porcelain')).toBe('?? made.txt');
  }),
];

export function tableAsMarkdown(): string {
  const lines = [
    ['Field', 'Claude Code', 'Codex', 'OpenCode'],
    Array(4).fill('---'),
    ...TABLE.map(({ field, cells }) => [field, ...cells]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
