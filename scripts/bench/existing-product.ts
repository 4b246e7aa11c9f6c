import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BENCH_CACHE } from './timing.js';

/** Disables the existing product's ledger, which requires a newer Node. This CLI is timed with its ledger enabled. */
export const EXISTING_ENV: Record<string, string> = { AGENTWORKFORCE_LAUNCH_METADATA: '0' };

/** Installs `agentworkforce@4.0.2` from npm on first use, and returns the path of its entry script. */
export function installExistingCli(): string {
  const directory = join(BENCH_CACHE, 'existing');
  const installed = join(directory, 'installed');
  if (!existsSync(installed)) {
    mkdirSync(directory, { recursive: true });
    // On Node 20, npm skips this optional dependency, and the CLI cannot start without it.
    const native = `@relayburn/sdk-${process.platform}-${process.arch}${process.platform === 'linux' ? '-gnu' : ''}`;
    const flags = ['--prefix', directory, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', ...flags, 'agentworkforce@4.0.2', native], { stdio: ['ignore', 2, 2] });
    writeFileSync(installed, '');
  }
  return realpathSync(join(directory, 'node_modules/.bin/agentworkforce'));
}

/** Creates a persona in the flat format, the only one that both products load. */
export function createFlatPersona(id: string, fields: object = {}): object {
  return {
    id,
    intent: `${id}-work`,
    description: `Looks after the ${id} part of the product.`,
    tags: ['implementation'],
    harness: 'claude',
    model: 'claude-sonnet-4-6',
    systemPrompt: `You look after ${id}. ${'Read the code before you change it, and say what you checked. '.repeat(20)}`,
    harnessSettings: { reasoning: 'medium', timeoutSeconds: 900 },
    ...fields,
  };
}
