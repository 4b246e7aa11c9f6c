import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { test } from 'vitest';
import { findSession, undoSession } from '../src/index.js';
import { createFixture, readTree } from './fixture.js';
import { forEachCase, type SeededRandom } from './seeded.js';

const PATHS = ['a', 'b', 'c', 'd', 'd/a', 'd/e', 'd/e/f', 'build/g', 'n', 'n/m', 'ignored', 'with space'];
const BRANCHES = ['main', 'side', 'topic', 'topic/deep'];
const DATES = { GIT_AUTHOR_DATE: '2024-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2024-01-01T00:00:00Z' };
const GIT_STATE = `git ls-files --stage -v; cat .git/HEAD; git for-each-ref; git config --get-regexp ^branch | sort; cut -d' ' -f2 .git/logs/refs/stash
  git status --porcelain; ls .git | grep -E 'MERGE_HEAD|rebase-|CHERRY|REVERT'; git rev-list --objects --all --indexed-objects --quiet || echo broken`;

function createFileOperation({ pick, below }: SeededRandom): string {
  const [path, other, text] = [`'${pick(PATHS)}'`, `'${pick(PATHS)}'`, below(10)];
  const parent = path.includes('/') ? `mkdir -p ${path.replace(/\/[^/]*'$/, "'")}; ` : '';
  return pick([
    `${parent}echo ${text} > ${path}`,
    `${parent}echo ${text} > ${path}`,
    `echo ${text} >> ${path}`,
    `rm -rf ${path}`,
    `mv -T ${path} ${other}`,
    `mkdir -p ${path}`,
    `chmod ${pick(['755', '700', 'u+x', 'go-r'])} ${path}`,
    `ln -sfT ${other} ${path}`,
    `touch ${path}`,
  ]);
}

function createGitOperation({ pick, below }: SeededRandom): string {
  const [path, branch] = [`'${pick(PATHS)}'`, pick(BRANCHES)];
  const command = `git ${pick([
    `add -A; git commit -m c${below(100)}`,
    `add -A; git commit -m c${below(100)}`,
    `add ${pick(['', '-f', '-N'])} ${path}`,
    'commit -a --amend -m amended',
    `rm -r ${pick(['-f', '--cached'])} ${path}`,
    `mv ${path} '${pick(PATHS)}'`,
    `checkout ${pick(['', '-f', '-b', '-B', '--detach'])} ${branch}`,
    `checkout ${branch}`,
    `branch ${pick(['', '-D', '-m'])} ${branch}`,
    `tag ${pick(['-f', '-d', '-f -a -m note'])} v${below(2)}`,
    `stash ${pick(['', '-u', 'pop', 'drop', 'apply'])}`,
    `reset ${pick(['--hard', '--soft', '--mixed'])} ${pick(['HEAD', 'HEAD~1', branch])}`,
    `${pick(['merge', 'rebase', 'cherry-pick', 'revert --no-edit'])} ${branch}`,
    `${pick(['merge', 'rebase'])} ${pick(['--abort', '--continue'])}`,
    `branch ${pick([`-u ${pick(BRANCHES)}`, '--unset-upstream'])} ${branch}`,
    pick(['clean -fdx', 'checkout .', 'pack-refs --all', 'repack -adlq']),
  ])}`;
  // What these do to a file that was only touched depends on the clock, unless the index has just been refreshed.
  return /--abort|--hard|checkout (-f|\.)/.test(command) ? `git status; ${command}` : command;
}

test('random file and git operations end the same through the sandbox as in a plain copy, and can be undone', {
  timeout: 0,
}, async () => {
  const template = createFixture({
    a: '1\n2\n3\n',
    b: 'b\n',
    'd/a': 'da\n',
    'd/e/f': 'f\n',
    'build/g': 'g\n',
    '.gitignore': '/ignored\n',
  });
  template.user(`git checkout -qb side; echo side > a; echo c > c; git add -A; git commit -qm side
    git checkout -q main; echo main >> b; echo 4 >> a; git commit -qam main; git repack -adq; cp -a . ../plain`);

  await forEachCase(60, template.root, async (random, root) => {
    const { project, home, env, open } = createFixture({}, { root, git: false });
    const plain = join(root, 'plain');
    const log: string[] = [];
    const shell = (script: string) =>
      spawnSync('/bin/sh', ['-c', script], { env: { ...env, ...DATES }, encoding: 'utf8' }).stdout;
    const runRandomOperations = (directories: string[], count: number) => {
      const script = Array.from({ length: count }, () =>
        random.chance(0.5) ? createFileOperation(random) : createGitOperation(random),
      ).join('\n');
      log.push(script);
      shell(directories.map((directory) => `cd ${directory}\n${script}`).join('\n'));
    };

    const readState = (directory: string) => ({
      tree: readTree(directory),
      git: shell(`cd ${directory}; ${GIT_STATE}`),
    });
    const compare = (expected: object, actual: object) => {
      if (!isDeepStrictEqual(actual, expected))
        throw new Error(`${log.join('\n')}\n${JSON.stringify({ expected, actual })}`);
    };
    let beforeLast: object | undefined;

    for (let launches = random.chance(0.2) ? 2 : 1; launches > 0; launches--) {
      if (random.chance(0.4)) runRandomOperations([plain, project], 1 + random.below(3));
      log.push('# open');
      if (launches === 1 && random.chance(0.3)) beforeLast = readState(project);
      const sandbox = await open();
      for (let rounds = 1 + random.below(3); rounds > 0; rounds--) {
        runRandomOperations([plain, sandbox.mirror], 1 + random.below(4));
        if (rounds > 1) sandbox.sync();
        log.push(rounds > 1 ? '# sync' : '# finalize');
      }
      log.push(`# ${JSON.stringify(await sandbox.finalize())}`);
    }

    compare(readState(plain), readState(project));
    if (!beforeLast) return;
    log.push(`# undo ${JSON.stringify(undoSession(home, findSession(home), env))}`);
    compare(beforeLast, readState(project));
  });
});
