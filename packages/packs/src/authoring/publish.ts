import { spawnSync } from 'node:child_process';
import { type Place, WorkforceError } from '@agentworkforce/workload-router';
import { toSpawnError } from '../fetching/program.js';
import { checkPack, type PackCheck } from './check-pack.js';

const FORWARDED_NPM_OPTIONS = ['access', 'tag', 'otp', 'registry'] as const;

export interface PublishOptions extends Place, Partial<Record<(typeof FORWARDED_NPM_OPTIONS)[number], string>> {
  /** Runs the check without publishing. */
  dryRun?: boolean;
}

/** Publishes the pack if `checkPack` passes. npm inherits the terminal because it may prompt for credentials. */
export async function publishPack(
  dir = '.',
  options: PublishOptions = {},
): Promise<PackCheck & { published: boolean }> {
  const check = await checkPack(dir, options);
  if (!check.valid || options.dryRun) return { ...check, published: false };
  const flags = FORWARDED_NPM_OPTIONS.flatMap((name) =>
    options[name] && name !== 'otp' ? `--${name}=${options[name]}` : [],
  );
  // `--ignore-scripts`: a lifecycle script could add files that `checkPack` did not scan.
  const { status, error } = spawnSync('npm', ['publish', '--ignore-scripts', '--no-update-notifier', ...flags], {
    cwd: check.root,
    env: { ...(options.env ?? process.env), ...(options.otp && { npm_config_otp: options.otp }) },
    stdio: ['inherit', process.stderr.fd, 'inherit'],
  });
  if (error) throw toSpawnError('npm', error);
  if (status !== 0) throw new WorkforceError('publish-failed', `npm did not publish ${check.pack}@${check.version}`);
  return { ...check, published: true };
}
