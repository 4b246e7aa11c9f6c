import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { WorkforceError } from '../errors.js';
import type { Env } from '../vocabulary.js';
import { findRoots } from './project-root.js';

/** Where our files are kept, below a project's root or a home folder. */
const WORKFORCE_FOLDER = '.agentworkforce/workforce';

export interface Locations {
  cwd: string;
  /** The user's home folder. */
  userHome: string;
  /** The user's workforce folder: config, personas, sessions and the ledger. */
  home: string;
  userPersonas: string;
  /** The nearest directory at or above `cwd` that has `.agentworkforce` or is the root of a git checkout, else `cwd`. */
  projectRoot: string;
  /** The project's workforce folder. Absent when that would be the user's own. */
  projectFolder?: string;
  /** The git checkout that holds the project, else the project's root. */
  checkoutRoot: string;
}

export function findLocations(from: string, env: Env): Locations {
  if (!existsSync(from)) throw new WorkforceError('no-folder', `the folder ${from} does not exist`);
  const cwd = realPath(resolve(from));
  const userHome = realPath(env.HOME || homedir());
  const fromEnv = (path: string | undefined): string | undefined =>
    path ? expandPath(path, cwd, userHome) : undefined;
  const home = realPath(fromEnv(env.AGENT_WORKFORCE_HOME) ?? join(userHome, WORKFORCE_FOLDER));
  const userPersonas = fromEnv(env.AGENT_WORKFORCE_CONFIG_DIR) ?? join(home, 'personas');

  const isUsers = (dir: string): boolean => dir === userHome || realPath(join(dir, WORKFORCE_FOLDER)) === home;
  const { projectRoot, checkoutRoot } = findRoots({ cwd, userHome, env, isUserStore: isUsers });
  return {
    cwd,
    userHome,
    home,
    userPersonas,
    projectRoot,
    ...(!isUsers(projectRoot) && { projectFolder: join(projectRoot, WORKFORCE_FOLDER) }),
    checkoutRoot,
  };
}

/** Makes a path absolute, with `~` for the user's home. */
export function expandPath(path: string, base: string, userHome: string): string {
  return /^~(\/|$)/.test(path) ? join(userHome, path.slice(1)) : resolve(base, path);
}

export function isInside(path: string, folder: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** Resolves the links in a path whose end need not exist. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return join(realPath(dirname(path)), relative(dirname(path), path));
}
