import { mkdirSync } from 'node:fs';
import type { GitPlace } from '@agentworkforce/workload-router';
import { runProgram, type SpawnContext } from './program.js';

/** Git sets these inside hooks; inheriting them would run our commands against the user's repository. */
const REPOSITORY_ENV_PATTERN = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX)$/;
/** Makes checkouts byte-identical across machines and disables the user's hooks. */
const GIT_CONFIG = ['core.autocrlf=false', 'core.hooksPath=/dev/null', 'core.attributesFile=/dev/null', 'gc.auto=0'];

/** Checks out `revision` into the new directory `dir`, using the user's credentials. Returns the commit id. */
export async function checkOutRevision(
  { url, revision = 'HEAD' }: GitPlace,
  dir: string,
  context: SpawnContext,
): Promise<string> {
  mkdirSync(dir, { recursive: true });
  const git = createGitRunner(dir, context);
  await git('init', '--quiet', '--template=');
  let targetRevision = 'FETCH_HEAD';
  try {
    await git('fetch', '--quiet', '--depth=1', '--no-tags', '--', url, revision);
  } catch (error) {
    // Servers reject a fetch by abbreviated commit id, and some by full id, so fetch all branches and tags.
    if (!/^[0-9a-f]{7,64}$/.test(revision)) throw error;
    await git('fetch', '--quiet', '--tags', '--', url, '+refs/heads/*:refs/remotes/origin/*');
    targetRevision = revision;
  }
  const commit = (await git('rev-parse', '--verify', `${targetRevision}^{commit}`)).trim();
  await git('checkout', '--quiet', '--detach', commit);
  return commit;
}

export function createGitRunner(cwd: string, context: SpawnContext): (...args: string[]) => Promise<string> {
  const inheritedEnv = Object.entries(context.env).filter(([name]) => !REPOSITORY_ENV_PATTERN.test(name));
  const env = { ...Object.fromEntries(inheritedEnv), GIT_TERMINAL_PROMPT: '0', GIT_LFS_SKIP_SMUDGE: '1' };
  const configArgs = GIT_CONFIG.flatMap((setting) => ['-c', setting]);
  return (...args) => runProgram('git', [...configArgs, ...args], { ...context, cwd, env });
}
