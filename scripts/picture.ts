// Captures the README screenshot: the picker, then Claude Code against a scripted model. Usage: pnpm picture
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { CHECKOUT, CLI, machine, repo } from '@agentworkforce/testkit';
import { startBrowser } from '@agentworkforce/testkit/browser';
import { pseudoTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { realHarness } from '@agentworkforce/testkit/real-harness';
import Anser from 'anser';

const STYLE = `body { margin: 0; padding: 12px; display: flex; gap: 12px; width: max-content; background: #3b4048 }
  pre { margin: 0; padding: 14px; width: 84ch; border-radius: 8px; font: 13px/15px 'DejaVu Sans Mono', Symbola; color: #ddd; background: #15171a }`;

const scratch = machine();
const project = repo({ 'greet.js': 'export const greet = (name) => `Hello, ${name}`;\n' }, join(scratch.home, 'shop'));
const sample = { ...scratch, project };
const steps = [
  { write: 'README.md', contents: '# Shop\n\n`greet(name)` returns a greeting.\n' },
  { shell: 'git push' },
  { text: 'I wrote README.md. The push is yours to make.' },
];
await realHarness(sample, 'claude', { steps });
for (const args of [['install', 'core'], ['trust']]) await sample.cli(args, { cwd: project });
symlinkSync(CLI, join(sample.bin, 'agentworkforce'));

const env = { ...sample.env, PS1: '~/shop $ ', COLORTERM: 'truecolor' };
const terminal = await pseudoTerminal(['bash', '--norc'], { cwd: project, env, size: [84, 27] });
const browser = await startBrowser();
try {
  await terminal.submit('agentworkforce');
  await terminal.waitFor('Enter launch');
  await terminal.press('write');
  await terminal.waitFor('persona  technical-writer');
  const screens = [await terminal.colouredScreen()];
  await terminal.press('Enter');
  await terminal.waitFor('Claude Code');
  // Wait for the logo animation to finish.
  await pause(3000);
  await terminal.submit('Document greet.js');
  await terminal.waitFor('The push is yours');
  screens.push(await terminal.colouredScreen());
  await terminal.submit('/exit');
  await terminal.waitFor('1 file changed');

  const page = await browser.newPage({ deviceScaleFactor: 1.5 });
  const panes = screens.map((screen) => `<pre>${Anser.ansiToHtml(Anser.escapeForHtml(screen))}</pre>`);
  await page.setContent(`<!doctype html><style>${STYLE}</style>${panes.join('')}`);
  await page.locator('body').screenshot({ path: join(CHECKOUT, 'docs/launch.png') });
} finally {
  await Promise.all([terminal.close(), browser.close()]);
  rmSync(sample.root, { recursive: true, force: true, maxRetries: 5 });
}
