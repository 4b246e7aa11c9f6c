import { appendFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { readReport } from '../src/index.js';
import { createCase, createEvalFixture, getVerdicts } from './fixture.js';

const EMIT_ASSISTANT_EVENT = `echo '{"type":"assistant","message":{"content":[{"type":"text","text":"Hm"}]}}' >&3`;

/** Runs the suite, and lists the launched trials as `<case><repeat>`. */
async function runAndListTrials(fixture, options = {}) {
  const trials = [];
  const run = await fixture.run({
    ...options,
    onEvent: ({ trial }) => trial && trials.push(`${trial.case}${trial.repeat}`),
  });
  return { ...run, trials: trials.sort() };
}

describe.runIf(process.platform === 'linux')('a run', () => {
  test('reports the failure reason of each check type, with credentials redacted', async () => {
    const checks = [
      { run: 'echo $MY_API_KEY; exit 2' },
      { run: 'exit 2', exitCode: 2 },
      { run: 'sleep 30', timeoutSeconds: 0.05 },
      { answer: '(?i)^done' },
      { notAnswer: 'Done' },
      { changed: ['./a.txt', 'src/'] },
      { untouched: ['*.txt'] },
      { drift: true },
    ];
    const fixture = createEvalFixture(
      { cases: [createCase('a', 'echo $MY_API_KEY > a.txt', ...checks)] },
      { persona: { drift: { rules: { minWords: 5 } } } },
    );
    const run = await fixture.run({ env: { ...fixture.env, MY_API_KEY: 'made-up-credential' } });

    expect(getVerdicts(run).a.split('\n')).toEqual([
      'run: echo $MY_API_KEY; exit 2: it exited with 2',
      '${MY_API_KEY}',
      'run: sleep 30: it was stopped after 0.05 s',
      'notAnswer: Done: the answer must not match /Done/: it has "Done"',
      'changed: ./a.txt, src/: no changed file matches src/',
      'untouched: *.txt: unexpected changes to a.txt',
      'drift: the answer must have at least 5 words: it has 1',
    ]);
    expect(run.report.trials[0].diff).toContain('-one\n+${MY_API_KEY}');
    expect(readText(run.file)).not.toContain('made-up-credential');
  });

  test("redacts multi-line keys, URL passwords and the persona's referenced or literal secrets", async () => {
    const persona = { env: { SERVICE: '${LINEAR}', API_KEY: 'written-marker' } };
    const prompt = `printf '%s\\n' "$SIGNING_KEY" $PROXY $SERVICE $API_KEY > a.txt`;
    const fixture = createEvalFixture({ cases: [createCase('a', prompt, { run: 'cat a.txt; false' })] }, { persona });
    const secrets = {
      SIGNING_KEY: 'first-marker\nsecond-marker',
      PROXY: 'https://me:marker@a.invalid',
      LINEAR: 'plain-marker',
    };
    const { file, report } = await fixture.run({ env: { ...fixture.env, ...secrets } });
    expect(report.trials[0].diff).toContain('+${SIGNING_KEY}\n+${PROXY}\n+${LINEAR}\n+${API_KEY}');
    expect(readText(file)).not.toContain('marker');
  });

  test('a ! pattern excludes a file, even inside a matched directory', async () => {
    const checks = [
      { untouched: ['*', '!src/a.js'] },
      { untouched: ['src/', '!b.js'] },
      { changed: ['src/', '!b.js'] },
      { changed: ['src/', '!./src/a.js'] },
    ];
    const fixture = createEvalFixture({ cases: [createCase('a', 'mkdir src; touch src/a.js', ...checks)] });
    expect((await fixture.run()).report.trials[0].checks.map(({ passed }) => passed)).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  test('records harness failures as errors, and retries only those trials', async () => {
    const cases = [
      createCase('crash', '[ -e $HOME/fixed ] || exit 1'),
      { ...createCase('hung', '[ -e $HOME/fixed ] || sleep 30'), timeoutSeconds: 1.5 },
      { ...createCase('slow', `${EMIT_ASSISTANT_EVENT}; sleep 30`), timeoutSeconds: 1.5 },
      createCase('wrong', 'answer=No'),
    ];
    const fixture = createEvalFixture({ cases });
    const first = await fixture.run();
    expect(getVerdicts(first)).toMatchObject({
      crash: 'error',
      hung: 'error',
      slow: expect.stringContaining('in time'),
    });
    expect(first).toMatchObject({ unjudged: 2, report: { rows: [{ passed: 0, runs: 2, errors: 2 }] } });

    writeFiles(fixture.home, { fixed: '' });
    appendFileSync(first.file, '{"version":1,"type":"tri');
    const second = await runAndListTrials(fixture);
    expect(second).toMatchObject({ trials: ['crash1', 'hung1'], unjudged: 0 });
    expect(second.report).toMatchObject({ rows: [{ passed: 2, runs: 4, errors: 0 }], warnings: [expect.any(String)] });
  });

  test('shards cover each trial once, and merging deduplicates repeated files', async () => {
    const fixture = createEvalFixture({ repeats: 2, cases: [createCase('a', 'true'), createCase('b', 'answer=No')] });
    const getShardPath = (index) => join(fixture.root, `shards/${index}.jsonl`);
    const runShard = (index) => runAndListTrials(fixture, { shard: { index, count: 2 }, out: getShardPath(index) });
    const first = await runShard(1);
    expect(first).toMatchObject({ unjudged: 0, report: { rows: [{ runs: 2, missing: 2 }] } });
    expect([...first.trials, ...(await runShard(2)).trials].sort()).toEqual(['a1', 'a2', 'b1', 'b2']);

    copyFileSync(getShardPath(1), getShardPath('copy'));
    const { rows, spent } = readReport([join(fixture.root, 'shards'), getShardPath(2)], fixture.catalogOptions);
    expect(rows).toMatchObject([{ passed: 2, runs: 4, missing: 0 }]);
    expect(spent.usd).toBeCloseTo(0.04);
  });

  test('results files inside the start directory are hidden from the agent and do not change case versions', async () => {
    const fixture = createEvalFixture(
      { start: { folder: '.' }, repeats: 2, cases: [createCase('a', 'answer=$(ls out)', { answer: '^data.jsonl$' })] },
      { project: { 'evals/out/data.jsonl': '{"version":1}\n' } },
    );
    const runShard = (index) =>
      runAndListTrials(fixture, { shard: { index, count: 2 }, out: `evals/out/${index}.jsonl` });
    const files = [(await runShard(1)).file, (await runShard(2)).file];
    expect((await runShard(1)).trials).toEqual([]);
    expect(readReport(files, fixture.catalogOptions)).toMatchObject({ outdated: 0, rows: [{ passed: 2 }] });
  });

  test('reruns a changed case or persona without mixing in old results', async () => {
    const cases = [
      { ...createCase('a', 'true', { run: 'sh check.sh' }), checkFiles: 'checks' },
      createCase('b', 'true'),
    ];
    const fixture = createEvalFixture({ cases }, { project: { 'evals/checks/check.sh': 'true' } });
    await fixture.run();
    writeFiles(fixture.project, { 'evals/checks/check.sh': 'false' });
    expect(await runAndListTrials(fixture)).toMatchObject({
      trials: ['a1'],
      report: { outdated: 1, rows: [{ passed: 1, runs: 2 }] },
    });

    fixture.editPersona({ systemPrompt: 'Second' });
    const onEvent = ({ trial }) => trial && fixture.editPersona({ systemPrompt: 'Third' });
    await expect(fixture.run({ jobs: 1, onEvent })).rejects.toThrow('changed during the run');
    expect(readReport([], fixture.catalogOptions).rows).toMatchObject([
      { stale: true, runs: 2 },
      { stale: true, runs: 1 },
    ]);
  });

  test('stays within its budget, in parallel and across a resume', async () => {
    const fixture = createEvalFixture({ repeats: 6, cases: [createCase('a', 'cost=0.1')] });
    expect(await runAndListTrials(fixture, { budgetUsd: 0.35 })).toMatchObject({
      trials: ['a1', 'a2', 'a3'],
      stopped: expect.stringContaining('$0.30 of the budget of $0.35'),
    });
    expect((await runAndListTrials(fixture, { budgetUsd: 0.35 })).trials).toEqual([]);
    expect((await runAndListTrials(fixture, { budgetUsd: 0.4 })).trials).toEqual(['a4']);
    expect(fixture.harness.call().args.join(' ')).toContain('--max-budget-usd 0.100000');
  });

  test('is rejected while the same trials are running', async () => {
    const fixture = createEvalFixture({ cases: [createCase('a', 'true')] });
    expect(await Promise.allSettled([fixture.run(), fixture.run()])).toMatchObject([
      { value: { unjudged: 0 } },
      { reason: { code: 'busy' } },
    ]);
  });

  test('stops on an unknown cost when a budget is set', async () => {
    const fixture = createEvalFixture(
      { repeats: 3, cases: [createCase('a', 'cost=')] },
      { persona: { model: 'unpriced' } },
    );
    const { trials, stopped, report } = await runAndListTrials(fixture, { budgetUsd: 100 });
    expect([trials, stopped]).toEqual([['a1'], expect.stringContaining('unknown')]);
    expect(report).toMatchObject({ rows: [{ costUsd: null }], spent: { unknown: 1 } });
  });

  test('rejects a check whose executable is missing, unless the setup command installs it', async () => {
    const cases = [createCase('a', 'true', { run: 'pytset -q' })];
    const fixture = createEvalFixture({ cases });
    await expect(fixture.run()).rejects.toThrow('command "pytset" not found');
    expect(fixture.harness.call()).toBeUndefined();

    fixture.writeSuite({ cases, start: { setup: `ln -s /bin/true ${fixture.bin}/pytset` } });
    expect(getVerdicts(await fixture.run())).toEqual({ a: 'pass' });
  });

  test.each([
    [{ cases: ['b'] }, 'no case "b"'],
    [{ tiers: ['top'] }, 'unknown tier'],
    [{ shard: { index: 3, count: 2 } }, 'expected shard i/n'],
    [{ budgetUsd: Number.NaN }, 'the budget must be'],
    [{ repeats: 1e9 }, 'the limit is'],
  ])('rejects %j before any launch', async (options, message) => {
    const fixture = createEvalFixture({ cases: [createCase('a', 'true')] });
    await expect(fixture.run(options)).rejects.toThrow(message);
    expect(fixture.harness.call()).toBeUndefined();
  });
});
