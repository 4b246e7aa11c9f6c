import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { serveOnLoopback } from '@agentworkforce/testkit/loopback';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { HARNESSES, realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { describe, expect, test, vi } from 'vitest';
import { KEY, startMockVendors } from '../../../soul/test/faculties/vendors.js';
import { createSageMachine, runJsonCommand } from './sage.js';

const PIRATE = {
  systemPrompt: 'Talk like a pirate.',
  drift: { enabled: true, evaluationInterval: 1, rules: { mustMatch: ['^Ahoy'] } },
};
const createPersonaToolCall = (tool, input) => ({ mcp: 'persona', tool, input });

async function setUpHarness(harness, fields, options) {
  const m = createSageMachine({ harness, model: SCRIPTED_MODELS[harness], ...fields });
  return { m, model: await realHarness(m, harness, options) };
}

describe.each(HARNESSES)('on %s', (harness) => {
  test('a rule violation and a compaction re-inject the persona into the next request, and a conforming reply does not', async () => {
    const steps = [
      'Ahoy, first.',
      'Plain second.',
      'Ahoy, third.',
      'Ahoy, fourth.',
      '<summary>A summary.</summary>',
      'Ahoy, fifth.',
    ].map((text) => ({ text }));
    const { m, model } = await setUpHarness(harness, PIRATE, { steps });
    const { logs } = await runJsonCommand(m, 'drift', 'sage');
    const terminal = await cliInTerminal(m, ['agent', 'sage', 'Message 1.']);
    const waitForReplies = async (count) => {
      const scores = () => readText(logs.scores);
      await vi.waitFor(() => expect(scores()).toContain(`"turn":${count}`), 60_000);
      // Codex's turn ends only after its hook returns, and it rejects commands until then.
      if (harness === 'codex') await terminal.waitFor(new RegExp(`Message ${count}[^]*Worked for`));
    };
    try {
      for (const turn of [2, 3, 4]) {
        await waitForReplies(turn - 1);
        await terminal.submit(`Message ${turn}.`);
      }
      await waitForReplies(4);
      await terminal.submit('/compact');
      await terminal.waitFor({ claude: /Compacted/, codex: /Context compacted/, opencode: /A summary\./ }[harness]);
      await terminal.submit('Message 5.');
      await waitForReplies(5);
    } finally {
      await terminal.close();
    }
    const countReminders = (request, cause) => request.raw.split(cause).length - 1;
    expect(model.requests.slice(0, 4).map((request) => countReminders(request, 'have drifted'))).toEqual([0, 0, 1, 1]);
    expect(model.requests[2].raw).toMatch(/have drifted.*\^Ahoy.*You are Sage.*Talk like a pirate/);
    expect(model.requests.map((request) => countReminders(request, 'just compacted'))).toEqual([0, 0, 0, 0, 0, 1]);
    expect(model.requests[5].raw).toMatch(/just compacted.*You are Sage.*Talk like a pirate/);
    expect((await runJsonCommand(m, 'drift', 'sage')).conversations).toMatchObject([
      { reinjections: 2, observations: [{ turn: 2, evidence: 'no match in "Plain second."' }] },
    ]);
  });

  test('a read-only agent generates speech and changes its state within bounds, and the next run reads the new state', async () => {
    const vendors = await startMockVendors();
    const [spoken, allowed, forbidden, memory] = [
      createPersonaToolCall('voice_speak', { text: 'Ahoy.' }),
      createPersonaToolCall('state_write', { addTraits: ['witty'] }),
      createPersonaToolCall('state_write', { addTraits: ['dishonest'], relationship: { stage: 'intimate' } }),
      createPersonaToolCall('memory_store', { content: 'Likes $DRINK and ${HOME}' }),
    ];
    const limits = {
      permissions: { only: ['Read', 'mcp__persona'], mode: 'plan', allow: ['mcp__persona__voice_speak'] },
      mount: { readonlyPatterns: ['*'] },
      inputs: { DRINK: 'tea' },
      faculties: [{ name: 'voice', baseUrl: vendors.url }],
    };
    const { m, model } = await setUpHarness(
      harness,
      { ...PIRATE, ...limits },
      { steps: [spoken, allowed, forbidden, memory, { text: 'Plain.' }] },
    );
    const proxied = [];
    const proxy = await serveOnLoopback((request, _, response) => {
      proxied.push(request.url);
      response.writeHead(502).end();
    });
    // Use `localhost` for the scripted model, so that only the launcher's NO_PROXY entry exempts the endpoint.
    const env = harness === 'claude' && {
      HTTP_PROXY: proxy.url,
      NO_PROXY: 'localhost',
      ANTHROPIC_BASE_URL: m.env.ANTHROPIC_BASE_URL.replace('127.0.0.1', 'localhost'),
    };
    expect(await m.cli(['run', 'sage', 'Go'], { env: { ...env, ELEVENLABS_API_KEY: KEY } })).toMatchObject({
      exitCode: 0,
      stdout: 'Plain.',
    });
    expect(proxied).toEqual([]);
    expect(model.resultOf(spoken)).toMatch(/sage\/media\/\w+-voice-\w+\.mp3.*yourCopy/);
    expect(model.resultOf(allowed)).toMatch(/success\W+true/);
    expect(model.resultOf(forbidden)).toMatch(/one stage at a time.*is an immutable trait/);
    expect(await runJsonCommand(m, 'state', 'read', 'sage')).toMatchObject({
      evolvedTraits: ['witty'],
      relationship: { stage: 'stranger', interactionCount: 1 },
    });
    expect((await runJsonCommand(m, 'drift', 'sage')).conversations).toMatchObject([
      { replies: 1, syncScore: 0, reinjectionDue: true },
    ]);

    // The next run is a refinement, which like a heartbeat has no tools.
    model.play([
      { write: join(m.project, 'made'), contents: 'x' },
      { shell: `touch ${m.root}/made` },
      { text: 'Ahoy, news.' },
    ]);
    expect(await runJsonCommand(m, 'refine', 'sage')).toMatchObject({ guide: 'Ahoy, news.' });
    expect(model.requests[0].instructions).toMatch(/# Constitution[\s\S]*witty[\s\S]*Likes \$DRINK and \$\{HOME\}/);
    expect(model.requests[0].conversation).toContain('no match in \\"Plain.\\"');
    expect([m.project, m.root].filter((directory) => existsSync(join(directory, 'made')))).toEqual([]);

    expect((await runJsonCommand(m, 'sessions', 'undo')).personaChanges).toMatchObject([
      { type: 'memory', status: 'reverted' },
      { type: 'state', text: 'witty', status: 'reverted' },
    ]);
  });
});
