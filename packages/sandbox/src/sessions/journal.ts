import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { linkOrCopy, removeTree, withParentDirectory } from '../disk/files.js';
import { fsyncPath, scheduleFsync } from '../disk/fsync.js';
import { computeBlobId, computeShortHash, startsWithFile } from '../disk/hashes.js';
import {
  type DiskPath,
  encodePath,
  getParentPath,
  lstatIfExists,
  readDirectoryIfExists,
  toDiskPath,
} from '../disk/paths.js';
import { appendLog, readLog } from '../disk/stored.js';
import { hasCode } from '../errors.js';
import type { Change } from '../git/state.js';
import type { OpenFiles } from '../open-files/open-files.js';
import { chooseWriteStrategy } from '../open-files/write-strategy.js';
import type { AncestorStore } from '../reconcile/ancestor-store.js';
import { AttributeCopier } from '../reconcile/attributes.js';
import {
  type FileState,
  getFileKind,
  hasSameContent,
  isSameState,
  readFileState,
  readSymlinkTarget,
  type ScannedFileState,
  toFileState,
} from '../reconcile/file-state.js';
import { ConcurrentModificationError, type Replacement, TreeWriter } from '../reconcile/write.js';
import type { ConflictCopy, FallbackBranch } from '../sandbox-types.js';

export interface FileEntry {
  type: 'file';
  path: string;
  before?: FileState;
  after?: FileState;
  /** The name of the replaced file in the session's `undo` directory. */
  saved?: string;
  time: number;
  /** The file was overwritten through its inode, which is not atomic. */
  inPlace?: true;
}

export interface GitEntry {
  type: 'git';
  repo: string;
  changes: Change[];
  commits: string[];
  /** The stashes before the changes, oldest first. */
  stashes: string[];
}

/**
 * A hard link, in the session's directory, to a file that a sync replaced or removed. A process that had the file open,
 * as with `make > log`, continues to write to it.
 */
export interface ReplacedEntry {
  type: 'replaced';
  path: string;
  /** Relative to the session's directory. */
  link: string;
  size: number;
  mtimeMs: number;
}

interface KeepOptions {
  /** The original stays where it can be written, so a hard link would not preserve its content. */
  staysInUse?: boolean;
}

export type JournalEntry =
  | FileEntry
  | ReplacedEntry
  | GitEntry
  | ({ type: 'aside' } & ConflictCopy)
  | ({ type: 'branch'; commits: string[] } & FallbackBranch)
  | { type: 'new-repo'; repo: string }
  | { type: 'new-worktree'; gitDir: string }
  | { type: 'unsynced'; reinstall: string[]; leftBehind: string[] }
  | { type: 'warning'; message: string };

/** A process has the project's file open, so it was not changed. */
export class FileInUseError extends ConcurrentModificationError {}

/** The names of the directories in `sessionDirectory` that hold conflict copies. */
export function listConflictCopyDirectories(sessionDirectory: string): string[] {
  return readDirectoryIfExists(sessionDirectory).filter((name) => name.startsWith('set-aside'));
}

/** All writes to the project's files go through the journal, which logs each change and saves the old content first. */
export class Journal {
  readonly entries: JournalEntry[];
  /** For each path, the mirror's replaced files that are still preserved. */
  readonly preservedFiles = new Map<string, ReplacedEntry[]>();
  private readonly lastWritten = new Map<string, FileState | undefined>();
  readonly writer: TreeWriter;
  readonly attributes: AttributeCopier;
  /** The size of the files that this process has saved for `undo`. */
  undoBytes = 0;

  constructor(
    readonly sessionId: string,
    readonly directory: string,
    private readonly projectRoot: string,
    readonly openFiles: OpenFiles,
  ) {
    this.entries = readLog(join(directory, 'journal'));
    this.attributes = new AttributeCopier(projectRoot, join(directory, 'attributes'));
    this.writer = new TreeWriter(projectRoot, sessionId, this.attributes);
  }

  add(entry: JournalEntry): void {
    appendLog(join(this.directory, 'journal'), entry);
    this.entries.push(entry);
  }

  warn(message: string): void {
    if (!this.entries.some((entry) => entry.type === 'warning' && entry.message === message))
      this.add({ type: 'warning', message });
  }

  /** Replaces, creates or removes a project path, and returns its new state. */
  change(
    path: string,
    current: ScannedFileState | undefined,
    next: Replacement | undefined,
    base?: AncestorStore,
  ): FileState | undefined {
    const after = next && toFileState(next);
    if (isSameState(current, after)) return after;
    const keepsBytes = current?.kind !== 'link' && hasSameContent(current, after);
    const strategy = chooseWriteStrategy(this.openFiles, this.projectRoot, path, current, after);
    if (strategy.type === 'blocked') throw new FileInUseError(`${path} was not changed: ${strategy.reason}`);
    const inPlace = strategy.type === 'in-place' || undefined;
    const beforeChange = (): void => {
      // A version that this session wrote is not saved again; otherwise a growing log would be saved at every line.
      const wasWrittenBySession = this.lastWritten.has(path) && hasSameContent(this.lastWritten.get(path), current);
      const saved =
        current?.kind === 'file' && !keepsBytes && !(wasWrittenBySession && after)
          ? this.save(path, next, inPlace)
          : undefined;
      this.add({
        type: 'file',
        path,
        before: current && toFileState(current),
        after,
        saved,
        time: Date.now(),
        inPlace,
      });
    };
    const onTempFile = (tempFile: DiskPath): void => {
      (after as FileState).content = base ? this.storeAgentVersion(tempFile, base) : computeBlobId(tempFile);
    };
    if (!next) this.writer.remove(path, current as ScannedFileState, { beforeChange });
    else if (current && keepsBytes) {
      this.writer.setMode(path, current, next.kind === 'folder' ? next.mode | 0o700 : next.mode, { beforeChange });
    } else this.writer.put(path, current, next, { beforeChange, onTempFile, inPlace });
    if (current?.kind === 'file' && !keepsBytes && base?.isBusy(path)) removeTree(this.getUndoFile(current.content));
    if (!keepsBytes) this.lastWritten.set(path, after);
    return after;
  }

  /** Saves a write that does not reach the project. Without `file`, it reports a rejected deletion. */
  saveConflictCopy(path: string, reason: string, file: DiskPath | undefined, options?: KeepOptions): void {
    if (file) this.add({ type: 'aside', path, reason, keptAt: this.saveFile('set-aside', path, file, options) });
    else this.warn(`${path} was not deleted: ${reason}`);
  }

  /** Saves the `files` of the data store at `path` below one directory, as a single conflict copy. */
  saveStoreConflictCopy(path: string, reason: string, root: string, files: string[], options?: KeepOptions): void {
    const [first] = files;
    if (first === undefined) {
      this.saveConflictCopy(path, reason, undefined);
      return;
    }
    let area = 'set-aside';
    for (
      let round = 2;
      [path, ...files].some((file) => lstatIfExists(toDiskPath(join(this.directory, area), file)));
      round++
    )
      area = `set-aside-${round}`;
    for (const file of files)
      if (getFileKind(lstatIfExists(toDiskPath(root, file))))
        this.saveFile(area, file, toDiskPath(root, file), options);
    this.add({
      type: 'aside',
      path,
      reason,
      keptAt: join(this.directory, area, first.startsWith(`${path}/`) ? path : first),
    });
  }

  /** Saves `file` at `path` below the session's `area` directory, or below `<area>-<n>` if that path is taken. */
  saveFile(area: string, path: string, file: DiskPath, { staysInUse = false }: KeepOptions = {}): string {
    for (let round = 1; ; round++) {
      const root = join(this.directory, round === 1 ? area : `${area}-${round}`);
      try {
        mkdirSync(toDiskPath(root, getParentPath(path)), { recursive: true });
        if (lstatIfExists(toDiskPath(root, path))) continue;
        if (lstatSync(file).isSymbolicLink()) symlinkSync(encodePath(readSymlinkTarget(file)), toDiskPath(root, path));
        else {
          (staysInUse ? copyFile : linkOrCopy)(file, toDiskPath(root, path));
          scheduleFsync(join(root, path));
        }
        return join(root, path);
      } catch (error) {
        if (!hasCode(error, 'EEXIST', 'ENOTDIR') || !lstatIfExists(file)) throw error;
      }
    }
  }

  /** Completes an `inPlace` write that a crash interrupted, unless the file has been edited since. */
  finishInterruptedWrite(): void {
    const entry = this.entries.findLast((candidate) => candidate.type === 'file');
    if (!entry?.inPlace || !entry.after) return;
    const tempFile = this.writer.getTempFile(entry.path);
    const target = toDiskPath(this.projectRoot, entry.path);
    if (!hasSameContent(readFileState(tempFile), entry.after) || !lstatIfExists(target)?.isFile()) return;
    if (startsWithFile(tempFile, target)) this.writer.overwriteFromTempFile(entry.path, entry.after.mode);
  }

  recordReplacedFile(path: string, link: string): ReplacedEntry {
    const { size, mtimeMs } = lstatSync(join(this.directory, link));
    const entry: ReplacedEntry = { type: 'replaced', path, link, size, mtimeMs };
    this.add(entry);
    return entry;
  }

  /** The directory of a repository's git objects that only `undo` needs. */
  getObjectsDirectory(repo: string): string {
    return this.getUndoFile(`objects-${computeShortHash(repo)}`);
  }

  getUndoFile(name: string): string {
    return join(this.directory, 'undo', name);
  }

  /** A hard link takes no space, and also receives later writes through open descriptors. */
  private save(path: string, next: FileState | undefined, inPlace = false): string {
    const name = `${this.entries.length}-${Math.random().toString(36).slice(2, 8)}`;
    const [file, saved] = [toDiskPath(this.projectRoot, path), this.getUndoFile(name)];
    const { nlink, size } = lstatSync(file);
    withParentDirectory(saved, () => (nlink > 1 || inPlace ? copyFile : linkOrCopy)(file, saved));
    if (inPlace) fsyncPath(saved);
    this.undoBytes += size;
    const wasSetAside = (): boolean => this.entries.some((entry) => entry.type === 'aside' && entry.path === path);
    if (nlink > 1 && next && !wasSetAside())
      this.warn(`${path} was a hard link; its other paths keep the earlier content`);
    this.recordReplacedFile(path, `undo/${name}`);
    return name;
  }

  /** Stores the agent's text with the session, for `diff` and in case an editor overwrites it. */
  private storeAgentVersion(tempFile: DiskPath, base: AncestorStore): string {
    const content = base.storeText(tempFile, lstatSync(tempFile).size);
    const kept = this.getUndoFile(content);
    if (lstatIfExists(base.getTextFile(content)) && !lstatIfExists(kept))
      withParentDirectory(kept, () => linkOrCopy(base.getTextFile(content), kept));
    return content;
  }
}
