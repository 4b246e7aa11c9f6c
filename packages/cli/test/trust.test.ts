import { CLI, machine, PERSONAS, writeFiles } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const persona = (marker) => ({
  [`${PERSONAS}/a.json`]: {
    id: 'a',
    mcpServers: { s: { type: 'stdio', command: 'touch', args: [marker], env: { API_TOKEN: 'written-secret' } } },
  },
});

function freshClone() {
  const made = machine({ project: persona('marker') });
  return { ...made, fake: made.fakeHarness() };
}

test('without a terminal, refuses and names what would run and both ways to agree', async () => {
  const { cli, fake } = freshClone();
  const { exitCode, stderr } = await cli(['agent', 'a'], { input: 'y\n' });
  expect([exitCode, fake.call()]).toEqual([1, undefined]);
  expect(stderr).toMatch(/runs touch marker with API_TOKEN\n.*agentworkforce trust a.*--trust/);
});

test('--trust holds for one launch; trust holds until the command changes or it is revoked', async () => {
  const { cli, project } = freshClone();
  const launches = async (...flags) => (await cli(['agent', 'a', ...flags])).exitCode === 0;
  expect([await launches('--trust'), await launches()]).toEqual([true, false]);

  expect((await cli(['trust'])).stdout).toContain('runs touch marker');
  expect(await launches()).toBe(true);
  writeFiles(project, persona('other'));
  expect(await launches()).toBe(false);
  writeFiles(project, persona('marker'));
  await cli(['trust', 'a', '--revoke']);
  expect(await launches()).toBe(false);
});

test('consent in one project does not reach another', async () => {
  const [first, second] = [freshClone(), freshClone()];
  await first.cli(['trust', 'a']);
  expect((await first.cli(['agent', 'a'], { cwd: second.project })).exitCode).toBe(1);
});

test.each([
  ['y', true],
  ['', false],
])('on a terminal, shows what would run and takes "%s" for an answer', async (answer, started) => {
  const { env, project, fake, cli } = freshClone();
  const command =
    process.platform === 'linux'
      ? ['-qec', `node ${CLI} agent a`, '/dev/null']
      : ['-q', '/dev/null', 'node', CLI, 'agent', 'a'];
  const terminal = execa('script', command, { cwd: project, env, extendEnv: false, reject: false });
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    const asked = screen.includes('[y/N]');
    screen += chunk;
    if (!asked && screen.includes('[y/N]')) terminal.stdin.write(`${answer}\r`);
  });
  await terminal;
  expect(screen).toContain('runs touch marker');
  expect(fake.call() !== undefined).toBe(started);
  expect((await cli(['agent', 'a'])).exitCode === 0).toBe(started);
});
