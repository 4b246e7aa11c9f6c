import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '@agentworkforce/session';
import { PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { appendLines, loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';
import { recommend } from '../src/index.js';
import { computeMinRunCount, computePassRate } from '../src/results/statistics.js';
import { resolveSubject } from '../src/subjects.js';
import { createEvalFixture } from './fixture.js';

const WORKFORCE_DIRECTORY = '.agentworkforce/workforce';
const PROFILE_PATH = `${WORKFORCE_DIRECTORY}/routing-profiles/recommended.json`;
const VERDICTS = { P: 'pass', F: 'fail', E: 'error' };
const ALL_PASSING = 'PPPPPP PPPPPP PPPPPP';
const MOSTLY_FAILING = 'FFFFFF PFPFPF FFFFFF';

/** Writes a results file. `outcomes` maps a selector to verdicts (a word per case, a letter per repeat) and a cost. */
function writeResults(outcomes, fixture = createEvalFixture({})) {
  const catalog = loadCatalog(fixture.catalogOptions);
  const [suite, at, file] = ['made', new Date().toISOString(), join(fixture.root, `${Math.random()}.jsonl`)];
  const subjects = [];
  const trials = Object.entries(outcomes).flatMap(([selector, outcome]) => {
    const [caseVerdicts, costUsd = null] = [outcome].flat();
    const { subject } = resolveSubject(
      catalog,
      selector.includes('@') ? selector : `fixer@${selector}`,
      fixture.catalogOptions,
    );
    subjects.push({
      ...subject,
      cases: caseVerdicts.split(' ').map((_, index) => `c${index}`),
      repeats: caseVerdicts.indexOf(' '),
    });
    return caseVerdicts.split(' ').flatMap((repeatVerdicts, index) =>
      [...repeatVerdicts].map((letter, repeat) => ({
        ...{ type: 'trial', suite, at, case: `c${index}`, caseVersion: 'v', ...subject, repeat: repeat + 1 },
        ...{ sessionId: 's', verdict: VERDICTS[letter], checks: [], costUsd, costEstimated: false, durationMs: 1 },
      })),
    );
  });
  appendLines(file, [{ type: 'plan', suite, at, cases: { c0: 'v', c1: 'v', c2: 'v', c3: 'v' }, subjects }, ...trials]);
  return { ...fixture, recommend: (options = {}) => recommend([file], { ...fixture.catalogOptions, ...options }) };
}

const resolveSelection = (fixture, selector) =>
  resolveSelector(loadCatalog(fixture.catalogOptions), selector).selection;

test('computes the Wilson interval, and widens it for correlated repeats', () => {
  const createSingleRunCases = (passed, runs) =>
    Array.from({ length: runs }, (_, index) => ({ passed: Number(index < passed), runs: 1 }));
  const computeBounds = (cases) => Object.values(computePassRate(cases)).map((value) => Number(value.toFixed(4)));
  expect(computeBounds(createSingleRunCases(8, 10))).toEqual([0.8, 0.4902, 0.9433]);
  expect(computeBounds(createSingleRunCases(0, 10))).toEqual([0, 0, 0.2775]);
  expect(computeBounds(createSingleRunCases(8, 10).map(({ passed }) => ({ passed: passed * 50, runs: 50 })))).toEqual(
    computeBounds(createSingleRunCases(8, 10)),
  );
  expect(
    [15, computeMinRunCount(0.8)].map((runs) => computePassRate(createSingleRunCases(runs, runs)).low >= 0.8),
  ).toEqual([false, true]);
});

test.each([
  [
    'the cheapest tier that meets the minimum pass rate',
    { minimum: MOSTLY_FAILING, 'best-value': ALL_PASSING, best: ALL_PASSING },
    'best-value',
  ],
  [
    'by measured cost',
    { minimum: [ALL_PASSING, 0.3], 'best-value': [ALL_PASSING, 0.2], best: [ALL_PASSING, 0.9] },
    'best-value',
  ],
  ['by rank when a cost is unknown', { minimum: [ALL_PASSING, 0.3], best: ALL_PASSING }, 'minimum'],
  ['despite errors', { minimum: 'PPPPPE PPPPPE PPPPPP' }, 'minimum'],
  ['when a more expensive tier is inconclusive', { minimum: ALL_PASSING, best: 'P P P' }, 'minimum'],
])('recommends %s', (_, outcomes, tier) => {
  const fixture = writeResults(outcomes);
  expect(fixture.recommend().intents).toMatchObject([{ intent: 'fixing', tier }]);
  expect(resolveSelection(fixture, 'fixer')).toMatchObject({
    tier,
    rationale: expect.stringMatching(/passed (\d+) of \1 .*95% interval/),
  });
});

test.each([
  [{ minimum: 'PP PP PP' }, 'too-few-runs', 'requires at least 16 runs'],
  [{ minimum: 'PF PP FP', best: ALL_PASSING }, 'too-few-runs', 'minimum passed 4 of 6'],
  [{ minimum: 'PPPPPF PPPPPP PPPPPP', best: ALL_PASSING }, 'too-few-runs', 'still contains the minimum pass rate'],
  [{ minimum: 'EEEEEE EEEEEE EEEEEE', best: ALL_PASSING }, 'too-few-runs', 'no run with a verdict'],
  [{ minimum: 'PPPPPPPP PPPPPPPP EEEEEEEE' }, 'too-few-runs', 'only 2 of its 3 cases'],
  [{ minimum: 'PPPPPPPPP PPPPPPPPP' }, 'too-few-runs', 'at least 3 different cases'],
  [{ minimum: ALL_PASSING, best: `${ALL_PASSING} PPPPPP` }, 'too-few-runs', 'not run on the case "c3" of made'],
  [{ minimum: MOSTLY_FAILING, best: MOSTLY_FAILING }, 'none-meets', 'no tier meets the minimum pass rate of 80%'],
])('changes nothing for %j', (outcomes, outcome, reason) => {
  const fixture = writeResults(outcomes);
  expect(fixture.recommend()).toMatchObject({
    profile: null,
    intents: [{ outcome, reason: expect.stringContaining(reason) }],
  });
  expect(existsSync(join(fixture.project, WORKFORCE_DIRECTORY))).toBe(false);
});

test('a tier must meet the minimum pass rate for every persona of the intent', () => {
  const fixture = createEvalFixture({}, { project: { [`${PERSONAS}/twin.json`]: { id: 'twin', intent: 'fixing' } } });
  const { intents } = writeResults(
    { minimum: ALL_PASSING, 'twin@minimum': MOSTLY_FAILING, best: ALL_PASSING, 'twin@best': ALL_PASSING },
    fixture,
  ).recommend();
  expect(intents).toMatchObject([{ tier: 'best' }]);
});

test("extends the selected profile, increments its revision and preserves the user's edits", () => {
  const project = {
    [`${WORKFORCE_DIRECTORY}/config.json`]: '// ours\n{ "profile": "quality" }',
    [`${PERSONAS}/other.yaml`]: 'id: other',
  };
  const fixture = writeResults(
    { minimum: ALL_PASSING },
    createEvalFixture({}, { project, persona: { defaultTier: 'best' } }),
  );
  expect(fixture.recommend({ dryRun: true }).profile.changed).toBe(true);
  expect(resolveSelection(fixture, 'fixer').tier).toBe('best');

  expect([fixture.recommend().profile, fixture.recommend().profile]).toMatchObject([
    { revision: 1, changed: true },
    { revision: 1, changed: false },
  ]);
  expect([resolveSelection(fixture, 'fixer').tier, resolveSelection(fixture, 'other').tier]).toEqual([
    'minimum',
    'best',
  ]);

  writeFiles(fixture.project, { [PROFILE_PATH]: `// mine\n${readText(fixture.project, PROFILE_PATH)}` });
  expect(
    writeResults({ minimum: MOSTLY_FAILING, 'best-value': ALL_PASSING }, fixture).recommend().profile.revision,
  ).toBe(2);
  expect(
    [PROFILE_PATH, `${WORKFORCE_DIRECTORY}/config.json`].map((path) => readText(fixture.project, path).slice(0, 7)),
  ).toEqual(['// mine', '// ours']);
});

test('a selected profile that extends the recommended profile stays selected', () => {
  const fixture = writeResults({ minimum: ALL_PASSING });
  fixture.recommend();
  writeFiles(join(fixture.project, WORKFORCE_DIRECTORY), {
    'routing-profiles/team.json': { extends: 'recommended' },
    'config.json': { profile: 'team' },
  });
  expect(fixture.recommend().profile.changed).toBe(false);
  expect(resolveSelection(fixture, 'fixer')).toMatchObject({
    tier: 'minimum',
    rationale: expect.stringMatching(/^team:/),
  });
});

test('evidence for another model or an older persona is stale, and a launch warns about it', async () => {
  const fixture = writeResults({ minimum: ALL_PASSING });
  const collectLaunchWarnings = async () => {
    const warnings = [];
    await run('fixer', 'true', {
      ...fixture.catalogOptions,
      onEvent: ({ diagnostic }) => diagnostic && warnings.push(diagnostic.message),
    });
    return warnings;
  };
  expect(fixture.recommend({ harness: 'codex' })).toMatchObject({ profile: null, intents: [{ outcome: 'stale' }] });
  fixture.recommend();
  expect(await collectLaunchWarnings()).toEqual([]);

  fixture.editPersona({ systemPrompt: 'New' });
  expect(fixture.recommend()).toMatchObject({
    profile: null,
    intents: [{ reason: expect.stringContaining('has changed since') }],
  });
  expect(await collectLaunchWarnings()).toEqual([expect.stringContaining('the evidence for @minimum is stale')]);
});
