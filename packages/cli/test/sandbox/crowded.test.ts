import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import { GUARDS, launcher } from './launcher.js';

test('twenty launches at once in one project lose no line, file or commit', async () => {
  const numbers = Array.from({ length: 20 }, (_, n) => n + 10);
  const m = launcher({ lines: numbers.map((n) => `line ${n}\n-\n`).join(''), same: '' }, { guard: GUARDS.at(-1) });
  m.fakeHarness(`touch ${m.root}/ready-$N; until [ $(ls ${m.root} | grep -c ready-) -ge 20 ]; do sleep 0.1; done
    sed -i "s/line $N/edit $N/" lines; echo "same $N" > same; echo $N > own-$N
    for _ in 1 2 3 4 5; do git add own-$N && git commit -qm "commit $N" own-$N && exit; sleep 0.1; done; exit 9`);
  // A launch that fails also counts as ready, so that the others do not wait for it.
  const launch = `node ../dist/cli.js agent tester ${m.flags.join(' ')} 2>../log-$N || cat ../log-$N; touch ../ready-$N`;
  expect(m.sh(`for N in ${numbers.join(' ')}; do (export N; ${launch}) & done; wait`)).toBe('');

  const { sessions } = await m.sessions('list');
  const setAside = sessions.flatMap(({ settlement }) => settlement.setAside.map(({ keptAt }) => readText(keptAt)));
  const everything = [m.sh('git fsck --no-dangling; cat same; git log --all --format=%s'), ...setAside].join('\n');
  expect(sessions.map(({ state }) => state)).toEqual(numbers.map(() => 'settled'));
  expect(m.read('lines')).toBe(numbers.map((n) => `edit ${n}\n-\n`).join(''));
  expect(numbers.filter((n) => !everything.includes(`same ${n}`) || !everything.includes(`commit ${n}`))).toEqual([]);
  expect(m.sh('git show $(git rev-list --all) --format= --name-only | grep own- | sort -u | wc -l')).toBe('20');
});

test.each(GUARDS)(
  'a project named with spaces, quotes and other alphabets loses nothing (guard: %s)',
  async (guard) => {
    const files = { a: 'one\ntwo\nthree\n', secret: 'hush\n', '.gitignore': 'node_modules\n' };
    const m = launcher(files, { guard, persona: { mount: { ignoredPatterns: ['secret'] } } });
    const cwd = join(m.root, `it's "my" $HOME \\ [é:ü] 项目 #1`);
    m.env.P = cwd;
    const sh = (script: string) => m.sh(`cd "$P"; ${script}`);
    m.sh('git clone -q . "$P"; cp .git/config "$P/.git"; git init -q --bare ../remote.git');
    sh(
      'git remote add origin ../remote.git; git push -q origin main; mkdir -p node_modules/p; echo p > node_modules/p/f; ln -s "$P/a" link',
    );
    m.fakeHarness(
      'cat node_modules/p/f secret; sed -i --follow-symlinks s/one/ONE/ link; git commit -qam agent; git push -q origin main',
    );
    expect((await m.cli(['agent', 'tester', ...m.flags, '--review'], { cwd })).stdout).toBe('p');
    sh('sed -i s/three/THREE/ a');
    expect((await m.cli(['sessions', 'diff'], { cwd })).stdout).toContain('+ONE');
    await m.cli(['sessions', 'apply'], { cwd });
    expect(sh('cat a secret; git log --format=%s; git -C ../remote.git log -1 --format=%s main')).toBe(
      'ONE\ntwo\nTHREE\nhush\nagent\nStart\nagent',
    );
    await m.cli(['sessions', 'undo'], { cwd });
    expect(sh('cat a; git log --format=%s')).toBe('one\ntwo\nTHREE\nStart');
  },
);
