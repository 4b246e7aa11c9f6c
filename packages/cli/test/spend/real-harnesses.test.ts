import { join } from 'node:path';
import { summarizeUsage } from '@agentworkforce/ledger';
import { machine, PERSONAS } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { SCRIPTED_USAGE, scriptedUsage } from '@agentworkforce/testkit/scripted-model';
import { expect, test, vi } from 'vitest';

const { inputTokens, outputTokens, cacheReadTokens } = SCRIPTED_USAGE;
const computeCost = (input, output, cacheRead) =>
  (inputTokens * input + outputTokens * output + cacheReadTokens * cacheRead) / 1e6;
/** Prices come from Claude Code itself, the user config for Codex, and OpenCode's configuration. */
const COST_PER_REPLY = { claude: computeCost(3, 15, 0.3), codex: computeCost(5, 7, 1), opencode: computeCost(1, 2, 0) };

async function createHarnessFixture(harness) {
  const persona = { id: 'a', systemPrompt: 'Work.', harness, model: SCRIPTED_MODELS[harness] };
  const prices = { [SCRIPTED_MODELS.codex]: { input: 5, output: 7, cacheRead: 1 } };
  const fixture = machine({ home: { [`${PERSONAS}/a.json`]: persona, [`${PERSONAS}/../config.json`]: { prices } } });
  const model = await realHarness(fixture, harness);
  const readTotal = () => summarizeUsage(join(fixture.home, PERSONAS, '..')).total;
  // Only Claude Code counts its title-generation requests.
  const countReplies = () => model.requests.length + (harness === 'claude' ? model.asides.length : 0);
  const getExpectedUsage = (count) => ({
    usage: scriptedUsage(count),
    costUsd: expect.closeTo(count * COST_PER_REPLY[harness], 9),
    costEstimated: harness === 'codex',
  });
  return { fixture, model, readTotal, countReplies, getExpectedUsage };
}

test.each(HARNESSES)('on %s, ledger totals match the scripted usage across resumes', async (harness) => {
  const { fixture, model, readTotal, countReplies, getExpectedUsage } = await createHarnessFixture(harness);
  let before = 0;
  async function runHeadless(...args) {
    model.play([{ subagent: [{ text: 'Delegated work.' }] }]);
    const result = JSON.parse((await fixture.cli([...args, '--json'])).stdout);
    expect(countReplies()).toBeGreaterThan(2);
    expect(result).toMatchObject({ status: 'completed', ...getExpectedUsage(countReplies()) });
    before += countReplies();
    return result.sessionId;
  }

  const sessions = [await runHeadless('run', 'a', 'Begin.')];
  // Claude Code and Codex report cumulative totals for a conversation.
  if (harness !== 'opencode')
    sessions.push(await runHeadless('sessions', 'resume', sessions[0], 'Go on.', '--headless'));
  model.play([{ text: 'The last answer.' }]);
  const terminal = await cliInTerminal(fixture, ['sessions', 'resume', sessions.at(-1)]);
  try {
    await terminal.waitFor('Begin.');
    await terminal.submit('Finish.');
    await terminal.waitFor('The last answer.');
    await terminal.submit('/exit');
    await terminal.exit();
  } finally {
    await terminal.close();
  }

  expect(readTotal()).toMatchObject({
    launches: sessions.length + 1,
    unknownCosts: 0,
    ...getExpectedUsage(before + countReplies()),
  });
});

test.each(['claude', 'codex'])('on %s, a cancelled run is counted exactly once', async (harness) => {
  const { fixture, model, readTotal } = await createHarnessFixture(harness);
  model.play([{ shell: 'ls' }, { hang: true }]);
  const running = fixture.cli(['run', 'a', 'Begin.', '--json']);
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), { timeout: 60_000 });
  running.kill('SIGTERM');
  const stopped = JSON.parse((await running).stdout);
  expect(stopped).toMatchObject({ status: 'cancelled', usage: scriptedUsage(1) });

  await fixture.cli(['sessions', 'resume', stopped.sessionId, 'Go on.', '--headless']);
  expect(readTotal()).toMatchObject({
    usage: scriptedUsage(2),
    costUsd: expect.closeTo(2 * COST_PER_REPLY[harness], 9),
  });
});
