import { readFileSync, rmSync } from 'node:fs';
import { CLI, machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { type BenchmarkSuite, formatComparison, measureMedians, runNode } from './timing.js';

const LAUNCH_COUNT = 100_000;
const LEDGER = '.agentworkforce/workforce/ledger/launches.jsonl';
const YEAR_MS = 365 * 86_400_000;
const RESULT = {
  type: 'result',
  result: 'Done.',
  modelUsage: {
    'claude-sonnet-4-6': { inputTokens: 1234, outputTokens: 5678, cacheReadInputTokens: 912_345, costUSD: 0.36 },
  },
};

export const suite: BenchmarkSuite = function* () {
  const persona = { systemPrompt: 'Review.', harness: 'claude' };
  const testMachine = machine({
    home: {
      [`${PERSONAS}/plain.json`]: { id: 'plain', ...persona },
      [`${PERSONAS}/funded.json`]: { id: 'funded', ...persona, economy: { survivalPolicy: true } },
    },
  });
  testMachine.fakeHarness(`echo '${JSON.stringify(RESULT)}'`);
  const createCliJob = (...args: string[]) => ({ run: () => runNode([CLI, ...args], testMachine) });

  // Use a real ledger record as a template, and vary its time, persona, tier and model.
  createCliJob('run', 'plain', 'Go').run();
  const template = JSON.parse(readFileSync(`${testMachine.home}/${LEDGER}`, 'utf8'));
  const lines = Array.from({ length: LAUNCH_COUNT }, (_, n) =>
    JSON.stringify({
      ...template,
      sessionId: `persona-${n % 40}-${(1e12 + n).toString(36)}-abcd`,
      startedAt: new Date(Date.now() - YEAR_MS * (1 - n / LAUNCH_COUNT)).toISOString(),
      spent: [{ ...template.spent[0], model: `model-${n % 9}`, inputTokens: n, costUsd: n / 1e5 }],
      tags: { ...template.tags, persona: `persona-${n % 40}`, personaTier: ['best', 'best-value', 'minimum'][n % 3] },
    }),
  );
  writeFiles(testMachine.home, { [LEDGER]: `${lines.join('\n')}\n` });
  if (JSON.parse(createCliJob('usage', '--json').run()).total.launches !== LAUNCH_COUNT)
    throw new Error(`expected usage to report ${LAUNCH_COUNT} launches`);

  const bare = { run: () => runNode(['-e', '0'], testMachine) };
  for (const by of ['persona', 'model', 'day']) {
    const [usageMs, start] = measureMedians(7, createCliJob('usage', '--by', by), bare);
    yield formatComparison(`\`usage --by ${by}\`, 100,000 launches`, usageMs, 'bare Node', start);
  }
  createCliJob('economy', 'deposit', 'funded', '1000').run();
  const [recorded, funded, unrecorded] = measureMedians(
    15,
    createCliJob('run', 'plain', 'Go'),
    createCliJob('run', 'funded', 'Go'),
    createCliJob('run', 'plain', 'Go', '--no-launch-metadata'),
  );
  yield formatComparison('`run` with that ledger', recorded, 'no ledger', unrecorded);
  yield formatComparison('`run` with a survival policy', funded, 'no ledger', unrecorded);

  // Worst case for Claude Code's log: a resumed conversation whose previous totals are 20 MB from the end.
  const totals = `${JSON.stringify({ type: 'cost-state', startTime: 1, modelUsage: RESULT.modelUsage })}\n`;
  const createAssistantLine = (year: number): string =>
    `${JSON.stringify({ type: 'assistant', timestamp: `${year}-01-01T00:00:00Z`, text: 'x'.repeat(4000) })}\n`;
  writeFiles(testMachine.root, {
    'log.jsonl':
      createAssistantLine(2000) + totals + createAssistantLine(3000).repeat(5000) + totals.replace('1234', '1334'),
  });
  const started = JSON.stringify({ session_id: 'a', transcript_path: `${testMachine.root}/log.jsonl` });
  testMachine.fakeHarness(`while [ "$1" != --settings ]; do shift; done
    [ -z "$LOGGED" ] || echo '${started}' >> "$(dirname "$2")/journal.jsonl"; echo '${JSON.stringify(RESULT)}'`);
  const logged = {
    run: () =>
      runNode([CLI, 'run', 'plain', 'Go', '--json'], { ...testMachine, env: { ...testMachine.env, LOGGED: '1' } }),
  };
  if (JSON.parse(logged.run()).usage.inputTokens !== 100) throw new Error('the log was not read');
  const [withLog, without] = measureMedians(15, logged, createCliJob('run', 'plain', 'Go', '--json'));
  yield formatComparison('`run` that reads 20 MB of log', withLog, 'no log', without);
  rmSync(testMachine.root, { recursive: true, force: true });
};
