import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram, type SpawnContext } from './program.js';

/** Downloads `spec` into `tempDirectory` with the user's npm, and returns the unpacked package root. */
export async function downloadPackage(spec: string, tempDirectory: string, context: SpawnContext): Promise<string> {
  const destination = join(tempDirectory, 'download');
  mkdirSync(destination, { recursive: true });
  await runNpm(['pack', '--prefer-online', `--pack-destination=${destination}`, '--', spec], context);
  const { unpackTarball } = await import('./tarball.js');
  return unpackTarball(join(destination, readdirSync(destination)[0] ?? 'package.tgz'), tempDirectory);
}

/** Runs npm with lifecycle scripts disabled. */
export function runNpm(args: string[], context: SpawnContext): Promise<string> {
  return runProgram('npm', ['--ignore-scripts', '--no-update-notifier', '--loglevel=error', ...args], context);
}
