import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { type Env, HARNESS_VALUES, type Harness } from '@agentworkforce/workload-router';

export interface HarnessAvailability {
  harness: Harness;
  available: boolean;
  version?: string;
  path?: string;
  error?: string;
}

interface DetectOptions {
  timeoutMs?: number;
  env?: Env;
}

/** The harnesses on PATH. Nothing is started. */
export function installedHarnesses(env: Env): Harness[] {
  return HARNESS_VALUES.filter((harness) => findProgram(harness, env));
}

export function detectHarnesses(options: DetectOptions = {}): Promise<HarnessAvailability[]> {
  return Promise.all(HARNESS_VALUES.map((harness) => detectHarness(harness, options)));
}

/** Finds a harness on PATH and asks it for its version. */
export async function detectHarness(harness: Harness, options: DetectOptions = {}): Promise<HarnessAvailability> {
  const { timeoutMs = 10_000, env = process.env } = options;
  const path = findProgram(harness, env);
  if (!path) return { harness, available: false, error: 'not found on PATH' };
  return new Promise((resolve) => {
    const child = execFile(
      path,
      ['--version'],
      { env, timeout: timeoutMs, killSignal: 'SIGKILL' },
      (failure, out, err) => {
        if (!failure)
          return resolve({ harness, available: true, version: /\d+\.\d+\S*/.exec(out)?.[0] ?? out.trim(), path });
        const error = failure.killed
          ? `--version gave no answer in ${timeoutMs} ms`
          : err.trim() || failure.message.trim();
        resolve({ harness, available: false, path, error });
      },
    );
    child.stdin?.end();
  });
}

/** Relative entries of PATH are passed over: they would let a repository supply the harness. */
export function findProgram(name: string, env: Env): string | undefined {
  if (isAbsolute(name)) return isProgram(name) ? name : undefined;
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
