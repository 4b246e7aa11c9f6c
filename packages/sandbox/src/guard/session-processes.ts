import { spawnSync } from 'node:child_process';
import type { Environment } from '../sandbox-types.js';

/** Every process of a launch inherits this environment variable, which identifies it after its parent has exited. */
export const SESSION_ENV_VAR = 'AGENTWORKFORCE_SANDBOX';

const LIST_MARKED =
  process.platform === 'linux'
    ? 'grep -lsxzF "$0" /proc/[0-9]*/environ | cut -d/ -f3'
    : `ps axeww -o pid= -o command= | MARK="$0" awk 'index($0, ENVIRON["MARK"]) && !/ENVIRON/ { print $1 }'`;

/** Kills the processes of a session whose launcher has died, so that nothing writes during recovery. */
export function killSessionProcesses(sessionId: string, env: Environment): void {
  const script = `for _ in 1 2 3 4 5; do pids=$(${LIST_MARKED}); [ -n "$pids" ] && kill -s KILL $pids || break; sleep 0.05; done`;
  const options = { cwd: '/', env: { PATH: `${env.PATH}:/usr/bin:/bin` }, stdio: 'ignore' } as const;
  spawnSync('/bin/sh', ['-c', script, `${SESSION_ENV_VAR}=${sessionId}`], options);
}
