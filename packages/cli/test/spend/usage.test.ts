import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';

const [LEDGER, CONFIG] = [`${PERSONAS}/../ledger/launches.jsonl`, `${PERSONAS}/../config.json`];
const createModelCost = (model, costUsd, estimated = false) => ({
  model,
  inputTokens: 1000,
  outputTokens: 200,
  cacheReadTokens: 30,
  cacheWriteTokens: 4,
  costUsd,
  estimated,
});
const createLedgerLine = (persona, startedAt, spent, personaTier = 'best') =>
  JSON.stringify({
    version: 1,
    startedAt,
    durationMs: 60_000,
    model: 'alias',
    spent,
    tags: { persona, personaTier },
  });
const LINES = [
  createLedgerLine('writer', '2020-03-01T23:30:00.000Z', [createModelCost('small', 0.25, true)], 'minimum'),
  createLedgerLine('reviewer', '2020-03-02T10:00:00.000Z', [
    createModelCost('large', 2),
    createModelCost('small', 0.5),
  ]),
  createLedgerLine('reviewer', '2020-03-02T11:00:00.000Z', []),
  createLedgerLine('local', '2020-03-03T10:00:00.000Z', [createModelCost('home-made', null)]),
];

function createLedgerFixture(text = `${LINES.join('\n')}\n`) {
  const fixture = machine({ home: { [LEDGER]: text } });
  const runJson = async (args = [], TZ = 'UTC') =>
    JSON.parse((await fixture.cli(['usage', '--json', ...args], { env: { TZ } })).stdout);
  return { ...fixture, runJson };
}

test('marks estimates, and never shows an unknown cost as zero', async () => {
  const { stdout, stderr } = await createLedgerFixture().cli(['usage']);
  expect(stdout.split('\n').map((row) => row.split(/ {2,}/))).toEqual([
    ['PERSONA', 'LAUNCHES', 'INPUT', 'OUTPUT', 'CACHE READ', 'CACHE WRITE', 'TIME', 'COST'],
    ['reviewer', '2', '2,000', '400', '60', '8', '2 min', '$2.50 + 1 unknown'],
    ['writer', '1', '1,000', '200', '30', '4', '60 s', '~$0.25'],
    ['local', '1', '1,000', '200', '30', '4', '60 s', 'unknown'],
    ['(total)', '4', '4,000', '800', '120', '16', '4 min', '~$2.75 + 2 unknown'],
  ]);
  expect(stderr).toContain('no price for home-made');
});

test.each([
  [['--by', 'tier'], 'UTC', { best: 2.5, minimum: 0.25 }],
  [['--by', 'model'], 'UTC', { large: 2, small: 0.75, alias: null, 'home-made': null }],
  [['--by', 'day'], 'UTC', { '2020-03-01': 0.25, '2020-03-02': 2.5, '2020-03-03': null }],
  [['--by', 'day', '--since', '2020-03-02'], 'Asia/Tokyo', { '2020-03-02': 2.75, '2020-03-03': null }],
  [['--since', '2020-03-02T10:30Z'], 'UTC', { local: null, reviewer: null }],
  [['--since', '7d'], 'UTC', {}],
])('%j in %s', async (args, zone, costs) => {
  const { rows } = await createLedgerFixture().runJson(args, zone);
  expect(rows.map(({ key, costUsd }) => [key, costUsd])).toEqual(Object.entries(costs));
});

test('applies a new price to unknown costs, and reports an invalid price', async () => {
  const { home, runJson, cli } = createLedgerFixture();
  writeFiles(home, { [CONFIG]: { prices: { 'home-made': { input: 1000, output: 0, cacheRead: 0, cacheWrite: 0 } } } });
  expect((await runJson()).total).toMatchObject({ costUsd: 3.75, unknownCosts: 1 });

  writeFiles(home, { [CONFIG]: { prices: { 'home-made': { input: -1, output: 0 } } } });
  expect(await cli(['usage'])).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/input.*config.json:4/s) });
});

test('CSV keeps names as text and leaves unknown cells empty', async () => {
  const names = ['=HYPERLINK("x","a,b")', '-1+1', '@SUM(1)', '1e5'];
  const { cli } = createLedgerFixture(
    names.map((name) => createLedgerLine(name, '2020-03-01T00:00:00.000Z', [])).join('\n'),
  );
  const rows = parse((await cli(['usage', '--csv'])).stdout, { columns: true });
  expect(rows.map(({ persona }) => persona).sort()).toEqual(names.map((name) => `'${name}`).sort());
  expect(rows[0]).toMatchObject({ launches: '1', inputTokens: '', costUsd: '', unknownCosts: '1' });
});

test('tolerates a BOM, CRLF and corrupt lines, and appends on a new line after a truncated one', async () => {
  const corruptLines = [
    'null',
    '{"version":2}',
    createLedgerLine('a', '2020', [{ model: 'm' }]),
    'x'.repeat(3e6),
    '{"version":1,"sta',
  ];
  const { home, cli, runJson, fakeHarness } = createLedgerFixture(
    `\ufeff${[...LINES, '', ...corruptLines].join('\r\n')}`,
  );
  writeFiles(home, { [`${PERSONAS}/a.json`]: { id: 'a', systemPrompt: 'Work.' } });
  fakeHarness();
  await cli(['agent', 'a', 'A private prompt']);

  expect(await runJson()).toMatchObject({ total: { launches: 5, costUsd: 2.75 }, damagedLines: 5 });
  expect(readText(home, LEDGER).includes('private')).toBe(false);
});

test.each([
  ['--since', '2020-02-30'],
  ['--since', 'lately'],
  ['--json', '--csv'],
])('%s %s is a usage error', async (...args) => {
  expect((await machine().cli(['usage', ...args])).exitCode).toBe(2);
});
