import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listSessions } from '@agentworkforce/sandbox';
import { git, readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { runChecked } from '../src/index.js';
import { createEvalFixture, readDirectoryContents } from './fixture.js';

const COMMIT_SCRIPT = 'echo $model >> a.txt; git commit -qam $model';

function runCheckedFixture(prompt, options, { selector = 'fixer', persona = {} } = {}) {
  const fixture = createEvalFixture({}, { project: { '.gitignore': 'dist' }, persona });
  const before = readDirectoryContents(fixture.project);
  return runChecked(selector, prompt, { ...fixture.catalogOptions, ...options }).then((result) => ({
    ...fixture,
    result,
    steps: result.attempts.map(({ tier, verdict }) => `${tier} ${verdict}`),
    expectProjectUnchanged: () => expect(readDirectoryContents(fixture.project)).toEqual(before),
    states: listSessions(fixture.workforceDirectory)
      .map(({ state }) => state)
      .sort(),
  }));
}

test('escalates from the cheapest tier with the failure output, and applies only the passing attempt', async () => {
  const prompt = `${COMMIT_SCRIPT}; git tag $model; printf %s "$prompt" > $HOME/prompt`;
  const { result, steps, project, home } = await runCheckedFixture(prompt, {
    check: 'grep sonnet a.txt || { echo not yet; exit 4; }',
    escalate: true,
  });

  expect(steps).toEqual(['minimum fail', 'best-value pass']);
  expect(result).toMatchObject({ status: 'completed', costUsd: 0.02, changedFiles: ['a.txt'] });
  expect(readText(project, 'a.txt')).toBe('one\nsonnet\n');
  expect(git(project, 'log', '--all', '--reflog', '--format=%s')).toBe('sonnet\nStart');
  expect(git(project, 'tag')).toBe('sonnet');
  expect(readText(home, 'prompt')).toContain('it exited with 4\nnot yet');
});

test('leaves the project unchanged and holds the last attempt when every tier fails', async () => {
  const { result, steps, states, expectProjectUnchanged } = await runCheckedFixture(
    COMMIT_SCRIPT,
    { check: 'false', escalate: true },
    { selector: 'fixer@best-value' },
  );
  expect(steps).toEqual(['best-value fail', 'best fail']);
  expect(result).toMatchObject({ status: 'failed', exitCode: 1, error: 'the check failed at best' });
  expect(states).toEqual(['discarded', 'held']);
  expectProjectUnchanged();
});

test("an attempt does not inherit the previous attempt's build output", async () => {
  const { steps } = await runCheckedFixture('mkdir dist && touch dist/$model', {
    check: '[ "$(ls dist)" = sonnet ]',
    escalate: true,
  });
  expect(steps).toEqual(['minimum fail', 'best-value pass']);
});

test('a check without escalation uses the default tier, and does not see writes to protected paths', async () => {
  const persona = { mount: { readonlyPatterns: ['a.txt'] } };
  const { steps, project, result } = await runCheckedFixture(
    'rm -f a.txt; echo two > a.txt; touch b',
    { check: 'grep one a.txt' },
    { persona },
  );
  expect(steps).toEqual(['best-value pass']);
  expect([readText(project, 'a.txt'), existsSync(join(project, 'b'))]).toEqual(['one\n', true]);
  expect(readText(result.settlement.setAside[0].keptAt)).toBe('two\n');
});

test('redacts a credential input from the failure detail', async () => {
  const { result } = await runCheckedFixture(
    'echo $API_TOKEN $TARGET > b',
    { check: 'cat b; false', inputs: { API_TOKEN: 'made-up-credential', TARGET: 'src/index.js' } },
    { persona: { inputs: { API_TOKEN: {}, TARGET: {} } } },
  );
  expect(result.attempts[0].detail).toBe('it exited with 1\n${API_TOKEN} src/index.js');
});

test.each([
  ['a harness error', 'touch b; exit 1', {}, 'error', 'exited with status 1'],
  ['a budget', 'touch b; cost=0.3', { budgetUsd: 0.5 }, 'fail', '$0.30 of the budget of $0.50'],
  ['an unknown cost under a budget', 'touch b; cost=', { budgetUsd: 9, model: 'unpriced' }, 'fail', 'unknown'],
])('%s stops the escalation', async (_, prompt, options, verdict, error) => {
  const { result, steps, states, expectProjectUnchanged } = await runCheckedFixture(prompt, {
    check: 'false',
    escalate: true,
    ...options,
  });
  expect([steps, result.error, states]).toEqual([[`minimum ${verdict}`], expect.stringContaining(error), ['held']]);
  expectProjectUnchanged();
});

test('holds a passing attempt under review, and rejects a launch without a sandbox', async () => {
  (await runCheckedFixture(COMMIT_SCRIPT, { check: 'true', review: true })).expectProjectUnchanged();
  await expect(runCheckedFixture(COMMIT_SCRIPT, { check: 'true', installInRepo: true })).rejects.toThrow(
    'cannot hold work back',
  );
});

test.each([
  ['nmp test', 'command "nmp" not found'],
  ['grep "one a.txt', /syntax error|unexpected EOF/i],
])('rejects the check %s before any launch', async (check, message) => {
  const fixture = createEvalFixture({});
  await expect(
    runChecked('fixer', COMMIT_SCRIPT, { ...fixture.catalogOptions, check, escalate: true }),
  ).rejects.toThrow(message);
  expect(fixture.harness.call()).toBeUndefined();
});

test.each(['./made', 'absent || true', 'ok () { true; }; ok', 'if true; then :; fi', 'A=1 true'])(
  'accepts the check %s',
  async (check) => {
    const { steps } = await runCheckedFixture('echo true > made; chmod +x made', { check });
    expect(steps).toEqual(['best-value pass']);
  },
);
