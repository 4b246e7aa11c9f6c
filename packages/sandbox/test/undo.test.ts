import { expect, test } from 'vitest';
import { findSession, undoSession } from '../src/index.js';
import { createFixture } from './fixture.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';

test("`undo` takes the agent's lines out of a file that the user edited during and after the session", async () => {
  const { home, env, open, user, read } = createFixture({ a: LINES, b: LINES });
  const sandbox = await open();
  sandbox.agent('sed -i s/one/ONE/ a b; chmod +x a');
  sandbox.sync();
  user('sed -i s/three/THREE/ a');
  sandbox.agent('sed -i s/five/FIVE/ a');
  await sandbox.finalize();
  user('sed -i s/seven/SEVEN/ a; sed -i s/ONE/mine/ b');
  expect(undoSession(home, findSession(home), env)).toMatchObject({ restored: ['a'], left: [{ path: 'b' }] });
  expect(user('test ! -x a; xargs < a')).toBe('one two THREE four five six SEVEN');
  expect(read('b')).toBe(LINES.replace('one', 'mine'));
});

test.each(['drop -q stash@{1}', 'drop -q stash@{2}', 'clear'])(
  '`git stash %s` is named in the summary, and `undo` puts each stash back in its place',
  async (command) => {
    const { home, env, session, user } = createFixture({ a: 'a\n' });
    user('for n in 1 2 3; do echo $n > a; git stash push -qm $n; done');
    const { warnings } = await session(`git stash ${command}`);
    expect(warnings).toEqual([expect.stringContaining('the agent deleted stash')]);
    user('echo 4 > a; git stash push -qm 4');
    undoSession(home, findSession(home), env);
    expect(user('git stash list --format=%gs | cut -c10-; git show stash:a stash@{3}:a')).toBe('4\n3\n2\n1\n4\n1');
  },
);
