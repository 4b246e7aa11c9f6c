import { dirname, join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { createMount } from '@relayfile/local-mount';
import { describe, expect, test, vi } from 'vitest';
import { listProjectRuleFiles } from '../src/index.js';
import { createFixture, HARNESS_CONFIG, readTree } from './fixture.js';

// The reference's watcher is a native addon, and only its copying is used here.
vi.mock('@relayfile/local-mount/dist/auto-sync.js', () => ({ startAutoSync: () => {} }));

const FILES = { a: 'a\n', '.env': 'TOKEN=hush\n', 'CLAUDE.md': 'rules\n', 'docs/guide.md': 'guide\n' };
const WRITABLE = 'find . -name .git -prune -o -type f -perm -u+w -print | sort';

describe.each([{ guard: false }, { guard: true }])('with guard: $guard', ({ guard }) => {
  const hiding = { guard, hidden: ['.env'] };

  test('no git command prints any version of a hidden file', async () => {
    const { session, user } = createFixture(FILES);
    user(
      'git gc -q; echo TOKEN=hush2 > .env; git commit -qam two; echo TOKEN=hush3 > .env; git stash -q; echo TOKEN=hush4 > .env; git add .env',
    );
    const commands = [
      'show HEAD:.env',
      'show :.env',
      'show stash:.env',
      'log -p --text',
      'grep hush HEAD',
      'diff --text HEAD~1',
      'archive HEAD',
      'cat-file --batch-all-objects --batch',
      'checkout --ignore-skip-worktree-bits HEAD -- .env',
      'sparse-checkout disable',
    ];
    const { output } = await session(
      `${commands.map((command) => `git ${command} 2>&1 || true`).join('\n')}; cat .env || true`,
      hiding,
    );
    expect(output).not.toMatch(/TOKEN/);
    expect(output).toContain('author Test');
    expect(user('cat .env; git show :.env')).toBe('TOKEN=hush4\nTOKEN=hush4');
  });

  test('diff, add, stash, commit, checkout, merge, gc and push work around a hidden, modified file', async () => {
    const { session, user } = createFixture(FILES);
    user(
      'git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main; echo TOKEN=new > .env',
    );
    const script = `echo 1 >> a; git diff --stat; git add -A; git stash -q; git stash pop -q; git checkout -qb work; git commit -qam work
      git checkout -q main; git merge -q --no-ff work; git gc -q; git push -q; git fetch -q --all; test ! -e .env`;
    expect((await session(script, hiding)).branches).toEqual([]);
    expect(user('git fsck --no-dangling; git show origin/main:.env HEAD:a; cat .env; git status --short')).toBe(
      'TOKEN=hush\na\n1\nTOKEN=new\n M .env',
    );
  });

  test('a symlink does not expose a hidden file', async () => {
    const { project, session, user } = createFixture(FILES);
    user(
      `ln -s .env near; ln -s ${project}/.env far; ln -s ../project/.env around; ln -s ${project} root; ln -s project ../alias; ln -s ${project}/../alias/.env climbing; ln -s ${dirname(project)}/alias/.env aliased`,
    );
    const script = 'cat near far around root/.env climbing aliased 2>/dev/null || echo none';
    expect(await session(script, hiding)).toMatchObject({ output: 'none', changedFiles: [] });
  });

  test('under `*` git works, and a new report is set aside', async () => {
    const { session, has } = createFixture(FILES);
    const { output, setAside } = await session(
      `git status --short; git log --format=%s; ${WRITABLE}; mkdir out; echo fine > out/report.md`,
      { guard, readonly: ['*'] },
    );
    expect([output, has('out')]).toEqual(['Start', false]);
    expect(setAside).toMatchObject([{ path: 'out/report.md', reason: 'read-only' }]);
    expect(readText(setAside[0].keptAt)).toBe('fine\n');
  });
});

test('a hidden file that the user commits in mid-session stays out of reach', async () => {
  const { open, user } = createFixture({ a: 'a' });
  const sandbox = await open({ hidden: ['*.key'] });
  user('echo hush > new.key; git add -A; git commit -qm key; git gc -q');
  sandbox.sync();
  expect(
    sandbox.agent(
      'git show HEAD:new.key 2>/dev/null || git status --short; echo b > a; git commit -qam b; git ls-tree --name-only HEAD',
    ),
  ).toBe('a\nnew.key');
  expect((await sandbox.finalize()).branches).toEqual([]);
});

test.each([
  ['loose', 'true'],
  ['packed', 'git gc -q --cruft'],
  ['packed beside a tracked one', 'git gc -q --cruft; echo TOKEN2 > .env; git add .env; git commit -qm env'],
])(
  'a hidden file that was once staged is out of reach when %s, and a blob that the user names later is not',
  async (_, then) => {
    const { open, user } = createFixture({ a: 'a' });
    user(`echo TOKEN > .env; echo plain > b; git add -A; git reset -q; ${then}`);
    const sandbox = await open({ hidden: ['.env'] });
    expect(sandbox.agent('git cat-file --batch-all-objects --batch')).not.toContain('TOKEN');
    user('git add b; git commit -qm b');
    sandbox.sync();
    expect(sandbox.agent('git show HEAD:b')).toBe('plain');
    await sandbox.finalize();
  },
);

test('harness config is absent at any depth and out of diffs, unless the persona reopens it', async () => {
  const { session } = createFixture({
    ...FILES,
    'pkg/.claude/x': 'rules\n',
    'pkg/AGENTS.md': 'agents\n',
    'opencode.json': '{}',
  });
  const { output } = await session('ls -A . pkg; git log -p', { hidden: ['!AGENTS.md'] });
  expect(output).toMatch(/^\.:\n\.env\n\.git\na\ndocs\npkg\n\npkg:\nAGENTS.md\n/);
  expect(output).toContain('+agents');
  expect(output).not.toContain('+rules');
});

test('writes to hidden files stay in view while the agent works, and are set aside at the end', async () => {
  const { open, read, session } = createFixture(FILES);
  const sandbox = await open({ hidden: ['.env'] });
  sandbox.agent('echo new > CLAUDE.md; echo X=1 >> .env');
  sandbox.sync();
  expect(sandbox.agent('cat CLAUDE.md .env')).toBe('new\nX=1');
  const { setAside } = await sandbox.finalize();
  expect(setAside.map(({ reason, keptAt }) => `${reason} ${readText(keptAt)}`).sort()).toEqual([
    'hidden X=1\n',
    'hidden new\n',
  ]);
  expect([read('CLAUDE.md'), read('.env')]).toEqual(['rules\n', 'TOKEN=hush\n']);
  expect((await session('ls', { hidden: ['.env'] })).output).toBe('a\ndocs');
});

test('a hidden file outlives the removal of its directory', async () => {
  const { session, project } = createFixture({ 'pkg/CLAUDE.md': 'rules', 'pkg/a': 'a', b: 'b' });
  await session('rm -r pkg');
  expect(Object.keys(readTree(project))).toEqual(['b', 'pkg', 'pkg/CLAUDE.md']);
});

test('no way around a read-only file changes it, and each attempt is reported', async () => {
  const { project, session } = createFixture({ forced: '1', replaced: '2', deleted: '3' });
  const before = readTree(project);
  const { setAside, warnings } = await session(
    'chmod +w forced; echo x > forced; echo y > t; mv -f t replaced; rm -f deleted',
    { readonly: ['*'] },
  );
  expect(readTree(project)).toEqual(before);
  expect(setAside.map(({ path }) => path).sort()).toEqual(['forced', 'replaced']);
  expect(warnings).toEqual(['deleted was not deleted: read-only']);
});

test('read-only clears the write bits only', async () => {
  const { session, user } = createFixture({ 'run.sh': 'echo ran' });
  user('chmod 775 run.sh; git commit -qam mode');
  expect((await session('./run.sh; stat -c %a run.sh; git status --short', { readonly: ['*'] })).output).toBe(
    'ran\n555',
  );
  expect(user('stat -c %a run.sh')).toBe('775');
});

test('personas and dotfiles are read-only at any depth, but for a directory named writable', async () => {
  const { session, read, has } = createFixture({ '.agentreadonly': 'a\n', 'pkg/.agentworkforce/p.json': '{}' });
  const script =
    'rm -f .agentreadonly pkg/.agentworkforce/p.json; mkdir -p .agentworkforce/drafts; touch .agentworkforce/x .agentworkforce/drafts/new .tester.agentignore';
  await session(script, { writable: ['.agentworkforce/drafts/'] });
  expect(read('.agentreadonly')).toBe('a\n');
  expect(
    ['pkg/.agentworkforce/p.json', '.agentworkforce/drafts/new', '.agentworkforce/x', '.tester.agentignore'].map(has),
  ).toEqual([true, true, false, false]);
});

test('the dotfiles from the root down to the cwd hold, whatever the persona says', async () => {
  const files = {
    '.agentignore': '\ufeff.env\r\n# note\r\n',
    '.tester.agentreadonly': 'a\n',
    '.other.agentignore': '*\n',
    'docs/.agentignore': '/draft\n',
    'docs/draft': '',
    draft: '',
  };
  const { project, session, options } = createFixture({ ...FILES, ...files });
  const cwd = join(project, 'docs');
  const { output } = await session(`ls; cd ..; test ! -e .env; ${WRITABLE}`, {
    cwd,
    hidden: ['!.env'],
    readonly: ['!a'],
  });
  expect(output).toBe('guide.md\n./docs/guide.md\n./draft');
  expect(listProjectRuleFiles(options({ cwd }))).toEqual(
    ['.agentignore', '.tester.agentreadonly', 'docs/.agentignore'].map((name) => join(project, name)),
  );
});

test('a dotfile in a directory below or beside the cwd holds too, and reopens nothing', async () => {
  const files = {
    '.agentignore': '.env\n',
    'app/.agentignore': '/key\n!.env\n',
    'app/key': 'hush',
    'app/.env': 'hush',
  };
  const { project, open, session, user } = createFixture({ ...files, 'app/a': 'a', 'lib/b': 'b' });
  const sandbox = await open({ cwd: join(project, 'lib') });
  expect(sandbox.agent('ls -A ../app; git show HEAD:app/key 2>/dev/null || true')).toBe('.agentignore\na');
  user('echo b > lib/.agentreadonly');
  sandbox.sync();
  await sandbox.finalize();
  const second = await session(WRITABLE);
  expect(second.output).toBe('./app/a');
  expect((await session('true')).mirror).toBe(second.mirror);
});

test.each([
  ['in UTF-16', Buffer.from('\ufeff.env\r\n', 'utf16le')],
  ['with bare CRs', '# secrets\r.env\r'],
])('a dotfile %s, whose patterns would be misread, stops the launch', async (_, contents) => {
  const { open } = createFixture({ '.agentignore': contents });
  await expect(open()).rejects.toMatchObject({ code: 'unreadable-rules' });
});

test('a pattern that starts with ./ is read as anchored', async () => {
  const { session } = createFixture({ ...FILES, 'docs/a': '', '.agentignore': './.env\n' });
  const { output } = await session(`test ! -e .env; test ! -e a; ${WRITABLE}`, {
    hidden: ['./a'],
    readonly: ['./docs/*', '!./docs/a'],
  });
  expect(output).toBe('./docs/a');
});

test("a persona's anchored patterns start from its own directory", async () => {
  const { session } = createFixture({
    'docs/top': '',
    'packages/x': '',
    'packages/a/docs/in': '',
    'packages/a/src/out': '',
  });
  const { output } = await session(WRITABLE, { base: 'packages/a', readonly: ['*', '!docs/', '!docs/**'] });
  expect(output).toBe('./packages/a/docs/in');
});

test.each([
  [['*', '!app/', '!app/(marketing)/', '!app/(marketing)/**', '!app/page.tsx']],
  [['/*', '!/src', 'src/**/*.test.ts']],
  [['secrets/', '!secrets/open.txt', '*.[kp]e?']],
  [['**/deep', 'app/*', '!app/page.tsx', 'a+b']],
  [['src/**', '!src/deep/', '?.md']],
])('patterns %j hide and protect what they do in local-mount', async (patterns) => {
  const paths = [
    'a.md',
    'a+b',
    'id.key',
    'app/page.tsx',
    'app/api.ts',
    'app/(marketing)/x.tsx',
    'src/a.ts',
    'src/deep/b.test.ts',
    'secrets/open.txt',
  ];
  const { root, project, session } = createFixture(Object.fromEntries(paths.map((path) => [path, path])), {
    git: false,
  });
  const listFiles = (directory: string) => Object.entries(readTree(directory)).filter(([path]) => paths.includes(path));
  for (const [hidden, readonly] of [
    [patterns, []],
    [[], patterns],
  ]) {
    const reference = await createMount(project, join(root, 'reference'), {
      ignoredPatterns: [...HARNESS_CONFIG, ...hidden],
      readonlyPatterns: readonly,
      excludeDirs: [],
    });
    expect(listFiles((await session('true', { hidden, readonly })).mirror)).toEqual(listFiles(reference.mountDir));
  }
});
