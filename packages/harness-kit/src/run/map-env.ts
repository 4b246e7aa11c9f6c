import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Env } from '@agentworkforce/workload-router';
import { isInside } from '../paths.js';
import type { LaunchPlace } from '../plan.js';

type Roots = Pick<LaunchPlace, 'projectRoot' | 'workRoot'>;

/** An absolute path inside a longer value, as in `--require=/a/b.js` or `sqlite:////a/b.db`. */
const EMBEDDED_PATH = /(?<=^|[\s:='",;])(\/*)(\/[^\s:='",;?]+)/g;

/**
 * Without the guard the mirror has another path than the project. This points the variables that name a path in the
 * project, such as PATH, VIRTUAL_ENV, PYTHONPATH and DATABASE_URL, at the same path in the mirror.
 */
export function mapEnvToWorkRoot(env: Env, roots: Roots): Env {
  if (roots.workRoot === roots.projectRoot) return env;
  const mapValue = (name: string, value: string): string => {
    // A search path never falls back to the project's own code.
    const mapOne = (path: string): string => mapPath(path, roots, name.endsWith('PATH') && !/CONFIG|CERT/.test(name));
    if (value.startsWith('/')) return value.split(':').map(mapOne).join(':');
    return value.replace(EMBEDDED_PATH, (_, slashes: string, path: string) => slashes + mapOne(path));
  };
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value && mapValue(name, value)]));
}

/** A path that exists only in the project, such as a harness's hidden configuration directory, stays unless `isForced`. */
function mapPath(path: string, { projectRoot, workRoot }: Roots, isForced: boolean): string {
  if (!path.startsWith('/') || isInside(workRoot, path)) return path;
  // The shell may have reached the project through a symlink.
  const projectPath = isInside(projectRoot, path) || !existsSync(path) ? path : realpathSync.native(path);
  if (!isInside(projectRoot, projectPath)) return path;
  const mapped = join(workRoot, relative(projectRoot, projectPath));
  return isForced || existsSync(mapped) || !existsSync(projectPath) ? mapped : path;
}
