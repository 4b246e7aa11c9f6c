import { stripVTControlCharacters } from 'node:util';
import { mapEnvToWorkRoot, supervise } from '@agentworkforce/harness-kit';
import type { Sandbox } from '@agentworkforce/sandbox';
import { type Secret, secretsOf, withoutSecrets } from '@agentworkforce/session/secrets';
import type { Env } from '@agentworkforce/workload-router';

const COMMAND_TIMEOUT_SECONDS = 600;
const MAX_OUTPUT_CHARACTERS = 4000;

export interface CommandOptions {
  cwd: string;
  /** The directory that the sandbox mirrors. */
  projectRoot: string;
  env: Env;
  /** Values to redact from the output. Defaults to the secrets in `env`. */
  secrets?: Secret[];
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

export interface CommandResult {
  /** `null` if the command timed out or was aborted. */
  exitCode: number | null;
  /** The exit status, followed by the last `MAX_OUTPUT_CHARACTERS` of redacted output. */
  outputSummary: string;
}

/** Runs `script` in the sandbox's mount namespace, and kills any processes it leaves running. */
export async function runCommand(
  sandbox: Pick<Sandbox, 'wrap' | 'workRoot'>,
  script: string,
  { cwd, projectRoot, env, secrets = secretsOf(env), signal, timeoutSeconds = COMMAND_TIMEOUT_SECONDS }: CommandOptions,
): Promise<CommandResult> {
  const timeoutController = new AbortController();
  const timer = setTimeout(() => timeoutController.abort(), timeoutSeconds * 1000);
  const abortSignal = AbortSignal.any([timeoutController.signal, ...(signal ? [signal] : [])]);
  let output = '';
  const appendOutput = (text: string): void => {
    output = (output + text).slice(-2 * MAX_OUTPUT_CHARACTERS);
  };
  // Redirect stdout to stderr: this preserves ordering and avoids stdout's unbounded line buffer.
  const command = sandbox.wrap({ command: '/bin/sh', args: ['-c', `exec 1>&2\n${script}`], cwd });
  const pipes = { stdin: '', onLine: appendOutput, onStderr: appendOutput };
  const commandEnv = mapEnvToWorkRoot(env, { projectRoot, workRoot: sandbox.workRoot });
  const code = await supervise(command, { env: commandEnv, signal: abortSignal, pipes }).finally(() =>
    clearTimeout(timer),
  );
  const exitDescription = timeoutController.signal.aborted
    ? `was stopped after ${timeoutSeconds} s`
    : `exited with ${code}`;
  const outputTail = withoutSecrets(stripVTControlCharacters(output), secrets).slice(-MAX_OUTPUT_CHARACTERS);
  return { exitCode: abortSignal.aborted ? null : code, outputSummary: `it ${exitDescription}\n${outputTail}`.trim() };
}
