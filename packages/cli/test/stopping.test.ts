import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { cliInTerminal } from '@agentworkforce/testkit/pseudo-terminal';
import { expect, onTestFinished, test, vi } from 'vitest';

const PATIENCE = { timeout: 60_000 };

/** A machine whose harness is this shell script, which makes the file `$READY` when it may be stopped. */
function withHarness(script) {
  const m = machine({ home: { [`${PERSONAS}/a.json`]: { id: 'a', harness: 'claude' } } });
  const READY = join(m.root, 'ready');
  Object.assign(m.env, { READY });
  m.fakeHarness(script);
  return { ...m, ready: () => vi.waitUntil(() => existsSync(READY) && readText(READY).trim(), PATIENCE) };
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test.concurrent.each(['agent', 'run'])(
  '%s hands the harness a signal once, so that its clean-up is not cut short',
  async (command) => {
    const { cli, ready, project, root } = withHarness('exec node "$READY.cjs"');
    // The harness stays until it is killed, which leaves time for a second signal to arrive.
    writeFiles(root, {
      'ready.cjs': `
      const fs = require('node:fs');
      process.on('SIGTERM', () => fs.appendFileSync('signals.txt', 'TERM\\n'));
      fs.writeFileSync(process.env.READY, 'yes');
      setInterval(() => {}, 1000);`,
    });
    const launch = cli([command, 'a', 'Go.']);
    await ready();
    launch.kill('SIGTERM');
    expect((await launch).exitCode).toBe(143);
    expect(readText(project, 'signals.txt')).toBe('TERM\n');
  },
);

test.concurrent.each(['agent', 'run'])(
  'when %s is killed, a command in a session of its own ends too',
  async (command) => {
    const { cli, ready } = withHarness(`setsid sh -c 'echo $$ > "$READY"; exec sleep 100' > /dev/null 2>&1 & wait`);
    const launch = cli([command, 'a', 'Go.']);
    const pid = await ready();
    expect(isRunning(pid)).toBe(true);
    launch.kill('SIGKILL');
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENCE);
  },
);

test("Ctrl+C on a terminal is the harness's to handle", async () => {
  const m = withHarness(
    `trap 'echo interrupted' INT; echo ready; until read -r line; do :; done; echo "$line" > typed.txt`,
  );
  const terminal = await cliInTerminal(m, ['agent', 'a']);
  onTestFinished(terminal.close);
  await terminal.waitFor('ready');
  await terminal.press('C-c');
  await terminal.waitFor('interrupted');
  await terminal.submit('still here');
  expect((await terminal.exit()).exitCode).toBe(0);
  expect(readText(m.project, 'typed.txt')).toBe('still here\n');
});
