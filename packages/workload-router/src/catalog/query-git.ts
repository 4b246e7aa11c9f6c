import { spawnSync } from 'node:child_process';
import type { Env } from '../vocabulary.js';

const TIMEOUT_MS = 10_000;
/** Git sets these for its hooks. They would select another repository than the one that `args` names. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|COMMON_DIR|OBJECT_DIRECTORY|INDEX_FILE)$/;

/** Runs a read-only git command outside any checkout. Returns its stdout, or `undefined` if it fails. */
export function queryGit(args: string[], env: Env): string | undefined {
  const inherited = Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const { status, stdout } = spawnSync('git', args, {
    cwd: '/',
    // A partial clone would otherwise fetch a missing object from its remote.
    env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  return status === 0 ? stdout : undefined;
}
