import { machine, PERSONAS, readText } from '@agentworkforce/testkit';
import { asOrdinaryUser } from '@agentworkforce/testkit/ordinary-user';
import { expect, test } from 'vitest';

const ANSWER = `echo '{"type":"result","subtype":"success","is_error":false,"result":"Done."}'`;

test('with a read-only home, reading works, and a launch stops early and names a way out that works', async () => {
  const m = asOrdinaryUser(machine({ project: { [`${PERSONAS}/fixer.yaml`]: 'id: fixer\n', 'a.txt': 'old' } }));
  const harness = m.fakeHarness(`echo new > a.txt; ${ANSWER}`);
  m.sh('chmod -R a-w ~');

  for (const args of [['list'], ['show', 'fixer'], ['validate'], ['agent', 'fixer', '--dry-run']]) {
    expect((await m.cli(args)).exitCode).toBe(0);
  }
  const refused = await m.cli(['run', 'fixer', 'Fix it.']);
  expect(refused.exitCode).toBe(1);
  expect(refused.stderr).toMatch(/permission denied: .*\.agentworkforce.*\n.*AGENT_WORKFORCE_HOME/);
  expect(harness.call()).toBeUndefined();

  const moved = await m.cli(['run', 'fixer', 'Fix it.'], { env: { AGENT_WORKFORCE_HOME: `${m.root}/elsewhere` } });
  expect(moved.exitCode).toBe(0);
  expect(readText(m.project, 'a.txt')).toBe('new\n');
  m.sh('chmod -R u+w ~');
});
