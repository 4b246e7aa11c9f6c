import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, type Stats, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readFileIfExists, removeTree } from '../disk/files.js';
import { computeBlobIdFromBytes } from '../disk/hashes.js';
import { decodePath, encodePath, getBaseName, isPathInside, lstatIfExists } from '../disk/paths.js';
import { hasCode, SandboxError } from '../errors.js';
import type { FileState } from '../reconcile/file-state.js';
import type { Environment } from '../sandbox-types.js';
import { getIndexFile, getObjectFormat, type Repo, readRepoConfig, runGit } from './repo.js';

// The format is described in gitformat-index(5). Reading it here saves several runs of git on every launch, and
// writing it lets the mirror's git trust its files at once instead of reading them all again.
const STAT_SIZE = 40;
const EXTENDED = 0x4000;
const SKIP_WORKTREE = 0x4000;
const INTENT_TO_ADD = 0x2000;
const STAGE_AND_ASSUMED = 0xb000;
const NAME_LENGTH = 0xfff;

export interface Index {
  /** What is staged at each path, as `mode id flags`; a conflict's stages are joined by commas. */
  entries: Map<string, string>;
  /** The paths that a sparse checkout leaves out. */
  skipped: Set<string>;
  /** The stat data that git recorded for `path`, or undefined if the entry is racily clean. */
  getStat(path: string): Buffer | undefined;
  /** Git's cache of tree ids, valid for just these entries. */
  trees?: Buffer;
}

export function readIndex(repo: Repo, env: Environment, file: string = getIndexFile(repo)): Index {
  const stats = lstatIfExists(file);
  const bytes = readFileIfExists(file);
  if (!stats || !bytes?.length) return { entries: new Map(), skipped: new Set(), getStat: () => undefined };
  const parse = (source: Buffer): Index | undefined => {
    try {
      return parseIndex(source, getObjectFormat(repo) === 'sha1' ? 20 : 32, stats.mtimeMs);
    } catch (error) {
      // The file is truncated within an entry. Git reports the exact error.
      if (hasCode(error, 'ERR_OUT_OF_RANGE', 'ERR_BUFFER_OUT_OF_BOUNDS')) return undefined;
      throw error;
    }
  };
  const index = parse(bytes) ?? parse(expandIndex(repo, env, bytes));
  if (!index)
    throw new SandboxError('git-failed', `${file} is not an index that can be read`, {
      hint: 'Check it with `git status`.',
    });
  return index;
}

export function encodeIndex(index: Index, hash: 'sha1' | 'sha256'): Buffer {
  const rows = [...index.entries].map(([path, value]) => ({
    path,
    value,
    name: /^[ -~]*$/.test(path) ? path : encodePath(path).toString('latin1'),
  }));
  rows.sort((a, b) => (a.name < b.name ? -1 : 1));
  const bytes = Buffer.alloc(
    rows.reduce((size, row) => size + (row.name.length + 84) * (row.value.includes(',') ? 3 : 1), 12),
  );
  let [offset, count, version] = [12, 0, 2];
  for (const { path, value, name } of rows) {
    for (const stage of value.split(',')) {
      const [mode = '', id = '', flagText] = stage.split(' ');
      const flags = Number(flagText);
      const extra = (flags >> 16) | (index.skipped.has(path) && (flags & 0x3000) === 0 ? SKIP_WORKTREE : 0);
      const start = offset;
      index.getStat(path)?.copy(bytes, start);
      bytes.writeUInt32BE(Number.parseInt(mode, 8), start + 24);
      offset += STAT_SIZE + bytes.write(id, start + STAT_SIZE, 'hex');
      offset = bytes.writeUInt16BE(
        (flags & 0xffff) | (extra ? EXTENDED : 0) | Math.min(name.length, NAME_LENGTH),
        offset,
      );
      if (extra) [offset, version] = [bytes.writeUInt16BE(extra, offset), 3];
      offset = start + ((offset + bytes.write(name, offset, 'latin1') - start + 8) & ~7);
      count++;
    }
  }
  bytes.write('DIRC');
  bytes.writeUInt32BE(version, 4);
  bytes.writeUInt32BE(count, 8);
  const body = [bytes.subarray(0, offset), index.trees ?? Buffer.alloc(0)];
  return Buffer.concat([...body, body.reduce((sum, part) => sum.update(part), createHash(hash)).digest()]);
}

/** A file's times and size as git records them. */
export function encodeIndexStat(stats: Stats): Buffer {
  const bytes = Buffer.allocUnsafe(STAT_SIZE);
  const putTime = (ms: number, offset: number): void => {
    bytes.writeUInt32BE(Math.floor(ms / 1000) >>> 0, offset);
    bytes.writeUInt32BE((Math.round((ms % 1000) * 1000) * 1000) >>> 0, offset + 4);
  };
  putTime(stats.ctimeMs, 0);
  putTime(stats.mtimeMs, 8);
  let offset = 16;
  for (const field of [stats.dev, stats.ino, 0, stats.uid, stats.gid, stats.size])
    offset = bytes.writeUInt32BE(field >>> 0, offset);
  return bytes;
}

/** Whether git would consider the file unchanged. */
export function matchesStat(recorded: Buffer, file: { ctimeMs: number; mtimeMs: number; size: number }): boolean {
  const isSameSecond = (offset: number, ms: number): boolean => recorded.readUInt32BE(offset) === Math.floor(ms / 1000);
  return (
    isSameSecond(0, file.ctimeMs) && isSameSecond(8, file.mtimeMs) && recorded.readUInt32BE(36) === file.size >>> 0
  );
}

/** Whether the file state matches an index or tree entry (`mode id`). */
export function isStagedAs(version: FileState | undefined, entry: string | null | undefined): boolean {
  if (!version || !entry) return !version && !entry;
  if (entry.includes(',')) return false;
  const [mode, id] = entry.split(' ');
  if (version.kind === 'folder') return mode === '160000';
  return id === (version.kind === 'link' ? computeBlobIdFromBytes(encodePath(version.content)) : version.content);
}

/** The object id of an entry that has no conflict. */
export function getEntryId(value: string | undefined): string | undefined {
  return value?.includes(',') ? undefined : value?.split(' ')[1];
}

export function listEntryIds(value: string | undefined): string[] {
  return (value?.split(',') ?? [])
    .filter((stage) => !stage.startsWith('160000'))
    .map((stage) => stage.split(' ')[1] as string);
}

/**
 * Returns a test of whether anything at or below a path is tracked. The index is parsed only if it contains the name.
 */
export function createTrackedTest(repo: Repo, env: Environment): (path: string) => boolean {
  const bytes = readFileIfExists(getIndexFile(repo)) ?? Buffer.alloc(0);
  const isPlain = bytes[7] !== 4 && !/^\s*splitindex/im.test(readRepoConfig(repo));
  const candidates = new Map<string, string[]>();
  let paths: string[] | undefined;
  return (path) => {
    const name = getBaseName(path);
    if (!candidates.has(name)) {
      const occurs = !isPlain || bytes.includes(encodePath(name));
      if (occurs) paths ??= [...readIndex(repo, env).entries.keys()];
      candidates.set(name, (occurs && paths?.filter((tracked) => tracked.includes(name))) || []);
    }
    return candidates.get(name)?.some((tracked) => isPathInside(tracked, path)) ?? false;
  };
}

/** Returns undefined for a split or sparse index, which does not list all entries. */
function parseIndex(bytes: Buffer, idSize: number, writtenMs: number): Index | undefined {
  if (bytes.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  const version = bytes.readUInt32BE(4);
  const offsets = new Map<string, number>();
  const index: Index = {
    entries: new Map(),
    skipped: new Set(),
    getStat(path) {
      const start = offsets.get(path);
      // A file modified in the same second as the index is racily clean.
      if (start === undefined || bytes.readUInt32BE(start + 8) >= Math.floor(writtenMs / 1000)) return undefined;
      return bytes.subarray(start, start + STAT_SIZE);
    },
  };
  let offset = 12;
  let previous: Buffer = Buffer.alloc(0);
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = offset;
    const flags = bytes.readUInt16BE(start + STAT_SIZE + idSize);
    offset = start + STAT_SIZE + idSize + (flags & EXTENDED ? 4 : 2);
    const extra = flags & EXTENDED ? bytes.readUInt16BE(offset - 2) : 0;
    let path: string;
    if (version === 4) {
      let dropped = -1;
      do dropped = ((dropped + 1) << 7) | (bytes.readUInt8(offset) & 0x7f);
      while (bytes.readUInt8(offset++) & 0x80);
      const end = bytes.indexOf(0, offset);
      previous = Buffer.concat([previous.subarray(0, previous.length - dropped), bytes.subarray(offset, end)]);
      [path, offset] = [decodePath(previous), end + 1];
    } else {
      const end = (flags & NAME_LENGTH) < NAME_LENGTH ? offset + (flags & NAME_LENGTH) : bytes.indexOf(0, offset);
      [path, offset] = [decodePath(bytes, offset, end), start + ((end - start + 8) & ~7)];
    }
    // An unterminated name would reset the offset and loop forever.
    if (offset <= start) return undefined;
    const id = bytes.toString('hex', start + STAT_SIZE, start + STAT_SIZE + idSize);
    const stage = `${bytes.readUInt32BE(start + 24).toString(8)} ${id} ${(flags & STAGE_AND_ASSUMED) | ((extra & INTENT_TO_ADD) << 16)}`;
    const isConflict = (flags & 0x3000) !== 0;
    index.entries.set(path, isConflict && index.entries.has(path) ? `${index.entries.get(path)},${stage}` : stage);
    if (!isConflict) offsets.set(path, start);
    if (extra & SKIP_WORKTREE) index.skipped.add(path);
  }
  while (offset + 8 <= bytes.length - idSize) {
    const [signature, end] = [
      bytes.toString('latin1', offset, offset + 4),
      offset + 8 + bytes.readUInt32BE(offset + 4),
    ];
    if (/^[a-z]/.test(signature)) return undefined;
    if (signature === 'TREE') index.trees = bytes.subarray(offset, end);
    offset = end;
  }
  return index;
}

/** Runs git to rewrite a copy of the index without the split and sparse extensions. */
function expandIndex(repo: Repo, env: Environment, bytes: Buffer): Buffer {
  const copy = join(tmpdir(), `agentworkforce-index-${randomUUID()}`);
  try {
    writeFileSync(copy, bytes, { mode: 0o600 });
    const settings = ['-c', 'index.sparse=false', '-c', 'core.splitIndex=false'];
    runGit(repo, env, [...settings, 'update-index', '--no-split-index', '--force-write-index'], {
      env: { GIT_INDEX_FILE: copy },
    });
    return readFileSync(copy);
  } finally {
    removeTree(copy);
  }
}
