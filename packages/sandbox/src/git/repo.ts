import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { lstatIfExists, readDirectoryIfExists, resolveRealPath } from '../disk/paths.js';
import { ignoreMissingPath, SandboxError } from '../errors.js';
import type { Environment } from '../sandbox-types.js';

export interface Repo {
  workTree: string;
  /** Holds HEAD and the index. */
  gitDir: string;
  /** Holds objects, refs and config. A linked worktree shares it with others. */
  commonDir: string;
  /** Set when the index is not `<gitDir>/index`. */
  indexFile?: string;
}

export interface GitOptions {
  input?: string | Buffer;
  env?: Environment;
}

/** Environment variables that would override the repository given by `--git-dir`. */
export const LOCATING_VARIABLES: string[] = [
  'DIR',
  'WORK_TREE',
  'INDEX_FILE',
  'COMMON_DIR',
  'OBJECT_DIRECTORY',
  'PREFIX',
].map((name) => `GIT_${name}`);

/** The agent can write the mirror's hooks and config, and the launcher's git runs outside the guard. */
const NO_EXECUTION_SETTINGS = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'log.showSignature=false'];

export function locateRepo(workTree: string): Repo | undefined {
  const entry = join(workTree, '.git');
  const stats = ignoreMissingPath(() => statSync(entry, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  const gitDir = stats.isDirectory()
    ? entry
    : resolve(
        workTree,
        readTextOrEmpty(entry)
          .replace(/^gitdir:/, '')
          .trim(),
      );
  if (readTextOrEmpty(join(gitDir, 'HEAD')) === '') return undefined;
  return { workTree, gitDir, commonDir: resolve(gitDir, readTextOrEmpty(join(gitDir, 'commondir')).trim()) };
}

/** In a hook of `git commit -a` or `git commit <path>`, what is being committed is in the index that GIT_INDEX_FILE names. */
export function withHookIndex(repo: Repo | undefined, env: Environment): Repo | undefined {
  if (!repo || !env.GIT_INDEX_FILE) return repo;
  const indexFile = resolveRealPath(resolve(repo.workTree, env.GIT_INDEX_FILE));
  return dirname(indexFile) === resolveRealPath(repo.gitDir) && lstatIfExists(indexFile)
    ? { ...repo, indexFile }
    : repo;
}

export function getIndexFile({ gitDir, indexFile }: Repo): string {
  return indexFile ?? join(gitDir, 'index');
}

/** The directories of a repository's linked worktrees. */
export function listLinkedWorktrees({ commonDir }: Repo): string[] {
  const directory = join(commonDir, 'worktrees');
  return readDirectoryIfExists(directory).map((name) =>
    dirname(resolve(directory, name, readTextOrEmpty(join(directory, name, 'gitdir')).trim())),
  );
}

export function runGitForBytes(repo: Repo, env: Environment, args: string[], options: GitOptions = {}): Buffer {
  const unset = Object.fromEntries(LOCATING_VARIABLES.map((name) => [name, undefined]));
  const { status, stdout, stderr, error } = spawnSync(
    'git',
    [
      `--git-dir=${repo.gitDir}`,
      `--work-tree=${repo.workTree}`,
      ...NO_EXECUTION_SETTINGS.flatMap((setting) => ['-c', setting]),
      ...args,
    ],
    {
      cwd: repo.workTree,
      env: {
        ...env,
        ...unset,
        GIT_INDEX_FILE: repo.indexFile,
        GIT_ALLOW_PROTOCOL: '',
        GIT_NO_LAZY_FETCH: '1',
        ...options.env,
      },
      input: options.input,
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  if (status === 0) return stdout;
  throw new SandboxError(
    'git-failed',
    `git ${args[0]} failed in ${repo.workTree}: ${stderr?.toString().trim() || error?.message}`,
  );
}

export function runGit(repo: Repo, env: Environment, args: string[], options?: GitOptions): string {
  return runGitForBytes(repo, env, args, options).toString().trimEnd();
}

/** Returns undefined if git exits with a non-zero status. */
export function tryRunGit(repo: Repo, env: Environment, args: string[], options?: GitOptions): Buffer | undefined {
  try {
    return runGitForBytes(repo, env, args, options);
  } catch (error) {
    if (error instanceof SandboxError) return undefined;
    throw error;
  }
}

export function splitLines(text: string): string[] {
  return text.split('\n').filter((line) => line !== '');
}

export function readRepoConfig(repo: Repo): string {
  return `${readTextOrEmpty(join(repo.commonDir, 'config'))}\n${readTextOrEmpty(join(repo.gitDir, 'config.worktree'))}`;
}

export function getObjectFormat(repo: Repo): 'sha1' | 'sha256' {
  return /^\s*objectformat\s*=\s*sha256/im.test(readRepoConfig(repo)) ? 'sha256' : 'sha1';
}

export function readGlobalConfig(env: Environment): string {
  const files = env.GIT_CONFIG_GLOBAL
    ? [env.GIT_CONFIG_GLOBAL]
    : [join(getGitConfigDirectory(env), 'config'), `${env.HOME}/.gitconfig`];
  return files.map(readTextOrEmpty).join('\n');
}

export function readGlobalExcludes(env: Environment): string {
  const chosen = /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(readGlobalConfig(env))?.[1];
  return readTextOrEmpty(chosen?.trim().replace(/^~/, env.HOME ?? '') ?? join(getGitConfigDirectory(env), 'ignore'));
}

function getGitConfigDirectory(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || `${env.HOME}/.config`, 'git');
}
