import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { CHECKOUT, readText } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';

test('the demo shows a hidden file, a blocked command and an edit, and says that the model is scripted', async () => {
  const { demo } = JSON.parse(readText(CHECKOUT, 'package.json')).scripts;
  const env = { PATH: `${CHECKOUT}/node_modules/.bin:${process.env.PATH}`, TMPDIR: process.env.TMPDIR };
  const { stdout } = await promisify(execFile)('sh', ['-c', demo], { cwd: CHECKOUT, env });

  expect(stdout).toContain('The model is scripted');
  expect(stdout).toMatch(/\.env is in the repository.*cat: \.env: No such file/s);
  expect(stdout).toContain("Blocked by the persona's rule Bash(git push *)");
  expect(stdout).toContain('+- Greet people by name.');
  expect(stdout).not.toContain('PAYMENT_KEY');
});
