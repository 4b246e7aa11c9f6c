import { spawnSync } from 'node:child_process';
import { delimiter, isAbsolute } from 'node:path';
import { type Env, WorkforceError } from '@agentworkforce/workload-router';

/** Matches a leading command name that the shell resolves by lookup, so the agent's files cannot provide it. */
const COMMAND_NAME_PATTERN = /^\s*([\w.+-]+|\[\[)(?=[\s;]|$)(?!\s*\()/;

/**
 * Throws if `script` has a syntax error or starts with an unknown command. Such a check would incur cost at every tier
 * and be recorded as a failure.
 */
export function validateCheckCommand(script: string, env: Env): void {
  const reason = getUnrunnableReason(script, env);
  if (!reason) return;
  throw new WorkforceError('invalid-check', `the check "${script.trim()}" cannot run: ${reason}`, {
    hint: 'Checks run in /bin/sh with your PATH.',
  });
}

function getUnrunnableReason(script: string, env: Env): string | undefined {
  const runShell = (...args: string[]) => spawnSync('/bin/sh', args, { env, encoding: 'utf8', stdio: 'pipe' });
  const syntaxCheck = runShell('-n', '-c', script);
  if (syntaxCheck.status) return syntaxCheck.stderr.trim();
  const commandName = COMMAND_NAME_PATTERN.exec(script)?.[1];
  const hasRelativePathEntry = !(env.PATH ?? '').split(delimiter).every((directory) => isAbsolute(directory));
  if (!commandName || script.includes('||') || hasRelativePathEntry) return undefined;
  return runShell('-c', 'command -v -- "$0"', commandName).status ? `command "${commandName}" not found` : undefined;
}
