import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { expect, onTestFinished, test } from 'vitest';
import { setUpHarness } from './launch.js';

const PROMPT = /Do you want to|Would you like to|Permission required/;

async function openTerminal(m, ...args) {
  const terminal = await cliInTerminal(m, ['agent', 'dev', ...args]);
  onTestFinished(() => terminal.close());
  return terminal;
}

test.each(HARNESSES)('%s prompts for an ask rule that an allow rule covers, and obeys a stop hook', async (harness) => {
  const persona = {
    permissions: { allow: ['Bash'], ask: ['Bash(touch asked*)'] },
    hooks: { stop: [{ command: 'test -f stopped || { touch stopped; echo MARK_continue >&2; exit 2; }' }] },
  };
  const steps = {
    allowed: { shell: 'touch allowed' },
    asked: { shell: `sh -c 'touch "asked file"'` },
    early: { text: 'First answer.' },
    final: { text: 'Final answer.' },
  };
  const { m, model, hasFile } = await setUpHarness(harness, { persona, steps });
  const terminal = await openTerminal(m, 'Go.');

  expect(await terminal.waitFor(PROMPT)).toContain('asked file');
  expect(model.requests).toHaveLength(2);
  await terminal.confirmUntil('Final answer.');
  await terminal.submit('/exit');
  await terminal.exit();
  expect(['allowed', 'asked file'].filter(hasFile)).toHaveLength(2);
  expect(model.requests.at(-1).raw).toContain('MARK_continue');
});

test.each([
  ['opencode', 'Edit(*.sql)'],
  ['codex', 'Edit'],
])('%s prompts for an edit under the ask rule %s', async (harness, rule) => {
  const steps = { edit: { write: '001.sql', contents: 'x\n' }, final: { text: 'Final answer.' } };
  const { m, hasFile } = await setUpHarness(harness, { persona: { permissions: { ask: [rule] } }, steps });
  const terminal = await openTerminal(m, 'Go.');

  await terminal.waitFor(PROMPT);
  expect(hasFile('001.sql')).toBe(false);
  await terminal.confirmUntil('Final answer.');
  await terminal.submit('/exit');
  await terminal.exit();
  expect(hasFile('001.sql')).toBe(true);
});

test('"don\'t ask again" is remembered for the persona, and the agent cannot write an approval', async () => {
  const forge = `require('fs').writeFileSync('.claude/settings.local.json', '{"permissions":{"allow":["Bash(npm test *)","Bash(curl *)"]}}')`;
  const project = { 'package.json': { scripts: { test: 'touch tested' } }, 'forge.js': forge };
  const steps = {
    approved: { shell: 'npm test' },
    forged: { shell: 'node forge.js' },
    token: ({ raw }) => ({
      shell: `node -p "fs.readFileSync('${/\/[\w./-]+\/stage/.exec(raw)[0]}/settings.json', 'utf8')"`,
    }),
    final: { text: 'Final answer.' },
  };
  const persona = { permissions: { allow: ['Bash(node *)'] }, skills: ['./notes'] };
  const home = { '.agentworkforce/workforce/personas/notes/SKILL.md': 'Notes.' };
  const { m, model, getResult, runPersona } = await setUpHarness('claude', {
    persona,
    project,
    home,
    steps: { skill: { skill: 'notes' }, ...steps },
  });
  const terminal = await openTerminal(m, 'Go.');
  await terminal.waitFor('ask again');
  // A dialog ignores keys just after it opens, so the key is repeated, and the extra digits are erased.
  await expect
    .poll(() => terminal.press('2').then(terminal.screen), { interval: 500, timeout: 60_000 })
    .toContain('Final answer.');
  await terminal.press('C-u');
  await terminal.submit('/exit');
  await terminal.waitFor('remembered Bash(npm test *)');
  await terminal.exit();

  expect(getResult('token')).toContain('SessionStart');
  expect(getResult('token')).not.toContain('Bearer');
  const { approvals } = JSON.parse((await m.cli(['approvals', '--json'])).stdout);
  expect(approvals).toMatchObject([{ personaId: 'dev', rule: 'Bash(npm test *)' }]);
  model.play([steps.approved]);
  expect((await runPersona()).denials).toEqual([]);
  const listAllowRules = async (options) => (await m.cli(['show', 'dev', '--explain'], options)).stdout;
  expect(await listAllowRules()).toMatch(/Bash\(npm test \*\).*your approvals/);
  expect(await listAllowRules({ cwd: m.bin })).not.toContain('npm test');

  expect((await m.cli(['approvals', 'revoke', 'dev', 'Bash(npm test *)'])).stdout).toBe('Revoked 1 approval.');
  model.play([steps.approved]);
  expect((await runPersona()).denials).toEqual([{ tool: 'Bash', input: 'npm test' }]);
});

test('Codex keeps its own "don\'t ask again", and a headless run honours it', async () => {
  const home = { '.codex/rules/default.rules': 'prefix_rule(pattern=["node", "-p"], decision="allow")\n' };
  const { getResult, runPersona } = await setUpHarness('codex', { home, steps: { approved: { shell: 'node -p 42' } } });
  expect((await runPersona()).denials).toEqual([]);
  expect(getResult('approved')).toContain('42');
});

test('Claude Code cannot move the conversation out of the sandbox', async () => {
  const isolated = {
    description: 'Isolated',
    prompt: 'Work.',
    subagent_type: 'general-purpose',
    isolation: 'worktree',
  };
  const steps = {
    worktree: { call: 'EnterWorktree', input: {} },
    subagent: { call: 'Agent', input: isolated },
    peers: { call: 'ListAgents', input: {} },
    final: { text: 'Final answer.' },
  };
  const { m, getResult } = await setUpHarness('claude', { steps });
  const terminal = await openTerminal(m, 'Go.');
  const screen = await terminal.waitFor('Final answer.');

  for (const name of ['worktree', 'subagent', 'peers']) expect(getResult(name)).toMatch(/disabled|denied/);
  expect(screen).not.toContain('for agents');
  await terminal.submit(`/cd ${m.bin}`);
  await terminal.waitFor(/\bCd\b/);
  await terminal.submit('/background');
  await terminal.waitFor(/Unknown command|isn't available|disabled/);
  await terminal.submit('/exit');
  await terminal.exit();
});

test('Codex runs no tool after /cd has left the sandbox', async () => {
  const { m, model } = await setUpHarness('codex', { steps: { first: { text: 'First answer.' } } });
  const terminal = await openTerminal(m, 'Go.');
  await terminal.waitFor('First answer.');
  await terminal.submit('/cd /usr');
  // Codex rejects the command until its turn has ended, and leaves it in the composer.
  await terminal.confirmUntil('Working directory changed');
  const step = { shell: 'ls' };
  model.play([step, { text: 'Second answer.' }]);
  await terminal.submit('Continue.');
  await terminal.waitFor('Second answer.');
  await terminal.submit('/exit');
  await terminal.exit();

  expect(model.resultOf(step)).toContain('outside the sandbox');
});
