import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, CLI, git, machine, readText, writeFiles } from '@agentworkforce/testkit';
import { asOrdinaryUser } from '@agentworkforce/testkit/ordinary-user';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import {
  createCase,
  createEvalFixture,
  PROMPT_EXECUTING_HARNESS,
  readDirectoryContents,
} from '../../../evals/test/fixture.js';
import { eventually } from '../sandbox/launcher.js';

const COMMIT_SCRIPT = 'echo two > a.txt; git -c user.name=a -c user.email=a@b commit -qam two; git tag t';
const STALL_SCRIPT = `${COMMIT_SCRIPT}; [ -e $HOME/go ] || { touch $HOME/stalled; sleep 60; }`;

async function stopWhenStalled(fixture, args, signal) {
  const child = fixture.cli(args);
  await eventually(() => readText(fixture.home, 'stalled'));
  child.kill(signal);
  return child;
}

describe.runIf(process.platform === 'linux')('eval run', () => {
  test.each(['SIGKILL', 'SIGINT'])(
    'after %s and recovery, the project is unchanged and the run resumes',
    async (signal) => {
      const fixture = asOrdinaryUser(
        createEvalFixture({
          cases: [
            createCase('a', `${COMMIT_SCRIPT}; mkdir d; touch d/x; chmod 0 d/x; chmod 500 d`),
            createCase('b', STALL_SCRIPT),
          ],
        }),
      );
      const before = readDirectoryContents(fixture.project);
      const args = ['eval', 'run', 'evals/suite.yaml', '--jobs', '1'];
      const stopped = await stopWhenStalled(fixture, args, signal);
      expect(stopped.exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
      await fixture.cli(['sessions', 'recover', '--all']);

      writeFiles(fixture.home, { go: '' });
      const { stderr, stdout, exitCode } = await fixture.cli(args);
      expect([exitCode, stderr]).toEqual([
        0,
        expect.stringMatching(/of which 1 done earlier\n\[2\/2\] pass +fixer@minimum b #1/),
      ]);
      expect(stdout).toMatch(/fixer +minimum +haiku +2\/2 +100% +34%–100% +\$0\.010? /);
      expect(readDirectoryContents(fixture.project)).toEqual(before);
      await eventually(() => expect(readdirSync(join(fixture.workforceDirectory, 'evals/work'))).toEqual([]));
    },
  );

  test('warns before running when a commit has outdated earlier trials', async () => {
    const fixture = createEvalFixture({ cases: [createCase('a', 'true')] });
    await fixture.run();
    writeFiles(fixture.project, { 'a.txt': 'two' });
    git(fixture.project, 'commit', '-qam', 'Two');
    const { stderr } = await fixture.cli(['eval', 'run', 'evals/suite.yaml']);
    expect(stderr).toMatch(/1 trial must run again: .*pin start.commit.\n\[1\/1\]/);
  });

  test('prints the failed check on one line, with the denied tool calls', async () => {
    const denied = '"permission_denials":[{"tool_name":"Bash","tool_input":{"command":"make fix"}}],';
    const fixture = createEvalFixture({ repeats: 4, cases: [createCase('a', 'true', { run: 'true\nfalse\n' })] });
    fixture.fakeHarness(PROMPT_EXECUTING_HARNESS.replace('"is_error"', `${denied}"is_error"`));
    const { stderr } = await fixture.cli(['eval', 'run', 'evals/suite.yaml', '--html', 'r.html', '--junit', 'r.xml']);
    expect(stderr).toContain('run: true …; permissions denied 1 call\n');
    expect(readText(fixture.project, 'r.html')).toContain('run: true …</small></summary>');
    for (const name of ['r.html', 'r.xml']) expect(readText(fixture.project, name)).toContain('Bash(make fix)');
  });

  test('ignores an unreadable file in the results directory', async () => {
    const fixture = asOrdinaryUser(
      createEvalFixture({ cases: [createCase('a', 'true')] }, { project: { 'theirs.jsonl': '{}' } }),
    );
    chmodSync(join(fixture.project, 'theirs.jsonl'), 0);
    expect((await fixture.cli(['eval', 'run', 'evals/suite.yaml', '--out', 'ours.jsonl'])).exitCode).toBe(0);
  });

  test('the commands in docs/evals.md run against its example suite', async () => {
    const docs = readText(CHECKOUT, 'docs/evals.md');
    const fixture = machine({ project: { 'evals/docs.yaml': /```yaml\n([^`]*)/.exec(docs)[1] } });
    fixture.fakeHarness(
      PROMPT_EXECUTING_HARNESS.replace(/eval .*/, 'mkdir -p docs; echo npm install > docs/install.md'),
    );
    symlinkSync(CLI, join(fixture.bin, 'agentworkforce'));
    const script = docs.match(/^agentworkforce .*/gm).join('\n');

    const { stdout } = await execa('sh', ['-ec', script], {
      cwd: fixture.project,
      env: fixture.env,
      extendEnv: false,
      stdin: 'ignore',
    });
    expect(stdout).toMatch(/technical-writer +minimum +haiku +2\/2.*documentation: no change\n +too few runs/s);
    expect(readText(fixture.project, 'docs/install.md')).toBe('npm install\n');
  });

  test("neither reads nor changes a persona's state and memories", async () => {
    const soul = {
      identity: { personaName: 'Fixer', bio: 'Fixes.' },
      character: { personality: 'calm', speakingStyle: 'plain' },
    };
    const countMatchesScript = 'answer=$(cat $(echo "$@" | grep -o "/[^ ]*/stage/[^ ]*") | grep -c marmalad[e])';
    const fixture = createEvalFixture(
      { cases: [createCase('a', countMatchesScript, { answer: '^0$' })] },
      {
        persona: {
          soul,
          faculties: [{ name: 'memory', basePath: '~/memories' }],
          evolution: { instance: { enabled: true } },
        },
      },
    );
    await fixture.cli(['memory', 'store', 'fixer', 'The user likes marmalade']);
    expect((await fixture.cli(['run', 'fixer', countMatchesScript])).stdout).toBe('1');
    const readPersonaData = () =>
      [join(fixture.workforceDirectory, 'souls'), join(fixture.home, 'memories')].map(readDirectoryContents);
    const before = readPersonaData();

    expect((await fixture.run()).report.trials).toMatchObject([{ verdict: 'pass' }]);
    expect(readPersonaData()).toEqual(before);
  });
});

test('recovery does not apply an attempt that was killed during its check', async () => {
  const fixture = createEvalFixture({});
  const before = readDirectoryContents(fixture.project);
  await stopWhenStalled(
    fixture,
    ['run', 'fixer', COMMIT_SCRIPT, '--check', 'touch $HOME/stalled; sleep 60', '--escalate'],
    'SIGKILL',
  );
  expect((await fixture.cli(['sessions', 'recover'])).stderr).toContain('held');
  expect(readDirectoryContents(fixture.project)).toEqual(before);
});

test('a failed check exits 1, and its changes can still be applied', async () => {
  const fixture = createEvalFixture({});
  const { exitCode, stderr } = await fixture.cli(['run', 'fixer', 'touch b', '--check', 'echo no; false']);
  expect([exitCode, existsSync(join(fixture.project, 'b'))]).toEqual([1, false]);
  expect(stderr).toMatch(/Attempt 1 at best-value \(\$0\.010?, .*\) failed the check: it exited with 1\nno/);
  await fixture.cli(['sessions', 'apply']);
  expect(existsSync(join(fixture.project, 'b'))).toBe(true);
});

test('each escalation attempt prints its tier rationale', async () => {
  const { stderr } = await createEvalFixture({}).cli([
    'run',
    'fixer@best-value',
    'true',
    '--check',
    'false',
    '--escalate',
  ]);
  expect(stderr).toMatch(/sonnet \(first tier of the escalation\).*opus \(the check failed at best-value\)/s);
});

test.each([
  [['eval', 'report', '--html', '-'], 2, 'Expected a file name'],
  [['run', 'fixer', 'x', '--escalate'], 2, 'go with --check'],
  [['eval', 'run', 'evals/suite.yaml', '--shard', '2'], 2, 'Expected i/n'],
  [['eval', 'recommend', '--bar', '80'], 2, 'such as 0.8'],
  [['eval', 'report', 'a.txt'], 1, 'contains no eval results'],
])('rejects %j', async (args, exitCode, message) => {
  expect(await createEvalFixture({}).cli(args)).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
});
