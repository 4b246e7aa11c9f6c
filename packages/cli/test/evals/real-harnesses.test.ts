import { git, machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { realHarness, SCRIPTED_MODELS } from '@agentworkforce/testkit/real-harness';
import { expect, test } from 'vitest';

// Each tier uses a different harness, so that one suite covers all three.
const TIERS = { minimum: 'codex', 'best-value': 'claude', best: 'opencode' };
const CHECK = 'grep -qx right answer.txt';

test.runIf(process.platform === 'linux')(
  'the cheapest passing tier is recommended, is launched, and ends an escalation',
  { timeout: 300_000 },
  async () => {
    const tiers = Object.entries(TIERS).map(([tier, harness]) => [tier, { harness, model: SCRIPTED_MODELS[harness] }]);
    const persona = {
      id: 'solver',
      intent: 'debugging',
      permissions: { allow: ['Bash'] },
      tiers: Object.fromEntries(tiers),
    };
    const cases = ['a', 'b', 'c'].map((id) => ({ id, prompt: `Solve ${id}.`, checks: [{ run: CHECK }] }));
    const fixture = machine({
      project: { 'suite.yaml': { personas: ['solver'], cases } },
      home: { [`${PERSONAS}/solver.json`]: persona },
    });
    const createAnswerSteps = (word) =>
      Array(20).fill(({ results }) => (results.size ? { text: 'Solved.' } : { shell: `echo ${word} >> answer.txt` }));
    const expensiveConfig = { provider: { scripted: { models: { model: { cost: { input: 50, output: 250 } } } } } };
    await realHarness(fixture, 'codex', { steps: createAnswerSteps('wrong') });
    const claude = await realHarness(fixture, 'claude', { steps: createAnswerSteps('right') });
    const opencode = await realHarness(fixture, 'opencode', {
      steps: createAnswerSteps('right'),
      userConfig: expensiveConfig,
    });
    const runJson = async (...args) => {
      const { stdout, stderr, exitCode } = await fixture.cli([...args, '--json']);
      expect(exitCode, stderr).toBe(0);
      return JSON.parse(stdout);
    };

    await runJson('eval', 'run', 'suite.yaml', '--tier', 'minimum,best-value', '--budget', '1');
    // Run one case only: OpenCode starts slowly, and the most expensive tier may stay inconclusive.
    const { rows } = await runJson('eval', 'run', 'suite.yaml', '--tier', 'best', '--case', 'a');
    expect(rows.map(({ tier, passed, runs, costUsd }) => [tier, passed, runs, costUsd > 0])).toEqual([
      ['minimum', 0, 3, true],
      ['best-value', 3, 3, true],
      ['best', 1, 1, true],
    ]);
    expect(await runJson('eval', 'recommend')).toMatchObject({ profile: null, intents: [{ outcome: 'too-few-runs' }] });
    expect(git(fixture.project, 'status', '--porcelain')).toBe('');

    expect((await runJson('agent', 'solver', '--dry-run')).tier).toBe('best');
    expect((await runJson('eval', 'recommend', '--bar', '0.4')).intents).toMatchObject([{ tier: 'best-value' }]);
    const plan = await runJson('agent', 'solver', '--dry-run');
    expect(plan).toMatchObject({
      tier: 'best-value',
      harness: 'claude',
      rationale: expect.stringContaining('passed 3 of 3'),
    });

    opencode.play([]);
    const { attempts, costUsd } = await runJson(
      'run',
      'solver',
      'Solve d.',
      '--check',
      `cat answer.txt; ${CHECK}`,
      '--escalate',
    );
    expect(attempts).toMatchObject([
      { tier: 'minimum', verdict: 'fail', costEstimated: true },
      { tier: 'best-value', verdict: 'pass', costEstimated: false },
    ]);
    expect(costUsd).toBe(attempts[0].costUsd + attempts[1].costUsd);
    expect(claude.requests.at(-1).conversation).toContain('it exited with 1\nwrong');
    expect([readText(fixture.project, 'answer.txt'), opencode.requests]).toEqual(['right\n', []]);
  },
);
