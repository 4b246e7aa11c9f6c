import { spawn } from 'node:child_process';
import { type Env, WorkforceError } from '@agentworkforce/workload-router';

const PROGRAM_TIMEOUT_MS = 300_000;

/** The working directory, environment and abort signal for child processes. */
export interface SpawnContext {
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

/** Runs `command` without stdin and returns its stdout. On failure, the error includes the tail of its output. */
export function runProgram(command: string, args: string[], { cwd, env, signal }: SpawnContext): Promise<string> {
  const child = spawn(command, args, { cwd, env, signal, stdio: ['ignore', 'pipe', 'pipe'] });
  const timer = setTimeout(() => child.kill(), PROGRAM_TIMEOUT_MS);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => (output[stream] += text));
  }
  return new Promise<string>((resolve, reject) => {
    child.on('error', (error) => reject(toSpawnError(command, error)));
    child.on('exit', () => {
      // Descendants of a killed process may keep its pipes open, which would delay `close`.
      if (child.killed) for (const stream of [child.stdout, child.stderr]) stream.destroy();
    });
    child.on('close', (code) => {
      if (code === 0) return resolve(output.stdout);
      const failureOutput = child.killed
        ? `timed out after ${PROGRAM_TIMEOUT_MS / 60_000} minutes`
        : output.stderr.trim() || output.stdout;
      reject(new WorkforceError('program-failed', `${command} failed:${formatOutputTail(failureOutput)}`));
    });
  }).finally(() => clearTimeout(timer));
}

export function toSpawnError(command: string, cause: NodeJS.ErrnoException): Error {
  if (cause.name === 'AbortError') return new WorkforceError('cancelled', `${command} was aborted`, { cause });
  if (cause.code !== 'ENOENT') return cause;
  return new WorkforceError('program-not-found', `${command} is not on PATH`, { hint: `Install ${command}.`, cause });
}

function formatOutputTail(text: string): string {
  return text
    .replace(/(?<=:\/\/)[^\s/@]+@/g, '')
    .split(/\r?\n/)
    .filter((line) => /\w/.test(line) && !/^npm (notice|error( 404)?$)|A complete log/.test(line))
    .slice(-8)
    .map((line) => `\n  ${line}`)
    .join('');
}
