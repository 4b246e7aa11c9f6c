import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI, machine } from '@agentworkforce/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const DIST = dirname(CLI);

test('V8 accepts the bytecode that the build stored', async () => {
  const { project, env } = machine();
  const probe = `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...args) { super(...args); console.error(this.cachedDataRejected); }
    };
    process.argv = [process.execPath, ${JSON.stringify(CLI)}, 'list'];
    require(process.argv[1]);`;
  const { stderr } = await execa(process.execPath, ['-e', probe], { cwd: project, env, extendEnv: false });
  expect(new Set(stderr.split('\n'))).toEqual(new Set(['false']));
});

test('the CLI runs alike on a Node that has no bytecode, or that refuses it', async () => {
  const { project, root, env, cli } = machine();
  cpSync(DIST, join(root, 'dist'), { recursive: true, filter: (path) => path !== join(DIST, 'bytecode') });
  const { stdout } = await cli(['list']);
  expect(stdout).toContain('persona-maker');
  for (const start of [[join(root, 'dist/cli.js')], ['--max-old-space-size=200', CLI]]) {
    expect(await execa(process.execPath, [...start, 'list'], { cwd: project, env, extendEnv: false })).toMatchObject({
      stdout,
      stderr: '',
    });
  }
});
