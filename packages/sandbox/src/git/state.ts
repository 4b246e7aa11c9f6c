import { join } from 'node:path';
import { readFileIfExists, readTextOrEmpty } from '../disk/files.js';
import { computeFingerprint } from '../disk/fingerprint.js';
import {
  getBaseName,
  getParentPath,
  joinRelative,
  listFilesRecursively,
  lstatIfExists,
  readDirectoryIfExists,
} from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import type { Environment } from '../sandbox-types.js';
import { readReftableRefs, usesReftable } from './reftable.js';
import { getIndexFile, type Repo } from './repo.js';
import { readUpstreamSettings } from './upstream.js';

/**
 * A repository's state except for its index, as a flat map, so that all of it is diffed and undone alike. `HEAD` and
 * `refs/…` map to an id or `ref: name`, `stash:<id>` to a message, `file:<name>` to a git file in base64, and
 * `config:<name>` to a branch's upstream setting.
 */
export type State = Map<string, string>;

/** A key of the state, or `index:<path>`, with its old and new value. */
export type Change = [key: string, from: string | null, to: string | null];

/** The files that name the branch of a rebase in progress. */
export const REBASED_BRANCH: string[] = ['rebase-merge/head-name', 'rebase-apply/head-name'];

const OPERATION_STATE_FILE = /^(?:MERGE_HEAD|CHERRY_PICK_HEAD|REVERT_HEAD|rebase-merge|rebase-apply|sequencer)\b/;
const AUXILIARY_FILE = /^(?:MERGE_(?:MSG|MODE|AUTOSTASH)|SQUASH_MSG|AUTO_MERGE|(?:ORIG|REBASE)_HEAD|BISECT_[A-Z_]+)$/;

/** `knownKeys` are earlier keys of the state, whose spelling is kept on a case-insensitive file system. */
export function readState(repo: Repo, env: Environment, knownKeys: Iterable<string> = []): State {
  const state = usesReftable(repo) ? readReftableRefs(repo, env) : readFileRefs(repo, knownKeys);
  state.delete('refs/stash');
  for (const name of readDirectoryIfExists(repo.gitDir).filter(
    (entry) => OPERATION_STATE_FILE.test(entry) || AUXILIARY_FILE.test(entry),
  )) {
    const files = lstatIfExists(join(repo.gitDir, name))?.isDirectory()
      ? listFilesRecursively(repo.gitDir, name)
      : [name];
    // The patch is informational, and could contain a hidden file.
    for (const file of files.filter((path) => path !== 'rebase-merge/patch' && !path.endsWith('.lock'))) {
      state.set(`file:${file}`, readFileIfExists(join(repo.gitDir, file))?.toString('base64') ?? '');
    }
  }
  const shallow = readFileIfExists(join(repo.commonDir, 'shallow'));
  if (shallow) state.set('file:shallow', shallow.toString('base64'));
  for (const setting of readUpstreamSettings(repo)) state.set(...setting);
  return state;
}

export function diffMaps(from: Map<string, string>, to: Map<string, string>, prefix = ''): Change[] {
  const changes: Change[] = [];
  for (const [key, value] of to)
    if (from.get(key) !== value) changes.push([prefix + key, from.get(key) ?? null, value]);
  for (const [key, value] of from) if (!to.has(key)) changes.push([prefix + key, value, null]);
  return changes;
}

/** Applies the changes whose keys start with `prefix`. Without a prefix, applies all except index changes. */
export function applyChanges(values: Map<string, string>, changes: Change[], prefix = ''): Map<string, string> {
  const result = new Map(values);
  for (const [key, , to] of changes) {
    if (prefix === '' ? key.startsWith('index:') : !key.startsWith(prefix)) continue;
    if (to === null) result.delete(key.slice(prefix.length));
    else result.set(key.slice(prefix.length), to);
  }
  return result;
}

/** The branch that HEAD names, or `HEAD` when it is detached. */
export function getCurrentBranch(state: State): string {
  return getSymrefTarget(state.get('HEAD')) ?? 'HEAD';
}

export function getHeadCommit(state: State): string | undefined {
  return state.get(getCurrentBranch(state));
}

export function getSymrefTarget(value: string | null | undefined): string | undefined {
  return value?.startsWith('ref: ') ? value.slice(5) : undefined;
}

export function isRef(key: string): boolean {
  return key === 'HEAD' || key.startsWith('refs/');
}

/** Whether all worktrees of a repository have the same value for a key. */
export function isShared(key: string): boolean {
  return /^(?:refs\/|stash:|config:|file:shallow$)/.test(key);
}

/** Whether a key belongs to an unfinished merge, rebase, cherry-pick or revert. */
export function isOperationState(key: string): boolean {
  return key.startsWith('file:') && OPERATION_STATE_FILE.test(key.slice(5));
}

/** The object ids of a state's refs and stashes. */
export function listTips(state: Iterable<[string, string | null]>): string[] {
  const tips = new Set<string>();
  for (const [key, value] of state) {
    if (value !== null && key.startsWith('stash:')) tips.add(key.slice(6));
    else if (value !== null && isRef(key) && !getSymrefTarget(value)) tips.add(value);
  }
  return [...tips];
}

/** The ids of a state's stashes, oldest first. */
export function listStashes(state: State): string[] {
  return [...state.keys()].flatMap((key) => (key.startsWith('stash:') ? key.slice(6) : []));
}

/** Names the branches, tags and stashes that changes delete, for the summary. */
export function formatDeletions(changes: Change[]): string[] {
  const first = new Map(changes.toReversed().map(([key, from]) => [key, from]));
  const last = new Map(changes.map(([key, , to]) => [key, to]));
  const names = [...last]
    .filter(([key, to]) => to === null && first.get(key) !== null && /^(?:refs\/(?:heads|tags)\/|stash:)/.test(key))
    .map(([key]) =>
      key
        .replace('refs/heads/', 'branch ')
        .replace('refs/tags/', 'tag ')
        .replace(/^stash:(.{7}).*/, 'stash $1'),
    );
  return names.length > 0 ? [`the agent deleted ${names.join(', ')}`] : [];
}

export function computeIndexFingerprint(repo: Repo): number {
  const stats = lstatIfExists(getIndexFile(repo));
  return stats ? computeFingerprint(stats) : 0;
}

/** The age of `index.lock` or `HEAD.lock`, if one exists. */
export function getLockAgeMs(repo: Repo): number | undefined {
  const lock = lstatIfExists(`${getIndexFile(repo)}.lock`) ?? lstatIfExists(join(repo.gitDir, 'HEAD.lock'));
  return lock && Math.abs(Date.now() - lock.mtimeMs);
}

/** The branch that a worktree has checked out, or is rebasing. */
export function listWorktreeBranches(
  { gitDir, commonDir }: Pick<Repo, 'gitDir' | 'commonDir'>,
  env: Environment,
): string[] {
  const head = usesReftable({ commonDir })
    ? ignoreErrors(() => readReftableRefs({ workTree: gitDir, gitDir, commonDir }, env).get('HEAD'))
    : readTextOrEmpty(join(gitDir, 'HEAD')).trim();
  const branch = getSymrefTarget(head);
  return branch ? [branch] : REBASED_BRANCH.map((file) => readTextOrEmpty(join(gitDir, file)).trim());
}

/** The branches that the repository's other worktrees have checked out. */
export function listOtherWorktreeBranches(repo: Repo, env: Environment): Set<string> {
  const worktrees = join(repo.commonDir, 'worktrees');
  const isBare = /^\s*bare\s*=\s*true/im.test(readTextOrEmpty(join(repo.commonDir, 'config')));
  const others = [
    ...(isBare ? [] : [repo.commonDir]),
    ...readDirectoryIfExists(worktrees).map((name) => join(worktrees, name)),
  ];
  return new Set(
    others.filter((dir) => dir !== repo.gitDir).flatMap((gitDir) => listWorktreeBranches({ ...repo, gitDir }, env)),
  );
}

function readFileRefs({ gitDir, commonDir }: Repo, knownKeys: Iterable<string>): State {
  // Loose refs are read first: `git pack-refs` writes the packed file before it removes them.
  const names = listFilesRecursively(commonDir, 'refs').filter((name) => !name.endsWith('.lock'));
  const loose = names.map((name) => [name, readTextOrEmpty(join(commonDir, name)).trim()] as const);
  const state: State = new Map([['HEAD', readTextOrEmpty(join(gitDir, 'HEAD')).trim()]]);
  for (const [, id, name] of readTextOrEmpty(join(commonDir, 'packed-refs')).matchAll(/^([0-9a-f]+) (.+)$/gm))
    state.set(name as string, id as string);
  const getSpelling = createSpellingResolver(commonDir, () => [...state.keys(), ...knownKeys, getCurrentBranch(state)]);
  for (const [name, value] of loose) if (/^(?:[0-9a-f]{40,}|ref: .+)$/.test(value)) state.set(getSpelling(name), value);
  for (const [, id, message] of readTextOrEmpty(join(commonDir, 'logs/refs/stash')).matchAll(
    /^\w+ (\w+) [^\t\n]*\t?(.*)$/gm,
  )) {
    state.set(`stash:${id}`, message as string);
  }
  return state;
}

/**
 * Where names are case- or normalization-insensitive, the ref `feature/y` is stored in an existing directory `Feature`.
 * Returns a function from a loose ref's path to the name that git was given for it. Later `listNames` take precedence.
 */
function createSpellingResolver(commonDir: string, listNames: () => string[]): (path: string) => string {
  if (!lstatIfExists(join(commonDir, 'REFS'))) return (path) => path;
  // The letter case of the last segment is kept as it was given.
  const toKey = (name: string): string =>
    joinRelative(getParentPath(name).toLowerCase(), getBaseName(name)).normalize();
  const spellings = new Map(listNames().map((name) => [toKey(name), name]));
  return (path) => spellings.get(toKey(path)) ?? path;
}
