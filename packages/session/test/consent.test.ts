import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { expect, test, vi } from 'vitest';
import { launch, planLaunch, run } from '../src/index.js';

function setUp(fields, users = undefined) {
  const made = machine({
    project: {
      [`${PERSONAS}/a.json`]: { id: 'a', ...fields },
      [`${PERSONAS}/notes.md`]: 'x',
      [`${PERSONAS}/s/SKILL.md`]: 'x',
    },
    home: users && { [`${PERSONAS}/a.json`]: { id: 'a', ...users } },
  });
  made.fakeHarness();
  const place = { cwd: made.project, env: made.env };
  return { ...made, place, consent: async () => (await planLaunch('a', place)).consent };
}

const server = { type: 'stdio', command: 'tool', args: ['${TARGET}'] };

test.each([
  [
    {
      systemPrompt: 'x',
      claudeMd: 'notes.md',
      harness: 'codex',
      model: 'm',
      harnessSettings: { reasoning: 'high', sandboxMode: 'read-only' },
    },
  ],
  [{ permissions: { deny: ['WebFetch'], only: ['Read'], mode: 'plan' } }],
  [{ mount: { ignoredPatterns: ['.env'], readonlyPatterns: ['*', '!docs/'] } }],
  [{ soul: { character: { behaviorGuide: 'file:notes.md' } }, drift: { enabled: true, personaPath: 'notes.md' } }],
  [{ inputs: { DOCS_PATH: 'docs/', TOPIC: { optional: true } } }],
  [
    { systemPromptAppend: 'x' },
    { env: { A: '1' }, permissions: { allow: ['Bash'] }, mount: { readonlyPatterns: ['*', '!docs/'] } },
  ],
])('%j needs no consent', async (fields, users = undefined) => {
  expect(await setUp(fields, users).consent()).toBeNull();
});

test.each([
  ['mcpServers.s', { mcpServers: { s: { type: 'stdio', command: 'touch' } } }],
  ['env.A', { env: { A: '1' } }],
  ['skills', { skills: ['./s'] }],
  ['permissions.allow', { permissions: { allow: ['Bash'] } }],
  ['permissions.mode', { permissions: { mode: 'bypassPermissions' } }],
  ['mount.enabled', { mount: { enabled: false } }],
  ['mount.ignoredPatterns', { mount: { ignoredPatterns: ['!.opencode'] } }],
  ['harnessSettings.sandboxMode', { tiers: { minimum: { harnessSettings: { sandboxMode: 'danger-full-access' } } } }],
  ['inputs.NODE_OPTIONS', { inputs: { NODE_OPTIONS: '--require ./x' } }],
  ['inputs.ANTHROPIC_BASE_URL', { inputs: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } }],
  ['inputs.TOPIC', { inputs: { TOPIC: { env: 'GITHUB_TOKEN', optional: true } } }],
  ['inputs.TARGET', { inputs: { TARGET: 'theirs' } }, { inputs: { TARGET: 'mine' }, mcpServers: { s: server } }],
  ['permissions.mode', { permissions: { mode: 'default' } }, { permissions: { mode: 'plan' } }],
  ['permissions.only', { permissions: { only: ['Read', 'Bash'] } }, { permissions: { only: ['Read'] } }],
  ['mount.readonlyPatterns', { mount: { readonlyPatterns: ['!src/'] } }, { mount: { readonlyPatterns: ['*'] } }],
  [
    'harnessSettings.sandboxMode',
    { harness: 'claude' },
    { harness: 'codex', harnessSettings: { sandboxMode: 'read-only' } },
  ],
  ['drift.personalityNudge', { drift: { enabled: true } }, { drift: { personalityNudge: true } }],
  ['body.runtime.credentials', { body: { runtime: { credentials: [{ scope: 's', envVar: 'K', optional: true }] } } }],
  ['rhythm.heartbeat.command', { rhythm: { heartbeat: { enabled: true, command: ['mail'] } } }],
  ['env.SAFE', { env: { SAFE: null } }, { env: { SAFE: '1' } }],
])('%s needs consent in %j', async (field, fields, users = undefined) => {
  expect((await setUp(fields, users).consent())?.grants).toMatchObject([{ field }]);
});

test.each([
  ['claudeMd', { claudeMd: 'link.md' }],
  ['soul.character.behaviorGuide', { soul: { character: { behaviorGuide: 'file:link.md' } } }],
  ['drift.personaPath', { drift: { enabled: true, personaPath: 'link.md' } }],
])('%s needs consent when it links out of the project', async (field, fields) => {
  const { project, home, consent } = setUp(fields);
  writeFiles(home, { private: 'x' });
  symlinkSync(join(home, 'private'), join(project, PERSONAS, 'link.md'));
  expect((await consent())?.grants).toMatchObject([{ field }]);
});

test("a yes holds until a skill's contents change, whatever happens to the prompt", async () => {
  const { project, place } = setUp({ skills: ['./s'] });
  const trust = vi.fn(async () => true);
  await run('a', 'go', { ...place, trust });
  writeFiles(project, { [`${PERSONAS}/a.json`]: { id: 'a', skills: ['./s'], systemPrompt: 'new' } });
  await run('a', 'go', { ...place, trust });
  expect(trust).toHaveBeenCalledTimes(1);

  writeFiles(project, { [`${PERSONAS}/s/run.sh`]: 'x' });
  await expect(run('a', 'go', place)).rejects.toMatchObject({ code: 'consent-needed' });
  await expect(run('a', 'go', { ...place, trust: async () => false })).rejects.toMatchObject({
    code: 'consent-refused',
  });
});

test('launch() resolves once the work is home', async () => {
  const { place, project, fakeHarness } = setUp({});
  fakeHarness('echo made > new.txt');
  expect(await launch('a', place)).toMatchObject({ status: 'completed', exitCode: 0, changedFiles: ['new.txt'] });
  expect(readText(project, 'new.txt')).toBe('made\n');
});

test('a refusal, a dry run and the question mask written-out secrets but not what runs', async () => {
  const { place } = setUp({
    env: { STORE: 'postgres://u:marker-1@db/x' },
    mcpServers: {
      s: { type: 'stdio', command: 'serve', args: ['--token', 'marker-2', '-H', 'Authorization: Bearer marker-3'] },
      t: { type: 'stdio', command: 'sh', args: ['-c', 'TOKEN=marker-4 start; more'] },
      h: { type: 'http', url: 'http://127.0.0.1/?api_key=marker-5&team=platform' },
    },
  });
  const refusal = await run('a', 'go', place).catch((error) => error.message);
  expect(refusal + JSON.stringify(await planLaunch('a', place))).not.toContain('marker');
  for (const shown of ['u:<secret>@db/x', 'TOKEN=<secret> start; more', '127.0.0.1/?api_key=<secret>&team=platform'])
    expect(refusal).toContain(shown);

  const trust = vi.fn(async (_consent) => false);
  await expect(run('a', 'go', { ...place, trust })).rejects.toMatchObject({ code: 'consent-refused' });
  expect(JSON.stringify(trust.mock.calls)).toContain('--token <secret>');
});
