// What the conformance table cannot reach through the command line, and what is particular to one harness.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { machine, readText, writeFiles } from '@agentworkforce/testkit';
import { HARNESSES, realHarness } from '@agentworkforce/testkit/real-harness';
import { stubMcp } from '@agentworkforce/testkit/stub-mcp';
import { describe, expect, test } from 'vitest';
import { runHarness } from '../src/index.js';
import { planFor } from './launch.js';

describe.each(HARNESSES)('%s', (harness) => {
  test('with no guard stays out of the real project, and resumes from a new stage', async () => {
    const m = machine({ project: { 'private.txt': 'marker' } });
    const mirror = join(m.root, 'mirror');
    mkdirSync(mirror);
    writeFiles(m.root, { 'greet/SKILL.md': 'Say ahoy.' });
    const real = join(m.project, 'private.txt');
    const steps = [{ read: real }, { shell: `cat ${real}` }, { write: join(m.project, 'new.txt'), contents: 'x' }];
    const model = await realHarness(m, harness, { steps: [...steps, { text: 'First answer' }] });
    const request = {
      place: { workRoot: mirror, cwd: mirror },
      skills: [{ id: 'greet', path: join(m.root, 'greet') }],
    };
    const persona = { permissions: { allow: ['Bash', 'Read', 'Edit'] } };
    const plan = planFor(m, harness, persona, request);
    const ids = [];
    const first = await runHarness(plan, { env: m.env, onConversation: (id) => ids.push(id) });

    expect(first.denials).toHaveLength(3);
    expect(steps.map(model.resultOf).join()).not.toContain('marker');
    expect(existsSync(join(m.project, 'new.txt'))).toBe(false);
    expect(ids).toEqual([first.conversationId]);

    rmSync(plan.place.stageDir, { recursive: true });
    model.play([{ skill: 'greet' }, { text: 'Second answer' }]);
    const second = await runHarness(planFor(m, harness, persona, { ...request, resume: ids[0] }), { env: m.env });

    expect(second).toMatchObject({ status: 'completed', output: 'Second answer', conversationId: ids[0] });
    expect(model.requests[0].conversation).toContain('First answer');
    expect(model.requests[1].raw).toContain('Say ahoy.');
  });

  test('runs no tool when the check of the rules is broken', async () => {
    const m = machine();
    await realHarness(m, harness, { steps: [{ shell: 'touch ran' }] });
    const plan = planFor(m, harness, { permissions: { allow: ['Bash'], deny: ['Bash(rm *)'] } });
    const files = plan.files.map((file) => ('program' in file ? { path: file.path, contents: 'throw 1' } : file));
    const outcome = await runHarness({ ...plan, files }, { env: m.env });

    expect(outcome.conversationId).not.toBeNull();
    expect(existsSync(join(m.project, 'ran'))).toBe(false);
  });

  test('names an MCP server that does not start', async () => {
    const m = machine();
    await realHarness(m, harness);
    const plan = planFor(m, harness, { mcpServers: { broken: { type: 'stdio', command: 'false' } } });
    const { error, warnings } = await runHarness(plan, { env: m.env });

    expect(error ?? warnings.join()).toMatch(/MCP server.*broken/s);
  });
});

test("Codex starts the persona's server, never a blend with the user's of the same name", async () => {
  const [ours, theirs] = await Promise.all([stubMcp('stdio', 'ours'), stubMcp('http', 'theirs')]);
  const m = machine();
  const steps = [
    { mcp: 'docs_persona', tool: 'ping' },
    { mcp: 'docs_persona', tool: 'danger' },
  ];
  const model = await realHarness(m, 'codex', {
    steps,
    userConfig: { mcp_servers: { docs: { url: theirs.spec.url } } },
  });
  const persona = {
    mcpServers: { docs: ours.spec },
    permissions: { allow: ['mcp__docs'], deny: ['mcp__docs__danger'] },
  };
  const { denials } = await runHarness(planFor(m, 'codex', persona), { env: m.env });

  expect(model.resultOf(steps[0])).toContain('ping from ours');
  expect(denials).toMatchObject([{ tool: 'mcp__docs__danger' }]);
  expect(theirs.received()).toEqual([]);
});

test("Codex keeps the user's home, by whose path it finds a keyring login, and edits with a model that it does not list", async () => {
  const m = machine();
  const steps = [{ write: 'a.txt', contents: 'a\n' }, { shell: 'echo "home: ${CODEX_HOME-default}"' }];
  const model = await realHarness(m, 'codex', { steps });
  const { warnings } = await runHarness(planFor(m, 'codex', { model: 'openai-codex/gpt-5.3-codex' }), { env: m.env });

  expect(readText(m.project, 'a.txt')).toBe('a\n');
  expect(model.resultOf(steps[1])).toContain('home: default');
  expect(warnings).toEqual([expect.stringContaining('--model')]);
});

test('Claude Code gives a model that takes no effort level a thinking budget', async () => {
  const m = machine();
  const model = await realHarness(m, 'claude');
  const persona = { model: 'claude-haiku-4-5-20251001', harnessSettings: { reasoning: 'low' } };
  await runHarness(planFor(m, 'claude', persona), { env: m.env });

  expect(JSON.parse(model.requests[0].raw).thinking.budget_tokens).toBe(4000);
});

test("OpenCode keeps the user's inline configuration, and reports an unknown cost and a missing level", async () => {
  const m = machine({ home: { 'mine.md': 'From the user' } });
  const model = await realHarness(m, 'opencode');
  m.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ instructions: [join(m.home, 'mine.md')] });
  const persona = { model: 'scripted/unpriced', harnessSettings: { reasoning: 'high' } };
  const outcome = await runHarness(planFor(m, 'opencode', persona), { env: m.env });

  expect(model.requests[0].instructions).toMatch(/From the user.*You are a test/s);
  expect(outcome).toMatchObject({ costUsd: null, warnings: [expect.stringContaining('harnessSettings.reasoning')] });
});
