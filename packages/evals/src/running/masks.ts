import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createGitRunner } from '@agentworkforce/packs/git';
import type { Mask } from '@agentworkforce/sandbox';
import { type Env, isInside, type Locations, realPath } from '@agentworkforce/workload-router';
import type { EvalSuite } from '../suite/read-suite.js';

/** Lists the paths to mask, so that an agent cannot use an absolute path to read checks or solutions, or to write. */
export async function listMasks(
  suite: EvalSuite,
  resultsFile: string,
  locations: Locations,
  env: Env,
): Promise<Mask[]> {
  const starts = suite.cases.map(({ start }) => start).filter(({ kind }) => kind !== 'url');
  const repositories = starts.flatMap(({ kind, source }) => (kind === 'repository' ? source : []));
  const directories = new Set([locations.checkoutRoot, dirname(suite.path), ...repositories]);
  const checkouts = await Promise.all([...directories].map((directory) => listCheckouts(directory, env)));
  const sensitivePaths = [locations.checkoutRoot, locations.home, resultsFile, ...suite.hidden, ...checkouts.flat()];
  const requiredDirectories = [locations.userHome, realPath('/tmp')];
  const paths = [
    ...new Set([...sensitivePaths, ...starts.map(({ source }) => source)].filter(existsSync).map(realPath)),
  ].filter((path) => !requiredDirectories.some((directory) => isInside(directory, path)));
  return paths
    .filter((path) => !paths.some((other) => other !== path && isInside(path, other)))
    .map((target) => {
      // The harness may be installed in the project's `node_modules`.
      const except = join(target, 'node_modules');
      return target === locations.checkoutRoot && existsSync(except) ? { target, except } : { target };
    });
}

/** Lists the worktrees and the git directory of the repository at `cwd`. Returns `[]` outside a repository. */
async function listCheckouts(cwd: string, env: Env): Promise<string[]> {
  const git = createGitRunner(cwd, { cwd, env });
  const outputs = await Promise.all([
    git('rev-parse', '--path-format=absolute', '--git-common-dir', '--show-toplevel'),
    git('worktree', 'list', '--porcelain'),
  ]).catch(() => []);
  return outputs.join('\n').match(/(?<=^|^worktree )\/.*/gm) ?? [];
}

/** Returns the parent of the trials' temp directories: `TMPDIR` if it is set and not masked, otherwise `/tmp`. */
export function getTempRoot(masks: Mask[], { TMPDIR }: Env): string {
  return TMPDIR && !masks.some(({ target }) => isInside(realPath(TMPDIR), target)) ? TMPDIR : '/tmp';
}
