import { dirname, join } from 'node:path';
import { readFileStart, readTextOrEmpty } from '../disk/files.js';
import { lstatIfExists } from '../disk/paths.js';
import type { Environment } from '../sandbox-types.js';

const MAX_STATE_BYTES = 2 ** 22;

/**
 * Behind the guard the project is a mount of its own, so pnpm cannot hard-link from the home directory. It would then
 * create a second store inside the project, and refuse the existing `node_modules`. These variables name its usual store.
 */
export function getPnpmStoreVariables(projectRoot: string, env: Environment): string[] {
  if (!['pnpm-lock.yaml', 'pnpm-workspace.yaml'].some((name) => lstatIfExists(join(projectRoot, name)))) return [];
  const configFiles = [
    `${projectRoot}/.npmrc`,
    `${projectRoot}/pnpm-workspace.yaml`,
    `${env.HOME}/.npmrc`,
    `${env.HOME}/.config/pnpm/rc`,
  ];
  const isConfigured = Object.keys(env).some((name) => /^p?npm_config_store_dir$/i.test(name));
  if (isConfigured || configFiles.some((file) => /^\s*store-?dir\b/im.test(readTextOrEmpty(file)))) return [];
  const state = readFileStart(join(projectRoot, 'node_modules/.modules.yaml'), MAX_STATE_BYTES).toString();
  // The recorded path ends in the store's format version, which pnpm appends itself.
  const recorded = /^\s*"?storeDir"?: "?(\/[^"\n]+)/m.exec(state)?.[1];
  const pnpmHome = env.PNPM_HOME || join(env.XDG_DATA_HOME || `${env.HOME}/.local/share`, 'pnpm');
  const store = recorded ? dirname(recorded) : join(pnpmHome, 'store');
  return [`npm_config_store_dir=${store}`, `pnpm_config_store_dir=${store}`];
}
