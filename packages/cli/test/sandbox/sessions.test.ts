import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { GUARDS, launcher } from './launcher.js';

const FILES = { a: 'one\ntwo\nthree\nfour\n', b: 'b\n', '.gitignore': '.env\ndist\n' };
const STATE =
  'git status --short --branch --ignored; git for-each-ref; git stash list; find . -name .git -prune -o -printf "%p %m %l\\n" | sort; cat a b .env';

test('--review holds files and commits until `apply`, which merges with later edits', async () => {
  const m = launcher(FILES);
  const { stderr } = await m.launch(
    'echo new > c; git add c; git commit -qm agent; sed -i s/one/ONE/ a; rm b',
    '--review',
  );
  expect(stderr).toContain('3 files changed, 1 commit made, held for review');
  expect(m.sh('git status --short; git log --format=%s')).toBe('Start');
  expect((await m.launch('ls', '--review')).stdout).toBe('a\nb');
  const { id } = (await m.sessions('list')).sessions[1];
  const { stdout: patch } = await m.cli(['sessions', 'diff', id]);
  expect(m.sh(`git apply --numstat <<'END'\n${patch}\nEND`)).toBe('1\t1\ta\n0\t1\tb\n1\t0\tc');

  m.sh('sed -i s/four/FOUR/ a');
  expect(await m.sessions('apply')).toMatchObject({ sessionId: id, changedFiles: ['a', 'b', 'c'], held: false });
  expect(m.sh('git status --short; git log --format=%s; cat a')).toBe(
    ' M a\n D b\nagent\nStart\nONE\ntwo\nthree\nFOUR',
  );
  expect(await m.cli(['sessions', 'apply', id])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('holds no changes'),
  });
});

test('a held change is printed byte for byte, and the refs that it deletes are named', async () => {
  const m = launcher(FILES);
  m.sh('git branch side');
  const { stderr } = await m.launch("printf 'caf\\351\\n' > b; git branch -D side", '--review');
  expect(stderr).toContain('the agent deleted branch side');
  expect(m.sh('node ../dist/cli.js sessions diff | git apply; od -An -tx1 b')).toBe(' 63 61 66 e9 0a');
});

test('`discard` drops held changes, and the mirror serves the next launch clean', async () => {
  const m = launcher(FILES);
  const first = await m.launch(
    'pwd; echo x > a; mkdir d dist; touch dist/built; git checkout -qb work; git commit -qam agent',
    '--review',
  );
  await m.cli(['sessions', 'discard']);
  const second = await m.launch('pwd; git status -sb; git log --all --format=%s; ls', '--review');
  expect(second.stdout).toBe(`${first.stdout}\n## main\nStart\na\nb`);
  expect((await m.sessions('list')).sessions.map(({ state }) => state)).toEqual(['settled', 'discarded']);
  expect(m.sh('git status --short')).toBe('');
});

test('`undo` restores files and refs after `git clean -fdx`, a hard reset and deleted branches', async () => {
  const m = launcher(FILES);
  m.sh(
    'echo old > b; git stash -q; git branch side; git tag v1; echo key > .env; chmod 600 .env; echo edit >> a; git add a; echo more >> a; mkdir -p x/empty; ln -s a x/link',
  );
  const before = m.sh(STATE);
  await m.launch(
    'git clean -qfdx; git reset -q --hard; git stash drop; git branch -D side; git tag -d v1; git checkout -qb work; mkdir n; echo n > n/n; chmod 555 n; chmod +x b; git add -A; git commit -qm agent',
  );
  expect(m.has('.env')).toBe(false);
  const { undoneAt, left } = await m.sessions('undo');
  expect(m.sh(STATE)).toBe(before);
  expect([left, readText(undoneAt, 'n/n')]).toEqual([[], 'n\n']);
  expect((await m.cli(['sessions', 'undo'])).exitCode).toBe(1);
});

test('`undo` leaves what the user has edited or committed since, and says so', async () => {
  const m = launcher(FILES);
  await m.launch('echo agent | tee a b; git commit -qam agent');
  m.sh('echo mine > a; git commit -qam mine');
  const { stderr } = await m.cli(['sessions', 'undo']);
  expect(m.sh('cat a b; git log --format=%s')).toBe('mine\nb\nmine\nagent\nStart');
  expect(stderr).toContain('left refs/heads/main');
  expect(readText(/left a, .* is (.*)/.exec(`${stderr}`)[1])).toBe(FILES.a);
});

test('each `undo` without an id takes back one more session', async () => {
  const m = launcher(FILES);
  await m.launch('echo first >> b');
  await m.launch('echo second >> b');
  await m.sessions('undo');
  expect(m.read('b')).toBe('b\nfirst\n');
  await m.sessions('undo');
  expect(m.read('b')).toBe('b\n');
});

test('`undo` without an id takes back what was applied last', async () => {
  const m = launcher(FILES);
  await m.launch('echo held >> b', '--review');
  await m.launch('echo later > c');
  await m.sessions('apply');
  await m.sessions('undo');
  expect([m.read('b'), m.has('c')]).toEqual(['b\n', true]);
});

test('held and interrupted work, and `undo`, follow a project whose directory is renamed', async () => {
  const m = launcher(FILES, { guard: GUARDS.at(-1) });
  const renamed = join(m.root, 'renamed');
  const sessions = async (...args: string[]) => (await m.cli(['sessions', ...args], { cwd: renamed })).stdout;
  await m.launch('echo held > a; git commit -qam held', '--review');
  const running = m.launch('say ready; await go; echo late > b');
  await m.heard('ready');
  m.sh('mv ../project ../renamed; mkdir ../project');
  m.say('go');
  expect((await running).stderr).toContain('sessions recover');
  expect(await sessions('list')).toMatch(/interrupted.*\n.*held/);
  expect(await sessions('diff')).toContain('+late');
  for (const command of ['recover', 'apply']) await sessions(command);
  expect(m.sh('ls -A; cd ../renamed; cat a b; git log --format=%s')).toBe('held\nlate\nheld\nStart');
  await sessions('undo');
  expect([readText(renamed, 'a'), readText(renamed, 'b')]).toEqual([FILES.a, 'late\n']);
  await sessions('undo');
  expect(readText(renamed, 'b')).toBe('b\n');
});

test('`list`, `show` and `diff` tell what a session did, by id, by the start of one or as the latest', async () => {
  const m = launcher(FILES);
  await m.launch('echo agent > b');
  m.sh('echo later > b');
  const { id } = await m.sessions('show');
  expect((await m.cli(['sessions', 'list'])).stdout).toMatch(new RegExp(`${id} +settled .* 1 +0 +0`));
  expect((await m.cli(['sessions', 'show', 'tester'])).stdout).toContain('changed: b');
  expect(await m.sessions('diff', id)).toMatchObject({
    files: [{ path: 'b', change: 'modified' }],
    patch: expect.stringContaining('-b\n+agent\n'),
  });
  expect(await m.cli(['sessions', 'show', 'nope'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('no session "nope"'),
  });
});

test('the exit summary names the branch, what was set aside and what to reinstall', async () => {
  const m = launcher({ ...FILES, '.gitignore': 'node_modules\n' }, { persona: { mount: { readonlyPatterns: ['b'] } } });
  const { stderr } = await m.launch(
    'mkdir -p node_modules/p; echo x > a; chmod +w b; echo x > b; git commit -qam agent',
  );
  const { id, settlement } = await m.sessions('show');
  expect(`${stderr}`.split('\n').slice(-4)).toEqual([
    `${id}: 1 file changed, 1 commit kept`,
    `  kept on branch agentworkforce/${id}/main (the commits change b, which is protected)`,
    `  set aside: b (read-only), kept at ${settlement.setAside[0].keptAt}`,
    '  reinstall your dependencies: the agent changed node_modules, which is not synced',
  ]);
});

test('`gc` removes what is past its age, but never held, running or set-aside work', async () => {
  const m = launcher(FILES);
  await m.launch('echo held > a', '--review');
  await m.launch('echo notes > CLAUDE.md');
  await m.launch('echo plain > b');
  const running = m.launch('say ready; await go; echo late > c');
  await m.heard('ready');
  const [live, plain, aside, held] = (await m.sessions('list')).sessions;
  expect(await m.sessions('gc')).toMatchObject({ mirrors: [], sessions: [] });
  expect(await m.sessions('gc', '--all')).toMatchObject({
    mirrors: [],
    sessions: [plain.id],
    kept: [live.id, aside.id, held.id],
  });
  m.say('go');
  await running;
  await m.cli(['sessions', 'discard', aside.id]);
  expect(await m.sessions('gc', '--all')).toMatchObject({ mirrors: [live.mirror], kept: [held.id] });
  expect(existsSync(live.mirror)).toBe(false);
  await m.cli(['sessions', 'apply']);
  expect(m.sh('cat a c')).toBe('held\nlate');
});

test("a launch in a subdirectory has git and the root's rules", async () => {
  const m = launcher({ 'app/a': 'a', 'app/.env': 'hush', '.agentignore': '.env\n' });
  m.fakeHarness('ls -A; git rev-parse --show-prefix');
  expect((await m.cli(['agent', 'tester'], { cwd: join(m.project, 'app') })).stdout).toBe('a\napp/');
});

test('a launch in the home directory is refused', async () => {
  const m = launcher(FILES);
  const harness = m.fakeHarness();
  expect(await m.cli(['agent', 'tester'], { cwd: m.home })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('your whole home directory'),
  });
  expect(harness.call()).toBeUndefined();
});
