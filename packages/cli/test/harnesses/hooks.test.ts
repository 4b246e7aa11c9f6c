import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { beforeAll, describe, expect, test } from 'vitest';
import { type HarnessSetup, type RunResult, setUpHarness } from './launch.js';

const hooks = {
  sessionStart: [{ command: 'echo MARK_start; echo started >> starts.log' }],
  beforeTool: [
    {
      tools: ['Bash(touch blocked*)'],
      command: 'echo "MARK_blocked $(basename "$AGENTWORKFORCE_PROJECT_DIR")" >&2; exit 2',
    },
    {
      tools: ['Bash(touch json)'],
      command: `echo '{"hookSpecificOutput":{"permissionDecision":"deny","permissionDecisionReason":"MARK_json"}}'`,
    },
    { tools: ['Bash(touch slow)'], command: 'sleep 600', timeoutSeconds: 0.2 },
    { tools: ['Bash(touch missing)'], command: './no-such-script' },
    { tools: ['Bash(touch warned)'], command: 'exit 1' },
    { tools: ['Edit'], command: 'cat > edit-input.json' },
  ],
  afterTool: [{ tools: ['Edit(*.txt)'], command: 'test -f made.txt && echo MARK_feedback >&2; exit 2' }],
  stop: [{ command: 'test -f finished || { cat > stop-input.json; echo MARK_continue >&2; exit 2; }' }],
};

const steps = {
  blocked: { shell: 'touch blocked' },
  json: { shell: 'touch json' },
  slow: { shell: 'touch slow' },
  missing: { shell: 'touch missing' },
  warned: { shell: 'touch warned' },
  edit: { write: 'made.txt', contents: 'made\n' },
  subagent: { subagent: [{ shell: 'touch blocked-in-subagent' }] },
  early: { text: 'First answer.' },
  finish: { shell: 'touch finished' },
  final: { text: 'Final answer.' },
};

describe.each(HARNESSES)('%s', (harness) => {
  let launch: HarnessSetup;
  let result: RunResult;
  const readJson = (name) => JSON.parse(readText(launch.m.project, name));

  beforeAll(async () => {
    launch = await setUpHarness(harness, { persona: { hooks }, steps });
    result = await launch.runPersona(['--strict']);
  });

  test('sessionStart runs once, and its output reaches the first request', () => {
    expect(launch.model.requests[0].raw).toContain('MARK_start');
    expect(readText(launch.m.project, 'starts.log')).toBe('started\n');
  });

  test('beforeTool blocks a call with its reason, in subagents too', () => {
    expect(launch.getResult('blocked')).toContain('MARK_blocked project');
    expect(launch.getResult('json')).toContain('MARK_json');
    expect(['blocked', 'json', 'blocked-in-subagent'].filter(launch.hasFile)).toEqual([]);
    expect(result.denials).toContainEqual({ tool: 'Bash', input: 'touch blocked-in-subagent' });
  });

  test('beforeTool blocks when it times out or cannot start, and only warns when it fails', () => {
    expect(['slow', 'missing', 'warned'].filter(launch.hasFile)).toEqual(['warned']);
    expect(result.warnings).toContain('hooks.beforeTool: it exited with status 1');
  });

  test('a hook gets the same input on every harness', () => {
    expect(readJson('edit-input.json')).toMatchObject({
      hook_event_name: 'PreToolUse',
      tool_name: 'Write',
      tool_input: { file_path: join(launch.m.project, 'made.txt') },
    });
  });

  test('afterTool sends feedback to the model', () => {
    expect(launch.model.requests.at(-1).raw).toContain('MARK_feedback');
  });

  test('stop makes the agent continue until it passes', () => {
    expect(readJson('stop-input.json')).toMatchObject({
      last_assistant_message: 'First answer.',
      stop_hook_active: false,
    });
    expect(launch.model.requests.at(-1).raw).toContain('MARK_continue');
    expect(result).toMatchObject({ status: 'completed', output: 'Final answer.' });
  });

  test('sessionStart stops the launch before the model is asked', async () => {
    const persona = { hooks: { sessionStart: [{ command: 'echo wrong branch >&2; exit 2' }] } };
    const { model, runPersona } = await setUpHarness(harness, { persona });
    expect(await runPersona()).toMatchObject({
      status: 'failed',
      error: 'a sessionStart hook blocked the launch: wrong branch',
    });
    expect(model.requests).toEqual([]);
  });
});

test('a stop hook that never passes ends the run with a warning', async () => {
  const persona = { hooks: { stop: [{ command: 'echo not yet >&2; exit 2' }] } };
  const { model, runPersona } = await setUpHarness('codex', { persona });
  expect((await runPersona()).warnings).toEqual(['hooks.stop still blocks after 8 continuations: not yet']);
  expect(model.requests).toHaveLength(9);
});
