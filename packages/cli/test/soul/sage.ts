import { machine, PERSONAS } from '@agentworkforce/testkit';
import { expect } from 'vitest';

export const SOULS = '.agentworkforce/workforce/souls';

export const SAGE = {
  id: 'sage',
  soul: {
    identity: { personaName: 'Sage', constitutionAddendum: 'Give no odds.' },
    character: { behaviorGuide: 'file:guide.md' },
  },
  evolution: { instance: { enabled: true, boundaries: { immutableTraits: ['honest'], maxFormality: 4 } } },
};

/** Creates a test machine with the user persona `sage`, and fake harnesses that run `script`. */
export function createSageMachine(fields = {}, script = '') {
  const m = machine({
    home: { [`${PERSONAS}/sage.json`]: { ...SAGE, ...fields }, [`${PERSONAS}/guide.md`]: 'Ask first.\n' },
  });
  return { ...m, harness: m.fakeHarness(script) };
}

/** Returns a fake Claude Code script that saves its prompt to `$HOME/task` and outputs `result`. */
export function createReplyScript(result) {
  return `cat > "$HOME/task"; printf '%s\\n' '${JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result })}'`;
}

/** Runs a command with `--json`, asserts exit code 0, and returns the parsed stdout. */
export async function runJsonCommand(m, ...args) {
  const { exitCode, stdout, stderr } = await m.cli([...args, '--json']);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}
