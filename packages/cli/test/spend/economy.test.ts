import { planLaunch } from '@agentworkforce/session';
import { machine, PERSONAS, repo, writeFiles } from '@agentworkforce/testkit';
import { usePersona } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';

const PERSONA = { id: 'a', systemPrompt: 'Work.', defaultTier: 'best', economy: { survivalPolicy: true } };

/** Each launch costs $1, which is a daily rate of $24. */
function createEconomyFixture(persona = {}, usage = { large: { inputTokens: 1e6, costUSD: 1 } }) {
  const fixture = machine({ home: { [`${PERSONAS}/a.json`]: { ...PERSONA, ...persona } } });
  const fake = fixture.fakeHarness(`echo '${JSON.stringify({ type: 'result', result: 'Done.', modelUsage: usage })}'`);
  const runJson = async (...args) => JSON.parse((await fixture.cli([...args, '--json'])).stdout);
  return { ...fixture, fake, runJson, catalogOptions: { cwd: fixture.project, env: fixture.env } };
}

test.each([
  [2401, 'normal', 'best', 'opus'],
  [241, 'optimizing', 'best-value', 'sonnet'],
  [25, 'critical', 'minimum', 'haiku'],
])('$%d minus one launch is %s, so every command routes to %s', async (usd, vitality, tier, model) => {
  const { cli, runJson, fake, catalogOptions } = createEconomyFixture();
  await cli(['economy', 'deposit', 'a', String(usd)]);
  await cli(['run', 'a', 'Go']);

  const [list, show] = await Promise.all([runJson('list'), runJson('show', 'a'), cli(['agent', 'a'])]);
  expect(list.personas.find(({ persona }) => persona === 'a')).toMatchObject({ rating: tier, model, vitality });
  expect(Object.keys(show.spec.tiers)).toEqual([tier]);
  expect(fake.call().args.slice(0, 2)).toEqual(['--model', model]);
  const { selection } = usePersona('a', catalogOptions);
  expect([selection.tier, selection.rationale.includes(vitality)]).toEqual([tier, tier !== 'best']);
  expect(await planLaunch('a@best', catalogOptions)).toMatchObject({ tier: 'best' });
});

test('a persona with a zero balance cannot launch in any project until it is funded', async () => {
  const { cli, root, catalogOptions } = createEconomyFixture();
  await cli(['economy', 'deposit', 'a', '1']);
  await cli(['run', 'a', 'Go', '--no-launch-metadata']);

  const expectedFailure = { exitCode: 1, stderr: expect.stringContaining('"a" is suspended: its balance is $0.00') };
  const otherProject = repo({ [`${PERSONAS}/a.json`]: { id: 'a', economy: { enabled: true } } }, `${root}/other`);
  expect(await cli(['agent', 'a@minimum'])).toMatchObject(expectedFailure);
  expect(await cli(['run', 'a', 'Go'], { cwd: otherProject })).toMatchObject(expectedFailure);
  expect(await cli(['list'])).toMatchObject({ ...expectedFailure, exitCode: 0 });
  expect((await cli(['show', 'a'])).stdout).toContain('suspended, so it does not launch');
  expect(() => usePersona('a', catalogOptions)).toThrow('suspended');

  writeFiles(otherProject, { [`${PERSONAS}/a.json`]: { id: 'a', economy: { enabled: false } } });
  expect((await cli(['run', 'a', 'Go'], { cwd: otherProject })).stderr).toContain("drops your own persona's survival");

  expect((await cli(['economy', 'income', 'a', '$48', '--note', 'A fix'])).stdout).toBe(
    'a: balance $48.00, runway 2.0 days, critical',
  );
  expect((await cli(['vitality', 'score', 'a'])).stdout.split('\n')).toEqual([
    'VITALITY_REPORT',
    'tier=critical  score=59.4%',
    'diagnosis=critically_low_runway',
    'prescriptions=add_funds',
    'daysToDepletion=2.0',
    'dominantCost=inference',
    'trend=stable',
    'balance=$48.00',
  ]);
  expect((await cli(['run', 'a', 'Go'])).exitCode).toBe(0);
});

test('a launch warns when the policy has no first deposit or the account is corrupt', async () => {
  const { catalogOptions, home } = createEconomyFixture();
  const expectGap = (text) => [{ field: 'economy.survivalPolicy', message: expect.stringContaining(text) }];
  expect((await planLaunch('a', catalogOptions)).gaps).toEqual(expectGap('first deposit'));
  writeFiles(home, { [`${PERSONAS}/../ledger/accounts/user/a.jsonl`]: '{"type":"cost","usd":"5"}\n' });
  expect((await planLaunch('a', catalogOptions)).gaps).toEqual(expectGap('damaged'));
});

test('without survivalPolicy, the account is charged but does not affect routing', async () => {
  const { cli, runJson, catalogOptions } = createEconomyFixture({ economy: { enabled: true } });
  await Promise.all(['0.1', '0.2', '0.3'].map((usd) => cli(['economy', 'deposit', 'a', usd])));
  await cli(['run', 'a', 'Go']);
  expect(await runJson('economy', 'withdraw', 'a', '0.1')).toMatchObject({ tier: 'suspended', balanceUsd: -0.5 });
  expect((await cli(['economy', 'withdraw', 'a', '5'])).stderr).toContain(
    'net deposits and income of "a" are only $0.50',
  );
  expect(usePersona('a', catalogOptions).selection.tier).toBe('best');
});

test('charges an unpriced model at fallback prices, and counts a launch without usage as unknown', async () => {
  const { cli, runJson } = createEconomyFixture({}, { 'home-made': { inputTokens: 1e6, outputTokens: 1e6 } });
  expect(await runJson('run', 'a', 'Go')).toMatchObject({ costUsd: null });
  await cli(['agent', 'a']);
  expect(await runJson('economy', 'show', 'a')).toMatchObject({ balanceUsd: -18, estimatedCosts: 1, unknownCosts: 1 });
});

test('personas with the same id in two projects have separate accounts', async () => {
  const { cli, root, project } = machine({ project: { [`${PERSONAS}/a.json`]: PERSONA } });
  const other = repo({ [`${PERSONAS}/a.json`]: PERSONA }, `${root}/other`);
  await cli(['economy', 'deposit', 'a', '5'], { cwd: project });
  expect((await cli(['economy', 'show', 'a'], { cwd: other })).stdout).toBe('a: balance $0.00, uninitialized');
});

test('rejects an invalid amount, and a persona with no economy', async () => {
  const { cli } = createEconomyFixture({ economy: undefined });
  const results = await Promise.all(['0', '1,50', '1e3', '5'].map((usd) => cli(['economy', 'deposit', 'a', usd])));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([2, 2, 2, 1]);
  expect(results[3].stderr).toContain('has no account');
});
