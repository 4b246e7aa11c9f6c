import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { readSuite } from '@agentworkforce/evals';
import { CHECKOUT, machine, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';

const EXAMPLE = join(CHECKOUT, 'examples/evals');

// At minimum the fake harness only modifies package.json. At best it submits the example's reference solution.
const HARNESS_SCRIPT = `
  solution=$HOME/solutions/$(grep -lxFf - $HOME/prompts/* | xargs basename)
  answer=Done
  case "$*" in
    *haiku*) echo >> package.json ;;
    *) [ -e $solution/ANSWER.md ] && answer=$(tr '\\n' ' ' < $solution/ANSWER.md) || cp -R $solution/. . ;;
  esac
  printf '{"type":"result","is_error":false,"result":"%s"}\\n' "$answer"`;

test.runIf(process.platform === 'linux')(
  'every check of the example suite fails before the fix and passes after it',
  async () => {
    const fixture = machine();
    const { cases } = readSuite(join(EXAMPLE, 'suite.yaml'));
    fixture.fakeHarness(HARNESS_SCRIPT);
    writeFiles(fixture.home, Object.fromEntries(cases.map(({ id, prompt }) => [`prompts/${id}`, prompt])));
    cpSync(join(EXAMPLE, 'solutions'), join(fixture.home, 'solutions'), { recursive: true });
    cpSync(EXAMPLE, join(fixture.project, 'evals'), { recursive: true });
    await fixture.cli(['install', 'core']);

    const { stdout, stderr, exitCode } = await fixture.cli([
      'eval',
      'run',
      'evals/suite.yaml',
      '--tier',
      'minimum,best',
      '--repeats',
      '1',
      '--json',
    ]);
    expect(exitCode, stderr).toBe(0);
    const listTierChecks = (tier) =>
      JSON.parse(stdout).trials.flatMap((trial) => (trial.tier === tier ? trial.checks : []));
    const [before, after] = [listTierChecks('minimum'), listTierChecks('best')];
    const count = cases.flatMap(({ checks }) => checks).length;

    expect([cases.length, before.length, after.length]).toEqual([11, count, count]);
    expect(after.filter(({ passed }) => !passed)).toEqual([]);
    expect(before.filter(({ passed }) => passed)).toEqual([]);
    expect(
      before.filter(({ name, detail }) => name.startsWith('run') && !/AssertionError|offline/.test(detail)),
    ).toEqual([]);
  },
);
