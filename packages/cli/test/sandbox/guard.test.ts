import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, GUARDS, isRunning, launcher } from './launcher.js';

const IS_LINUX = process.platform === 'linux';
const FILES = { a: 'a\n', '.env': 'hush\n' };

describe.each(GUARDS)('guard: %s', (guard) => {
  test.runIf(IS_LINUX)(
    "the harness has the user's id, stdin and no capabilities, and its exit code comes back",
    async () => {
      const m = launcher(FILES, { guard });
      m.fakeHarness('id -u; grep CapEff /proc/self/status; cat; test "$PWD" = "$(pwd -P)" && exit 7');
      const { stdout, exitCode } = await m.cli(['agent', 'tester', ...m.flags], { input: 'typed' });
      expect({ stdout, exitCode }).toEqual({
        stdout: `${m.sh('id -u')}\nCapEff:\t0000000000000000\ntyped`,
        exitCode: 7,
      });
      expect((await m.sessions('show')).guard).toBe(guard);
    },
  );

  test.each(['SIGTERM', 'SIGHUP', 'SIGINT'] as const)(
    '%s reaches the harness, and its last edit arrives',
    async (signal) => {
      const m = launcher(FILES, { guard });
      const running = m.launch(`trap 'echo last > a; exit 3' ${signal.slice(3)}; say ready; await never`);
      await m.heard('ready');
      running.kill(signal);
      await running;
      expect(m.read('a')).toBe('last\n');
    },
  );

  test.runIf(IS_LINUX)('nothing outlives a killed launcher, and the next launch recovers the work', async () => {
    const m = launcher(FILES, { guard });
    const running = m.launch(
      'setsid sleep 600 & say pids "$$ $!"; await go; echo work > a; git commit -qam work; say done; await never',
    );
    const pids = (await m.heard('pids')).split(' ');
    // Stopped, the launcher syncs nothing more.
    running.kill('SIGSTOP');
    m.say('go');
    await m.heard('done');
    running.kill('SIGKILL');
    await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
    const { id, state } = await m.sessions('show');
    expect([state, m.read('a')]).toEqual(['interrupted', 'a\n']);

    const { stdout, stderr } = await m.launch('cat a');
    expect(stderr).toContain(`${id}: 1 file changed, 1 commit kept`);
    expect([stdout, m.sh('git status --short; git log -1 --format=%s')]).toEqual(['work', 'work']);
    expect(existsSync(join(m.home, '.agentworkforce/workforce/sessions', id, 'stage'))).toBe(false);
  });

  test('a plain write to a read-only file is denied, and to a dependency of a read-only persona changes nothing', async () => {
    const m = launcher(
      { ...FILES, '.gitignore': 'node_modules\n' },
      { guard, persona: { mount: { readonlyPatterns: ['*'] } } },
    );
    m.sh('mkdir -p node_modules/p; cd node_modules/p; echo p > index.js; seq 1100 | xargs touch');
    const script =
      'echo x > a || echo denied; chmod 600 node_modules/p/1; echo x >> node_modules/p/index.js; mkdir -p node_modules/.cache/t && echo cached';
    expect((await m.launch(script)).stdout).toBe('denied\ncached');
    expect(m.sh('cat a node_modules/p/index.js; stat -c %a node_modules/p/1')).toBe('a\np\n644');
  });
});

describe.each(GUARDS.filter((guard) => guard !== 'none'))('behind the %s guard', (guard) => {
  test("the project's own path leads to the mirror, and the store is masked", async () => {
    const m = launcher(FILES, { guard, persona: { mount: { ignoredPatterns: ['.env'] } } });
    const script = `pwd -P; cat ${m.project}/.env /proc/*/cwd/.env /proc/*/root${m.project}/.env; ls ~/.agentworkforce/workforce; umount ${m.project}; echo x > ${m.project}/.env`;
    expect((await m.launch(script)).stdout).toBe(`${m.project}\nmirrors\nsessions`);
    expect(m.read('.env')).toBe('hush\n');
  });

  test("a read-only persona cannot change its dependencies, nor anyone the project's git objects", async () => {
    const m = launcher(
      { ...FILES, '.gitignore': 'node_modules\n' },
      { guard, persona: { mount: { readonlyPatterns: ['*'] } } },
    );
    m.sh('mkdir -p node_modules/p; echo p > node_modules/p/index.js');
    const script =
      'rm -rf node_modules; cat node_modules/p/index.js; chmod -R u+w "$(cat .git/objects/info/alternates)" || echo denied';
    expect((await m.launch(script)).stdout).toBe('p\ndenied');
  });
});

test('what an ordinary user cannot read or write is named, and nothing is lost', async () => {
  const m = launcher({ a: 'a\n', 'shut/b': 'b\n', 'sealed/c': 'c\n' });
  m.sh('chmod 0 shut; chmod 555 sealed');
  const { stderr } = await m.launch(
    'echo A > a; echo C > sealed/c; mkdir made; echo d > made/d; chmod 200 made/d; chmod 555 made',
  );
  const { settlement } = await m.sessions('show');
  expect(stderr).toContain('not mirrored, since you cannot read it: shut');
  expect(settlement).toMatchObject({ unsettled: false, setAside: [{ path: 'sealed/c' }] });
  expect(
    m.sh(`chmod 755 shut; stat -c %a made; cat a shut/b made/d ${settlement.setAside[0].keptAt}; chmod -R u+w .`),
  ).toBe('555\nA\nb\nd\nC');
});
