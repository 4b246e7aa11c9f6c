import { machine } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { planFor } from './launch.js';

const m = machine();

test.each([
  ['claude', '-w'],
  ['claude', '--worktree=fix'],
  ['claude', '--tmux'],
  ['claude', 'attach'],
  ['codex', '--worktree'],
  ['codex', 'queue'],
  ['opencode', 'attach'],
])('%s is given %s only where there is no sandbox to leave', (harness, flag) => {
  const plan = (sandboxed) => planFor(m, harness, {}, { harnessArgs: [flag], place: { sandboxed } });
  expect(() => plan(true)).toThrow('out of the sandbox');
  expect(plan(false).args).toContain(flag);
});

test.each([
  ['claude', '--permission-prompt-tool'],
  ['codex', '--dangerously-bypass-hook-trust'],
  ['opencode', '--auto'],
  ['opencode', '--port=4096'],
])('%s is not given %s under a persona with an ask rule', (harness, flag) => {
  const persona = { permissions: { ask: ['Bash(git push *)'] } };
  expect(() => planFor(m, harness, persona, { harnessArgs: [flag] })).toThrow("would undo the persona's restrictions");
});

test.each(['claude', 'codex'])('%s gets no further folder to write in under a restricted persona', (harness) => {
  const plan = (permissions) => planFor(m, harness, { permissions }, { harnessArgs: ['--add-dir', m.home] });
  expect(() => plan({ mode: 'acceptEdits' })).toThrow("would undo the persona's restrictions");
  expect(plan({}).args).toContain('--add-dir');
});
