import type { Env } from '@agentworkforce/workload-router';
import type { Transcript } from '../adapter.js';
import { getToolHookArgv } from '../hooks.js';
import type { Command, HarnessPlan } from '../plan.js';
import { supervise } from './supervise.js';

const BLOCKED_STATUS = 2;

/** Runs the `stop` hooks in the sandbox after the harness has exited. Resolves to the reason to continue, if any. */
export async function runStopHooks(
  plan: HarnessPlan,
  { conversationId, output }: Transcript,
  { env, signal, wrap }: { env: Env; signal: AbortSignal; wrap: (command: Command) => Command },
): Promise<string | undefined> {
  const [command = '', ...args] = getToolHookArgv(plan.place);
  let reason = '';
  const pipes = {
    stdin: JSON.stringify({ hook_event_name: 'Stop', session_id: conversationId, last_assistant_message: output }),
    onLine(): void {},
    onStderr(text: string): void {
      reason += text;
    },
  };
  const exitCode = await supervise(wrap({ command, args, cwd: plan.cwd }), { env, signal, pipes });
  return exitCode === BLOCKED_STATUS ? reason : undefined;
}
