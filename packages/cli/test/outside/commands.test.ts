import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { createSageMachine, runJsonCommand } from '../soul/sage.js';

test('the official client completes a task on a real harness, and the change waits for review', async () => {
  const m = machine({
    home: { [`${PERSONAS}/scribe.json`]: { id: 'scribe', soul: {}, harness: 'claude', model: SCRIPTED_MODELS.claude } },
  });
  const steps = [{ write: 'notes.md', contents: 'Noted.\n' }, { text: 'Written up.' }];
  const model = await realHarness(m, 'claude', { steps });
  const server = m.cli(['serve', 'scribe', '--port', '0', '--json']);
  onTestFinished(() => void server.kill());
  const { url, tokenFile } = JSON.parse(await once(server.stdout, 'data'));
  const token = readText(tokenFile).trim();

  symlinkSync(join(CHECKOUT, 'packages/presence/node_modules'), join(m.home, 'node_modules'));
  writeFiles(m.home, { 'client.mjs': /```js\n(.*?)```/s.exec(readText(CHECKOUT, 'docs/a2a.md'))[1] });
  const call = (AGENT_TOKEN) =>
    execa('node', ['client.mjs'], { cwd: m.home, env: { ...m.env, AGENT_URL: url, AGENT_TOKEN }, extendEnv: false });
  await expect(call('')).rejects.toThrow('needs the bearer token');
  expect((await call(token)).stdout).toBe('Written up.');

  const own = model.requests.at(-1).tools.filter((tool) => tool.includes('memory'));
  expect(own).toEqual(['mcp__persona__memory_search']);

  server.kill('SIGTERM');
  const { exitCode, stdout, stderr } = await server;
  expect([exitCode, (stdout + stderr).includes(token)]).toEqual([0, false]);
  const { sessionId, heldFiles } = JSON.parse(stdout.split('\n')[1]);
  expect([heldFiles, existsSync(join(m.project, 'notes.md'))]).toEqual([['notes.md'], false]);
  await runJsonCommand(m, 'sessions', 'apply', sessionId);
  expect(readText(m.project, 'notes.md')).toBe('Noted.\n');
});

test('agent launches the active persona, with the handoff in its first prompt only', async () => {
  const m = createSageMachine(
    {},
    'cat "$(printf "%s\\n" "$@" | grep -A1 -e -prompt-file | tail -n 1)" > "$HOME/prompt"',
  );
  writeFiles(m.home, { [`${PERSONAS}/plain.json`]: { id: 'plain', tiers: { best: { systemPrompt: 'At my best.' } } } });
  expect(await m.cli(['agent'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('agentworkforce switch'),
  });
  await runJsonCommand(m, 'switch', 'sage');
  expect((await m.cli(['switch', 'plain@best', '--summary', 'It costs $HOME $&'])).stdout).toBe(
    'Switched to plain, with a handoff from sage',
  );
  expect((await m.cli(['switch'])).stdout).toBe('plain@best');
  const terminal = await cliInTerminal(m, ['list']);
  onTestFinished(terminal.close);
  await terminal.waitFor('Active: plain');
  expect(JSON.stringify(await runJsonCommand(m, 'run', '@minimum', 'Go', '--dry-run'))).toMatch(
    /"tier":"minimum".*## Handoff/,
  );

  await m.cli(['agent']);
  expect(readText(m.home, 'prompt')).toMatch(/## Handoff.*"Sage".*It costs \$HOME \$&.*At my best/s);
  await m.cli(['agent']);
  expect(readText(m.home, 'prompt').trim()).toBe('At my best.');
});
