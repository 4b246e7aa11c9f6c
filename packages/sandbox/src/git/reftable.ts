// A reftable repository keeps refs, HEAD, reflogs and pseudorefs in binary tables, so they are read and written with git.
import { join } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { lstatIfExists } from '../disk/paths.js';
import type { Environment } from '../sandbox-types.js';
import { type Repo, readGlobalConfig, runGit, splitLines, tryRunGit } from './repo.js';

/** The refs that the files back end keeps as files in the git directory. MERGE_HEAD is a file with both. */
export const ROOT_REF: RegExp =
  /^(?:(?:ORIG|REBASE|CHERRY_PICK|REVERT|BISECT)_HEAD|AUTO_MERGE|MERGE_AUTOSTASH|BISECT_EXPECTED_REV)$/;
/** Before git 2.51, which has `git reflog write`, this ref's log keeps the commits that the agent abandoned. */
const REFLOG_REF = 'refs/worktree/agentworkforce-reflog';
const MAX_REFLOG_ENTRIES = 1000;

/** The refs of each git directory, with the lists of tables that they were read from. Every update changes a list. */
const cachedRefs = new Map<string, { tables: string; refs: Map<string, string> }>();

export function usesReftable({ commonDir }: Pick<Repo, 'commonDir'>): boolean {
  return lstatIfExists(join(commonDir, 'reftable')) !== undefined;
}

/** HEAD, refs, stashes and root refs, with the keys and values of a `State`. */
export function readReftableRefs(repo: Repo, env: Environment): Map<string, string> {
  const tables = [repo.commonDir, repo.gitDir]
    .map((directory) => readTextOrEmpty(join(directory, 'reftable/tables.list')))
    .join();
  const cached = cachedRefs.get(repo.gitDir);
  if (cached?.tables === tables) return new Map(cached.refs);
  const refs = new Map<string, string>();
  const listing = runGit(repo, env, [
    'for-each-ref',
    '--include-root-refs',
    '--format=%(refname) %(objectname) %(symref)',
  ]);
  for (const [name = '', id = '', target] of splitLines(listing).map((line) => line.split(' '))) {
    if (ROOT_REF.test(name)) refs.set(`file:${name}`, Buffer.from(`${id}\n`).toString('base64'));
    else if (name === 'HEAD' || name.startsWith('refs/')) refs.set(name, target ? `ref: ${target}` : id);
  }
  refs.delete(REFLOG_REF);
  // The listing leaves out a HEAD whose branch has no commit.
  if (!refs.has('HEAD')) refs.set('HEAD', `ref: ${runGit(repo, env, ['symbolic-ref', 'HEAD'])}`);
  const stashes = refs.has('refs/stash') ? splitLines(runGit(repo, env, ['stash', 'list', '--format=%H %gs'])) : [];
  for (const line of stashes.reverse())
    refs.set(`stash:${line.slice(0, line.indexOf(' '))}`, line.slice(line.indexOf(' ') + 1));
  cachedRefs.set(repo.gitDir, { tables, refs });
  return new Map(refs);
}

/** The newest entries of a ref's log, in the format of the files back end. */
export function readReftableLog(repo: Repo, env: Environment, ref: string): string | undefined {
  const format = '--format=%H%x00%gn <%ge>%x00%gd%x00%gs';
  const output = tryRunGit(repo, env, [
    'log',
    '--walk-reflogs',
    `--max-count=${MAX_REFLOG_ENTRIES}`,
    '--date=raw',
    format,
    ref,
    '--',
  ]);
  const entries = splitLines(output?.toString() ?? '')
    .map((line) => line.split('\0'))
    .reverse();
  const lines = entries.map(([id = '', identity, selector = '', message], index) => {
    const previousId = entries[index - 1]?.[0] ?? '0'.repeat(id.length);
    return `${previousId} ${id} ${identity} ${/\{(.*)\}$/.exec(selector)?.[1]}\t${message}\n`;
  });
  return output && lines.join('');
}

/** Appends `lines`, in the format of the files back end, to the log of HEAD. */
export function appendReftableLog(repo: Repo, env: Environment, lines: string[]): void {
  for (const line of lines) {
    const [, from = '', to = '', message = ''] = /^(\w+) (\w+) [^\t]*\t?(.*)/.exec(line) ?? [];
    if (/^0*$/.test(to) || tryRunGit(repo, env, ['reflog', 'write', 'HEAD', from, to, message])) continue;
    tryRunGit(repo, env, ['update-ref', '--create-reflog', '-m', message || 'agent', REFLOG_REF, to]);
    // `git switch -` reads only the message of such an entry.
    const branch =
      message.startsWith('checkout: ') && tryRunGit(repo, env, ['symbolic-ref', 'HEAD'])?.toString().trim();
    if (branch) tryRunGit(repo, env, ['symbolic-ref', '-m', message, 'HEAD', branch]);
  }
}

/**
 * The mirror's repositories use the files back end. With `init.defaultRefFormat = reftable`, running `git init` in one
 * again rewrites its format and breaks it (git 2.56). The equivalent variable takes precedence and has no such effect.
 */
export function getRefFormatVariables(env: Environment): string[] {
  const isDefault =
    !env.GIT_DEFAULT_REF_FORMAT && /^\s*defaultrefformat\s*=\s*"?reftable/im.test(readGlobalConfig(env));
  return isDefault ? ['GIT_DEFAULT_REF_FORMAT=reftable'] : [];
}
