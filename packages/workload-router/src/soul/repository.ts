// Identifies the repository that a persona's data belongs to. No tracked file affects the result.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readGitEntry, readPointerFile } from '../catalog/git-entry.js';
import { type Locations, realPath } from '../catalog/locations.js';
import { queryGit } from '../catalog/query-git.js';
import { parseLine } from '../reading/json-lines.js';

/** A git repository with all its worktrees, or a directory that is not in one. */
export interface Repository {
  /** Stays the same after a rename, and for a new clone of the same repository at the same path. */
  id: string;
  /** The main checkout, the bare repository, or the plain directory. */
  path: string;
  /** The common git directory. Absent for a plain directory. */
  gitDirectory?: string;
  /** The file that maps this copy on disk to `id`. */
  recordPath: string;
}

interface RepositoryRecord {
  id: string;
  path: string;
  /** A hash of the normalized URL of `origin`, or else of the first remote. */
  remoteHash?: string;
  /** HEAD when the record was written. */
  commit?: string;
  configMtimeMs?: number;
}

/** Replaces the file at `path` atomically. */
export type WriteRecord = (path: string, text: string) => void;

/**
 * A copy on disk is identified by the inode and birth time of its git directory. An unknown copy gets the id of an
 * earlier one only if it has the same path and the same remote or, with no remote, contains the recorded commit. Only
 * that comparison starts git. It writes nothing.
 */
export function identifyRepository({ home, checkoutRoot }: Locations): Repository {
  const gitDirectory = findOwnGitDirectory(checkoutRoot);
  const path =
    gitDirectory && basename(gitDirectory) === '.git' ? dirname(gitDirectory) : (gitDirectory ?? checkoutRoot);
  const copyId =
    computeInodeId(gitDirectory ?? path) ??
    hashText(gitDirectory ? `${gitDirectory}\0${readRemoteHash(gitDirectory)}` : path);
  const location = { path, gitDirectory, recordPath: join(home, 'repositories', `${copyId}.json`) };
  const record = readRecord(location.recordPath) ?? findEarlierRecord(location);
  return { id: record?.id ?? copyId, ...location };
}

/** Whether the record of `repository` is missing, or older than its path or its git config. */
export function isRecordStale({ path, gitDirectory, recordPath }: Repository): boolean {
  if (!existsSync(gitDirectory ?? path)) return false;
  const stored = readRecord(recordPath);
  if (stored?.path !== path) return true;
  if (!gitDirectory) return false;
  return stored.configMtimeMs !== readConfigMtime(gitDirectory) || !(stored.remoteHash ?? stored.commit);
}

/** Stores what `identifyRepository` needs to recognize a later clone. It starts git only if the record is stale. */
export function recordRepository(repository: Repository, write: WriteRecord): void {
  if (!isRecordStale(repository)) return;
  const { id, path, gitDirectory, recordPath } = repository;
  const history = gitDirectory && {
    configMtimeMs: readConfigMtime(gitDirectory),
    remoteHash: readRemoteHash(gitDirectory),
    commit: queryRepository(gitDirectory, 'rev-parse', '--verify', '--quiet', 'HEAD')?.trim(),
  };
  mkdirSync(dirname(recordPath), { recursive: true, mode: 0o700 });
  write(recordPath, `${JSON.stringify({ version: 1, id, path, ...history })}\n`);
  // After `git init`, the record of the plain directory would match any later repository in that directory.
  if (gitDirectory && gitDirectory !== path) rmSync(getPlainRecordPath(repository), { force: true });
}

/** Returns `undefined` on a file system without birth times, where an inode number alone may be reused. */
export function computeInodeId(path: string): string | undefined {
  const { ino, birthtimeNs } = statSync(path, { bigint: true });
  return birthtimeNs > 0 ? hashText(`${ino} ${birthtimeNs}`) : undefined;
}

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 20);
}

/** An archive can contain a `.git` that points to another checkout's repository. That gives it none of the data. */
function findOwnGitDirectory(checkoutRoot: string): string | undefined {
  const entry = readGitEntry(checkoutRoot);
  if (entry?.type !== 'repository') return undefined;
  const gitDirectory = realPath(entry.gitDirectory);
  const commonDirectory = realPath(entry.commonDirectory);
  if (gitDirectory === commonDirectory) {
    return basename(gitDirectory) !== '.git' || dirname(gitDirectory) === checkoutRoot ? gitDirectory : undefined;
  }
  if (dirname(gitDirectory) !== join(commonDirectory, 'worktrees')) return undefined;
  const backlink = realPath(resolve(gitDirectory, readPointerFile(join(gitDirectory, 'gitdir'))));
  // After `mv`, a worktree's backlink names a path that no longer exists.
  return backlink === join(checkoutRoot, '.git') || !existsSync(backlink) ? commonDirectory : undefined;
}

function findEarlierRecord(location: Omit<Repository, 'id'>): RepositoryRecord | undefined {
  const { path, gitDirectory, recordPath } = location;
  const directory = dirname(recordPath);
  if (!gitDirectory || !existsSync(directory)) return undefined;
  const beforeGitInit = readRecord(getPlainRecordPath(location));
  if (beforeGitInit) return beforeGitInit;
  const candidates = readdirSync(directory)
    .flatMap((name) => readRecord(join(directory, name)) ?? [])
    .filter((record) => record.path === path);
  if (candidates.length === 0) return undefined;
  const remoteHash = readRemoteHash(gitDirectory);
  const hasCommit = (commit: string = ''): boolean =>
    /^[\da-f]+$/.test(commit) && queryRepository(gitDirectory, 'cat-file', '-e', commit) !== undefined;
  return candidates.find((record) => record.remoteHash === remoteHash && (remoteHash || hasCommit(record.commit)));
}

function getPlainRecordPath({ path, recordPath }: Omit<Repository, 'id'>): string {
  return join(dirname(recordPath), `${computeInodeId(path) ?? hashText(path)}.json`);
}

function readRecord(path: string): RepositoryRecord | undefined {
  const text = readPointerFile(path);
  const record = text ? parseLine<RepositoryRecord>(text) : undefined;
  return /^[\da-f]{20}$/.test(String(record?.id)) ? record : undefined;
}

function readConfigMtime(gitDirectory: string): number | undefined {
  return statSync(join(gitDirectory, 'config'), { throwIfNoEntry: false })?.mtimeMs;
}

/** The ssh, scp and https forms of one URL have the same hash. */
function readRemoteHash(gitDirectory: string): string | undefined {
  const output =
    queryRepository(gitDirectory, 'config', '--local', '--get-regexp', String.raw`^remote\..*\.url$`) ?? '';
  const url = (/^remote\.origin\.url (.+)/m.exec(output) ?? /^\S+ (.+)/.exec(output))?.[1];
  const normalized = url
    ?.replace(/^([a-z+]+:\/\/)?([^/]*@)?/i, '')
    .replace(/^([^/:]+):\/?/, '$1/')
    .replace(/(\.git)?\/?$/, '');
  return normalized && hashText(normalized);
}

function queryRepository(gitDirectory: string, ...args: string[]): string | undefined {
  return queryGit([`--git-dir=${gitDirectory}`, ...args], { PATH: process.env.PATH });
}
