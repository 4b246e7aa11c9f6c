import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { resume, run } from '../src/index.js';

const ANSWER = `echo '{"type":"system","subtype":"init","session_id":"c1"}'
echo '{"type":"result","subtype":"success","result":"Done.","session_id":"c1"}'`;

function setUp(fields = {}) {
  const m = machine({ home: { [`${PERSONAS}/a.json`]: { id: 'a', harness: 'claude', ...fields } } });
  return { ...m, harness: m.fakeHarness(ANSWER), place: { cwd: m.project, env: m.env } };
}

test("a resumed launch keeps the caller's deny rules, and stays out of the ledger", async () => {
  const m = setUp();
  await run('a', 'Go.', { ...m.place, deny: ['WebFetch'], launchMetadata: false });
  m.fakeHarness(`cat "$HOME"/.agentworkforce/workforce/sessions/*/stage/settings.json > ${m.root}/seen\n${ANSWER}`);
  await resume(undefined, { ...m.place, headless: true, prompt: 'More.', deny: ['WebSearch'] });

  expect(JSON.parse(readText(m.root, 'seen')).permissions.deny).toEqual(
    expect.arrayContaining(['WebFetch', 'WebSearch']),
  );
  expect(JSON.parse(`${(await m.cli(['usage', '--json'])).stdout}`).total.launches).toBe(0);
  await expect(resume(undefined, { ...m.place, headless: true })).rejects.toThrow('needs a prompt');
});

test('a session keeps no input that fills a credential, and `sessions resume` takes it again', async () => {
  const m = setUp({ inputs: { GH: {}, TOPIC: {} }, env: { GITHUB_TOKEN: '${GH}' } });
  const { sessionId } = await run('a', 'Go.', { ...m.place, inputs: { GH: 'marker-of-a-secret', TOPIC: 'docs' } });
  expect(spawnSync('grep', ['-rl', 'marker-of-a-secret', m.home], { encoding: 'utf8' }).stdout).toBe('');

  const again = ['sessions', 'resume', sessionId, 'More.', '--headless'];
  expect((await m.cli(again)).stderr).toContain('Pass --input GH=<value>');
  m.fakeHarness(`touch made\n${ANSWER}`);
  expect((await m.cli([...again, '--input', 'GH=again', '--review'])).stderr).toContain('held for review');
  expect(m.harness.call()?.env).toMatchObject({ GITHUB_TOKEN: 'again', TOPIC: 'docs' });
  expect(existsSync(join(m.project, 'made'))).toBe(false);
});
