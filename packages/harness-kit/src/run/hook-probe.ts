import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@agentworkforce/workload-router';
import type { HookProbe } from '../adapter.js';
import { ADAPTERS } from '../adapters.js';
import { cannotKeep } from '../permissions/policy.js';
import type { HarnessPlan } from '../plan.js';
import { readTextIfPresent } from '../text-files.js';

const PROBE_TIMEOUT_MS = 60_000;
/** A version manager's shim stays the same when the harness behind it is upgraded, so a result expires. */
const CACHE_PERIOD_MS = 24 * 60 * 60 * 1000;

/** Throws unless the harness at `command` would run the hooks that the plan's restrictions depend on. */
export async function confirmHooks(
  plan: HarnessPlan,
  command: string,
  { env, signal, cacheDirectory }: { env: Env; signal?: AbortSignal; cacheDirectory?: string },
): Promise<void> {
  const { title, planHookProbe } = ADAPTERS[plan.harness];
  const probe = plan.needsHooks ? planHookProbe?.(env) : undefined;
  if (!probe) return;
  const cacheKey = computeCacheKey(command, probe);
  const cachePath = cacheDirectory && join(cacheDirectory, `hook-probe-${plan.harness}`);
  if (cachePath && readTextIfPresent(cachePath) === cacheKey) return;

  const { isLive, stderr } = await runProbe(command, probe, plan.place.stageDir, env, signal);
  if (signal?.aborted) return;
  if (!isLive) {
    const reason =
      isLive === undefined
        ? `${title} did not say whether it runs hooks: ${stderr.trim()}`
        : `${title} would not run the hook that enforces them`;
    throw cannotKeep(
      "the persona's permissions and hooks",
      reason,
      `Check ${title}'s version and its managed settings.`,
    );
  }
  if (!cacheDirectory || !cachePath) return;
  mkdirSync(cacheDirectory, { recursive: true, mode: 0o700 });
  writeFileSync(cachePath, cacheKey);
}

function computeCacheKey(command: string, { args, configPaths }: HookProbe): string {
  const stamps = [realpathSync(command), ...configPaths].map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.ino, stats?.size, stats?.ctimeMs];
  });
  const period = Math.floor(Date.now() / CACHE_PERIOD_MS);
  return createHash('sha256')
    .update(JSON.stringify([args, stamps, period]))
    .digest('hex');
}

/** `cwd` is outside the project, so the probe loads none of the project's configuration. */
function runProbe(
  command: string,
  { args, stdin, readResult }: HookProbe,
  cwd: string,
  env: Env,
  signal: AbortSignal | undefined,
): Promise<{ isLive: boolean | undefined; stderr: string }> {
  const child = spawn(command, args, { cwd, env: { ...env, PWD: cwd }, timeout: PROBE_TIMEOUT_MS, signal });
  let stdout = '';
  let stderr = '';
  child.stdin.on('error', () => {});
  // A server exits at the end of its input, so that waits for the answer.
  if (stdin) child.stdin.write(stdin);
  else child.stdin.end();
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-1000);
  });
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    stdout += chunk;
    if (readResult({ stdout, hasExited: false, cwd }) !== undefined) child.stdin.end();
  });
  return new Promise((resolve) => {
    child.on('error', (error) => resolve({ isLive: undefined, stderr: error.message }));
    child.on('close', () => resolve({ isLive: readResult({ stdout, hasExited: true, cwd }), stderr }));
  });
}
