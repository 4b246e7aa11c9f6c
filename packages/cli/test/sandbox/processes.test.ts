import { spawn } from 'node:child_process';
import { readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, launcher } from './launcher.js';

const RESULT = `echo '{"type":"result","subtype":"success","result":"Done."}'`;

function getProjectStore({ home }) {
  const mirrors = join(home, '.agentworkforce/workforce/mirrors');
  return join(mirrors, readdirSync(mirrors)[0]);
}

test('a background process in a group of its own ends with a headless run', async () => {
  const m = launcher({ a: '' });
  m.fakeHarness(`setsid sleep 40 >/dev/null 2>&1 & echo $! > ${m.root}/pid; sleep 0.1; ${RESULT}`);
  await m.cli(['run', 'tester', 'Go.', ...m.flags]);
  expect(isRunning(await m.heard('pid'))).toBe(false);
});

test.runIf(process.platform === 'linux')('another PID namespace leaves a running session alone', async () => {
  const m = launcher({ a: '' });
  const running = m.launch('[ "$SECOND" ] && exit; say ready; await go; echo late > late');
  await m.heard('ready');
  const commands =
    'cli() { node ../dist/cli.js "$@"; }; cli sessions list; SECOND=1 cli agent tester --no-guard; cli sessions gc --all';
  expect(m.sh(`unshare -Upf --map-current-user --mount-proc sh -c '${commands}'`)).toContain('running');
  m.say('go');
  expect((await running).stderr).toContain('1 file changed');
  expect(m.read('late')).toBe('late\n');
});

test("a session is interrupted even if another process has its launcher's id", async () => {
  const m = launcher({ a: '' });
  await m.launch('kill -STOP $PPID; echo late > late; kill -KILL $PPID');
  const store = getProjectStore(m);
  const lock = join(store, `${readdirSync(store).find((name) => name.endsWith('-1'))}`, 'lock');
  const unrelated = spawn('sleep', ['60'], { uid: Number(m.sh('id -u')) });
  onTestFinished(() => void unrelated.kill());
  const owner = readlinkSync(lock).replace(/^\d+/, `${unrelated.pid}`);
  rmSync(lock);
  symlinkSync(owner, lock);
  expect((await m.sessions('show')).state).toBe('interrupted');
});

test('a stopped launcher that holds the project lock is named, and the work waits', async () => {
  const m = launcher({ a: '' });
  // The first launcher is stopped inside a sync pass, by the git that the pass runs.
  m.sh(
    `printf '#!/bin/sh\ncase "$STOP $*" in 1*update-ref*) [ -e ../stopped ] || { echo $PPID > ../stopped; kill -STOP $PPID; }; esac\nexec /usr/bin/git "$@"' > ../bin/git; chmod +x ../bin/git`,
  );
  m.fakeHarness('if [ "$STOP" ]; then /usr/bin/git tag first; else echo second > a; fi');
  const first = m.cli(['agent', 'tester', ...m.flags], { env: { STOP: '1' } });
  const pid = await m.heard('stopped');
  const second = await m.cli(['agent', 'tester', ...m.flags]);
  process.kill(Number(pid), 'SIGCONT');
  await first;
  expect(second).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`locked by process ${pid}, which is stopped`),
  });
  await m.sessions('recover');
  expect(m.sh('cat a; git tag')).toBe('second\nfirst');
});

test("without the guard, a check and the agent use the mirror's virtual environment", async () => {
  const m = launcher({ '.gitignore': '.venv\n__pycache__\n', 'src/app.py': 'VALUE = 1\n' });
  m.sh('python3 -m venv --without-pip .venv; echo "$PWD/src" > "$(echo .venv/lib/*/site-packages)/app.pth"');
  const harness = m.fakeHarness(`echo 'raise SystemExit(1)' > src/app.py; ${RESULT}`);
  const env = {
    PATH: `${m.project}/.venv/bin:${m.env.PATH}`,
    VIRTUAL_ENV: `${m.project}/.venv`,
    DATABASE_URL: `sqlite:///${m.project}/dev.db?mode=rwc`,
    SIBLING: `${m.project}-other`,
  };
  const { exitCode } = await m.cli(['run', 'tester', 'Go.', '--no-guard', '--check', 'python -c "import app"'], {
    env,
  });
  expect([exitCode, m.read('src/app.py')]).toEqual([1, 'VALUE = 1\n']);
  const mirror = harness.call()?.cwd;
  expect(harness.call()?.env).toMatchObject({
    VIRTUAL_ENV: `${mirror}/.venv`,
    DATABASE_URL: `sqlite:///${mirror}/dev.db?mode=rwc`,
    SIBLING: env.SIBLING,
  });
});

test.each(['-a', 'a'])(
  'from a pre-commit hook of `git commit %s`, the agent sees and can change the commit',
  (args) => {
    const m = launcher({ a: 'old\n' });
    m.fakeHarness(`git diff --cached > ${m.root}/seen; echo formatted > a; git add a`);
    m.sh(
      `mkdir .git/hooks; printf '#!/bin/sh\nnode ../dist/cli.js agent tester --no-guard' > .git/hooks/pre-commit; chmod +x .git/hooks/*`,
    );
    expect(m.sh(`echo new > a; git commit -qm user ${args}; tail -1 ../seen; git show HEAD:a`)).toBe('+new\nformatted');
  },
);

test('`run --json` has the summary', async () => {
  const m = launcher({ a: '' }, { persona: { mount: { readonlyPatterns: ['*'] } } });
  m.fakeHarness(`echo report > report.md; ${RESULT}`);
  const { settlement } = JSON.parse(`${(await m.cli(['run', 'tester', 'Go.', '--json', ...m.flags])).stdout}`);
  expect(settlement).toEqual((await m.sessions('show')).settlement);
  expect(settlement.setAside).toMatchObject([{ path: 'report.md', reason: 'read-only' }]);
});

test('a line of harness output that exceeds the heap is skipped', async () => {
  const m = launcher({ a: '' });
  m.fakeHarness(`head -c 400000000 /dev/zero | tr '\\0' x; echo; ${RESULT}`);
  const env = { NODE_OPTIONS: `${m.env.NODE_OPTIONS ?? ''} --max-old-space-size=300` };
  expect(await m.cli(['run', 'tester', 'Go.', ...m.flags], { env })).toMatchObject({ exitCode: 0, stdout: 'Done.' });
});

test('`sessions diff` streams a patch that exceeds the heap', async () => {
  const m = launcher({ a: '' });
  await m.launch('seq 6000000 > numbers; seq 3 > z', '--review');
  const diff = 'node --max-old-space-size=30 ../dist/cli.js sessions diff';
  expect(m.sh(`${diff} | git apply --numstat; ${diff} --json | tail -c 14`)).toBe(
    '6000000\t0\tnumbers\n3\t0\tz\n\\n+2\\n+3\\n"\n}',
  );
});

test('`undo` without an id skips sessions that changed nothing', async () => {
  const m = launcher({ a: 'old\n' });
  await m.launch('echo new > a');
  await m.launch('true');
  await m.sessions('undo');
  expect(m.read('a')).toBe('old\n');
});
