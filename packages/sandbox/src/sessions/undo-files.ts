import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { findBlockedStoreFiles } from '../data-stores/undo-check.js';
import { readFileIfExists } from '../disk/files.js';
import { getParentPath, listAncestors, lstatIfExists, readDirectoryIfExists, toDiskPath } from '../disk/paths.js';
import { chooseWriteStrategy } from '../open-files/write-strategy.js';
import { hasSameContent, isSameState, readFileState, type ScannedFileState } from '../reconcile/file-state.js';
import { MAX_MERGE_BYTES, mergeBytes } from '../reconcile/merge.js';
import type { Replacement } from '../reconcile/write.js';
import type { Environment } from '../sandbox-types.js';
import type { FileEntry, Journal } from './journal.js';

/** The longest time span of deletions that may be part of the mirror's removal. */
const RECENT_MS = 60_000;
const GAP_MS = 3000;

export interface FileUndoResult {
  restored: string[];
  /** Some files were left because a process has them open. The session can be undone again later. */
  retryable: boolean;
  /**
   * Files that were not restored, and where their earlier content is. Without a `reason`, the user has changed them
   * since.
   */
  left: { path: string; keptAt?: string; reason?: string }[];
}

/** Reverts `entries`, newest first, except where that would lose the user's later edits. */
export function undoFiles(
  journal: Journal,
  projectRoot: string,
  entries: FileEntry[],
  env: Environment,
): FileUndoResult {
  const { writer, openFiles, attributes } = journal;
  const steps = coalesceEntries(entries).reverse();
  const replacedPaths = [...new Set(steps.flatMap(({ path, after }) => (after?.kind === 'file' ? path : [])))];
  openFiles.reset();
  openFiles.prefetch(projectRoot, replacedPaths);
  attributes.prefetch(replacedPaths);
  const { reasons, inUsePaths } = findBlockedStoreFiles(openFiles, projectRoot, steps);
  const savedSizes = new Map(
    journal.entries.flatMap((entry) => (entry.type === 'replaced' ? [[entry.link, entry.size]] : [])),
  );
  const restored = new Set<string>();
  const left = new Map<string, string | undefined>();
  const revertChange = (
    step: FileEntry,
    current: ScannedFileState,
    source: string | undefined,
  ): Replacement | undefined => {
    const { path, before, after } = step;
    if (before?.kind !== 'file' || after?.kind !== 'file' || current.kind !== 'file' || current.size > MAX_MERGE_BYTES)
      return undefined;
    const [user, original] = [
      readFileSync(toDiskPath(projectRoot, path)),
      readFileIfExists(journal.getUndoFile(after.content)),
    ];
    const bytes = hasSameContent(before, after)
      ? user
      : original && source && mergeBytes({ user, original, other: readFileSync(source) }, journal.directory, env);
    return bytes ? { ...before, mode: current.mode === after.mode ? before.mode : current.mode, bytes } : undefined;
  };
  for (const { path, after } of entries) {
    // The agent may have made a directory read-only. A later step removes it or restores its mode.
    const isClosed = after?.kind === 'folder' && (after.mode & 0o700) !== 0o700;
    if (isClosed && isSameState(readFileState(toDiskPath(projectRoot, path)), after))
      chmodSync(toDiskPath(projectRoot, path), after.mode | 0o700);
  }
  for (const step of steps) {
    const { path, before, after, saved } = step;
    const file = toDiskPath(projectRoot, path);
    const kept = before?.kind === 'file' ? journal.getUndoFile(saved ?? before.content) : undefined;
    const isTruncated = kept !== undefined && (lstatIfExists(kept)?.size ?? 0) < (savedSizes.get(`undo/${saved}`) ?? 0);
    if (isTruncated) reasons.set(path, 'its saved version is missing or truncated');
    const source = kept && !isTruncated && lstatIfExists(kept) ? kept : undefined;
    const current = readFileState(file);
    if (isSameState(current, before)) continue;
    const isDirectory = (before ?? after)?.kind === 'folder';
    const isInUse = current?.kind === 'folder' && before?.kind !== 'folder' && readDirectoryIfExists(file).length > 0;
    const isLost = before?.kind === 'file' && !hasSameContent(before, after) && !source;
    const isEdited = !hasSameContent(current, after);
    const merged = isEdited && current && !isLost ? revertChange(step, current, source) : undefined;
    const strategy = chooseWriteStrategy(openFiles, projectRoot, path, current, before);
    if (strategy.type === 'blocked') {
      reasons.set(path, strategy.reason);
      inUsePaths.add(path);
    }
    if (
      left.has(path) ||
      reasons.has(path) ||
      (isEdited && !merged) ||
      isInUse ||
      isLost ||
      !createParentDirectory(projectRoot, path)
    ) {
      if (!isDirectory) left.set(path, source ?? left.get(path));
      continue;
    }
    const inPlace = strategy.type === 'in-place';
    const beforeChange = (): void => {
      if (current?.kind === 'file') journal.saveFile('undone', path, file, { staysInUse: inPlace });
    };
    const hooks = { beforeChange, inPlace };
    if (merged) writer.put(path, current, merged, hooks);
    else if (before && hasSameContent(before, after)) writer.setMode(path, current as ScannedFileState, before.mode);
    else if (before) writer.put(path, current, { ...before, source }, hooks);
    else writer.remove(path, current as ScannedFileState, hooks);
    if (!isDirectory) restored.add(path);
  }
  attributes.clear();
  return {
    retryable: [...left.keys()].some((path) => inUsePaths.has(path)),
    restored: [...restored].filter((path) => !left.has(path)).sort(),
    left: [...left].map(([path, keptAt]) => ({ path, keptAt, reason: reasons.get(path) })),
  };
}

/** Restores the last deletions, which were synced from a mirror that was being removed file by file. */
export function restoreRecentDeletions(journal: Journal, projectRoot: string, env: Environment): void {
  const run: FileEntry[] = [];
  for (const entry of listFileEntries(journal).reverse()) {
    const next = run[0]?.time;
    if (
      entry.after ||
      (next !== undefined && (next - entry.time > GAP_MS || (run.at(-1) as FileEntry).time - entry.time > RECENT_MS))
    )
      break;
    run.unshift(entry);
  }
  undoFiles(journal, projectRoot, run, env);
  for (const { path, before } of run) journal.add({ type: 'file', path, after: before, time: Date.now() });
}

export function listFileEntries(journal: Journal): FileEntry[] {
  return journal.entries.filter((entry) => entry.type === 'file');
}

/**
 * Coalesces a path's consecutive changes, unless the user changed it in between or a directory was created or removed.
 */
function coalesceEntries(entries: FileEntry[]): FileEntry[] {
  const steps: FileEntry[] = [];
  const latest = new Map<string, FileEntry>();
  for (const entry of entries) {
    const last = latest.get(entry.path);
    const replacesFile =
      last?.after && entry.after && last.after.kind !== 'folder' && hasSameContent(last.after, entry.before);
    if (last && replacesFile) {
      if (hasSameContent(last.before, last.after)) last.saved ??= entry.saved;
      last.after = entry.after;
    } else {
      latest.set(entry.path, { ...entry });
      steps.push(latest.get(entry.path) as FileEntry);
    }
  }
  return steps;
}

function createParentDirectory(projectRoot: string, path: string): boolean {
  const directory = toDiskPath(projectRoot, getParentPath(path));
  if (listAncestors(path).some((ancestor) => lstatIfExists(toDiskPath(projectRoot, ancestor))?.isDirectory() === false))
    return false;
  mkdirSync(directory, { recursive: true });
  return true;
}
