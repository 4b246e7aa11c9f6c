import { machine, PERSONAS } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { realHarness } from '@agentworkforce/testkit/real-harness';
import { expect, onTestFinished, test } from 'vitest';

test("in a terminal, OpenCode does not answer with another model when the persona's is unknown", async () => {
  const persona = {
    id: 'old',
    intent: 'testing',
    description: 'A test',
    harness: 'opencode',
    model: 'scripted/retired',
  };
  const m = machine({ project: { [`${PERSONAS}/old.json`]: { ...persona, systemPrompt: 'You are a test.' } } });
  const model = await realHarness(m, 'opencode');
  const terminal = await cliInTerminal(m, ['agent', 'old', 'The opening message.', '--trust']);
  onTestFinished(terminal.close);

  await terminal.waitFor('--model');
  expect(model.requests).toEqual([]);
});
