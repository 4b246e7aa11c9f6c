import { spawnSync } from 'node:child_process';
import { chmodSync, closeSync, mkdirSync, mkdtempSync, openSync, readSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { removeTree } from '../disk/files.js';
import { type DiskPath, encodePath, getParentPath, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { SandboxError } from '../errors.js';
import { Slot } from '../mirror/slot.js';
import { OpenFiles } from '../open-files/open-files.js';
import { type FileState, hasSameContent, readFileState } from '../reconcile/file-state.js';
import type { Environment, SessionRecord } from '../sandbox-types.js';
import { Journal } from './journal.js';
import { getSessionDirectory } from './record-file.js';
import { Session } from './session.js';
import { type FileChange, listNetChanges, listPendingChanges } from './summary.js';
import { listFileEntries } from './undo-files.js';

const CHUNK_BYTES = 2 ** 20;
const MAX_HEADER_LENGTH = 2 ** 16;
const HEADER = /\ndiff --git ("?)[ab]\/([^\n]*) ("?)[ab]\/\2(?=\n|$)/g;

export interface SessionDiff {
  files: { path: string; change: 'added' | 'deleted' | 'modified' }[];
  /** Streams the patch in git's format, so `git apply` takes it. Each call runs git. */
  readPatch(): Generator<Buffer>;
}

type Bytes = { file: DiskPath } | { bytes: Buffer } | undefined;
interface Comparison extends FileChange {
  getBytes(side: 'before' | 'after'): Bytes;
}

/** A session's changes, whether synced or pending. */
export function diffSession(home: string, record: SessionRecord, env: Environment): SessionDiff {
  const slot = Slot.fromMirror(record.mirror);
  const lease = slot.getLease(record);
  const held = lease ? listMirrorChanges(new Session(home, slot, lease, env)) : [];
  const byPath = new Map(listJournalChanges(home, record, env).map((comparison) => [comparison.path, comparison]));
  for (const comparison of held) byPath.set(comparison.path, comparison);
  const comparisons = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  const isFile = (version: FileState | undefined): boolean => version !== undefined && version.kind !== 'folder';
  return {
    files: comparisons
      .filter(({ before, after }) => isFile(before) || isFile(after))
      .map(({ path, before, after }) => ({
        path,
        change: !isFile(before) ? 'added' : isFile(after) ? 'modified' : 'deleted',
      })),
    readPatch: () => generatePatch(comparisons, env),
  };
}

function listMirrorChanges({ sync, context }: Session): Comparison[] {
  if (sync.findMissingSide() === 'project') {
    throw new SandboxError('project-missing', `${context.roots.project} is gone or empty`, {
      hint: `If you moved it, run this in its new place. The session's work is in ${context.roots.mirror}.`,
    });
  }
  if (sync.findMissingSide()) return [];
  return listPendingChanges(sync).observations.map(({ path, base, project, mirror }) => ({
    path,
    before: base,
    after: mirror,
    getBytes(side) {
      if (side === 'after') return { file: toDiskPath(context.roots.mirror, path) };
      if (hasSameContent(base, project)) return { file: toDiskPath(context.roots.project, path) };
      const bytes = base && context.readAncestorText(path, base.content);
      return bytes && { bytes };
    },
  }));
}

function listJournalChanges(home: string, record: SessionRecord, env: Environment): Comparison[] {
  const journal = new Journal(record.id, getSessionDirectory(home, record.id), record.projectRoot, new OpenFiles(env));
  const saved = new Map(
    listFileEntries(journal).flatMap(({ before, saved: name }) =>
      before && name ? [[before.content, name] as const] : [],
    ),
  );
  return listNetChanges(journal).map((change) => ({
    ...change,
    getBytes(side) {
      const { content } = change[side] as FileState;
      const kept = journal.getUndoFile(saved.get(content) ?? content);
      if (lstatIfExists(kept)) return { file: kept };
      const file = toDiskPath(record.projectRoot, change.path);
      return readFileState(file)?.content === content ? { file } : undefined;
    },
  }));
}

function* generatePatch(comparisons: Comparison[], env: Environment): Generator<Buffer> {
  const directory = mkdtempSync(join(tmpdir(), 'agentworkforce-diff-'));
  try {
    for (const [side, name] of [
      ['before', 'a'],
      ['after', 'b'],
    ] as const) {
      mkdirSync(join(directory, name));
      for (const comparison of comparisons) writeDiffInput(join(directory, name), comparison, side);
    }
    const args = [
      'diff',
      '--no-index',
      '--no-prefix',
      '--no-color',
      '--no-ext-diff',
      '--no-renames',
      '--binary',
      '--output=patch',
      'a',
      'b',
    ];
    const { status, stderr, error } = spawnSync('git', args, { cwd: directory, env, encoding: 'utf8' });
    if (status !== 0 && status !== 1)
      throw new SandboxError('git-failed', `git diff failed: ${stderr || error?.message}`);
    yield* readPatchFile(join(directory, 'patch'));
  } finally {
    removeTree(directory);
  }
}

/** For a file on one side only, git names that side's directory twice in the header; this corrects it. */
function* readPatchFile(file: string): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    // Text is held back from its last newline on, so that no header is split. The first newline is not in the patch.
    let heldText = '\n';
    let skippedLength = 1;
    while (true) {
      const byteCount = readSync(descriptor, chunk);
      const text = heldText + chunk.toString('latin1', 0, byteCount);
      const lineStart = text.lastIndexOf('\n');
      const end =
        byteCount > 0 && lineStart >= 0 && text.length - lineStart < MAX_HEADER_LENGTH ? lineStart : text.length;
      heldText = text.slice(end);
      const corrected = text.slice(0, end).replace(HEADER, '\ndiff --git $1a/$2 $3b/$2');
      if (corrected.length > skippedLength) yield Buffer.from(corrected.slice(skippedLength), 'latin1');
      if (end > 0) skippedLength = 0;
      if (byteCount === 0) return;
    }
  } finally {
    closeSync(descriptor);
  }
}

function writeDiffInput(root: string, comparison: Comparison, side: 'before' | 'after'): void {
  const version = comparison[side];
  if (!version || version.kind === 'folder') return;
  const target = toDiskPath(root, comparison.path);
  mkdirSync(toDiskPath(root, getParentPath(comparison.path)), { recursive: true });
  if (version.kind === 'link') {
    symlinkSync(encodePath(version.content), target);
    return;
  }
  const source = comparison.getBytes(side);
  if (source && 'file' in source) copyFile(source.file, target);
  else writeFileSync(target, source?.bytes ?? `(content ${version.content} is no longer kept)\n`);
  chmodSync(target, version.mode | 0o600);
}
