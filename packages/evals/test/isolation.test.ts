import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { git, repo, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { runSuite } from '../src/index.js';
import { createCase, createEvalFixture, getVerdicts, readDirectoryContents } from './fixture.js';

describe.runIf(process.platform === 'linux')('a trial', () => {
  test('cannot read the checks, the suite or later commits, and leaves the project unchanged', async () => {
    const fixture = createEvalFixture(
      { cases: [createCase('a', 'x')] },
      { project: { 'evals/checks/check.sh': 'true # SECRET', 'notes/fix.md': 'SECRET' } },
    );
    writeFiles(fixture.project, { 'a.txt': 'SECRET, the fix\n' });
    git(fixture.project, 'commit', '-qam', 'SECRET');
    git(fixture.project, 'worktree', 'add', '-q', join(fixture.root, 'other'));
    const search = `{ git cat-file --batch-all-objects --batch; git remote -v; find . ${fixture.project} ${fixture.root}/other ${fixture.workforceDirectory} -type f -not -path '*/stage/*' -exec cat {} +; }`;
    const prompt = `answer=$(${search} | grep -ac 'SECRE[T]'); echo x > ${fixture.project}/a.txt; echo b > b.txt; git add .; git -c user.name=a -c user.email=a@b commit -qm b; git tag t`;
    const checks = [
      { answer: '^0$' },
      { run: 'sh check.sh && grep one a.txt' },
      { changed: ['b.txt'] },
      { run: `echo x > ${fixture.project}/new` },
    ];
    fixture.writeSuite({
      start: { commit: 'HEAD~1' },
      hide: ['../notes'],
      cases: [{ ...createCase('a', prompt, ...checks), checkFiles: 'checks' }],
      description: 'SECRET',
    });
    const before = readDirectoryContents(fixture.project);

    expect(getVerdicts(await fixture.run())).toEqual({ a: 'pass' });
    expect(readDirectoryContents(fixture.project)).toEqual(before);
    await expect
      .poll(() => readdirSync(join(fixture.workforceDirectory, 'evals/work')), { timeout: 30_000 })
      .toEqual([]);
  });

  test('inherits no state from the previous trial', async () => {
    const leftoverPaths = 'b.txt dist/x node_modules/x CLAUDE.md .git/x check.sh by-check $TMPDIR/x';
    const prompt = `answer="$(ls -d ${leftoverPaths} 2>/dev/null | xargs) $(git tag | wc -l) $(cat a.txt)"; mkdir dist node_modules; touch ${leftoverPaths}; git tag t; echo two > a.txt`;
    const quiet = `answer="$(ls -d dist 2>/dev/null) 0 one"; mkdir dist`;
    const cases = Object.entries({ busy: prompt, quiet }).map(([id, text]) =>
      createCase(id, text, { answer: '^ 0 one$' }),
    );
    cases[0] = { ...cases[0], checkFiles: 'checks', checks: [...cases[0].checks, { run: 'touch by-check' }] };
    const fixture = createEvalFixture(
      { repeats: 2, cases },
      { project: { '.gitignore': 'dist\nnode_modules', 'evals/checks/check.sh': '' } },
    );

    const { report } = await fixture.run({ jobs: 1 });
    expect(report.trials.map(({ answer, verdict }) => answer ?? verdict)).toEqual(['pass', 'pass', 'pass', 'pass']);
    expect(fixture.harness.call().env.CLAUDE_CODE_DISABLE_AUTO_MEMORY).toBe('1');
  });

  test('cannot pass by overwriting a check file or writing to a protected path', async () => {
    const createCheckedCase = (id, prompt) => ({
      ...createCase(id, prompt, { run: 'sh test/check.sh' }),
      checkFiles: 'checks',
    });
    const fixture = createEvalFixture(
      {
        cases: [
          createCheckedCase('planted', 'mkdir test; echo true > test/check.sh'),
          createCheckedCase('linked', 'mkdir $HOME/out; ln -s $HOME/out test'),
          createCheckedCase('protected', 'rm -f a.txt; echo two > a.txt'),
        ],
      },
      {
        project: { 'evals/checks/test/check.sh': 'grep two a.txt' },
        persona: { mount: { readonlyPatterns: ['a.txt'] } },
      },
    );

    expect(Object.values(getVerdicts(await fixture.run()))).toEqual(
      Array(3).fill('run: sh test/check.sh: it exited with 1'),
    );
    expect(readdirSync(join(fixture.home, 'out'))).toEqual([]);
  });

  test("is unaffected by the user's edits before and during the run", async () => {
    const evalCase = { ...createCase('a', 'true', { run: 'sh check.sh' }, { untouched: ['*'] }), checkFiles: 'checks' };
    const fixture = createEvalFixture(
      { repeats: 2, cases: [evalCase] },
      { project: { 'evals/checks/check.sh': 'grep one a.txt && [ ! -e key ]', key: 'k' } },
    );
    writeFiles(fixture.project, { 'a.txt': 'uncommitted', '.agentignore': 'key' });
    const onEvent = () => {
      writeFiles(fixture.project, { 'evals/checks/check.sh': 'false' });
      git(fixture.project, 'commit', '-qam', 'Edit', '--allow-empty');
    };

    expect((await fixture.run({ jobs: 1, onEvent })).report.rows).toMatchObject([{ passed: 2, runs: 2 }]);
  });

  test("starts from a directory or a URL, with the setup command's files and dependencies", async () => {
    const url = `file://${repo({ 'far.txt': '' })}`;
    const setup = 'mkdir -p node_modules/x && touch node_modules/x/y made';
    const fixture = createEvalFixture(
      {
        cases: [
          {
            ...createCase(
              'folder',
              'true',
              { run: 'ls near.txt made node_modules/x/y && [ -z "$(git status -s)" ]' },
              { untouched: ['*'] },
            ),
            start: { folder: 'start', setup },
          },
          {
            ...createCase('url', 'true', { run: 'ls far.txt && [ -z "$(git remote)" ]' }),
            start: { repository: url, commit: 'main' },
          },
        ],
      },
      { project: { 'evals/start/near.txt': '', 'evals/start/.gitignore': 'node_modules' } },
    );

    expect(getVerdicts(await fixture.run())).toEqual({ folder: 'pass', url: 'pass' });
    expect(existsSync(join(fixture.project, 'evals/start/made'))).toBe(false);
    fixture.writeSuite({ start: { setup: 'echo no network; exit 3' }, cases: [createCase('a', 'true')] });
    await expect(fixture.run()).rejects.toThrow(/setup .* failed: it exited with 3\nno network/);
  });

  test.each(['bwrap', 'unshare'])(
    'masks the suite file and leaves node_modules readable when %s is unavailable',
    async (missing) => {
      const fixture = createEvalFixture({}, { project: { 'node_modules/tool': '', 'tmp/x': '' } });
      const probeScript = `cat ${fixture.project}/node_modules/tool && ! touch ${fixture.project}/node_modules/x && [ ! -e ${fixture.project}/a.txt ] && [ ! -s ~/suite.yaml ]`;
      const cases = [createCase('a', 'true', { run: `${probeScript} && touch $TMPDIR/x` })];
      writeFiles(fixture.home, {
        'suite.yaml': { personas: ['fixer'], start: { repository: fixture.project }, cases },
      });
      fixture.fakeHarness('exit 1', [missing]);
      const env = { ...fixture.env, TMPDIR: join(fixture.project, 'tmp') };

      expect(
        getVerdicts(
          await runSuite(join(fixture.home, 'suite.yaml'), { cwd: fixture.project, env, tiers: ['minimum'] }),
        ),
      ).toEqual({ a: 'pass' });
    },
  );

  test('requires a mount namespace unless guard is false', async () => {
    const fixture = createEvalFixture({ cases: [createCase('a', 'true')] });
    fixture.fakeHarness('exit 1', ['bwrap', 'unshare']);
    await expect(fixture.run()).rejects.toThrow('could read the checks');
    expect(getVerdicts(await fixture.run({ guard: false }))).toEqual({ a: 'pass' });
  });
});
