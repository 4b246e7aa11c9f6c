import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runBulk } from '../disk/bulk.js';
import { readFileIfExists, removeTree, withParentDirectory } from '../disk/files.js';
import { NO_FINGERPRINT } from '../disk/fingerprint.js';
import { computeBlobId, computeBlobIdFromBytes } from '../disk/hashes.js';
import { type DiskPath, listAncestors, lstatIfExists, readDirectoryIfExists } from '../disk/paths.js';
import { appendLog, readLog, writeStored } from '../disk/stored.js';
import type { FileKind, FileState, Side } from './file-state.js';

/** A path's state at the last sync, and each side's fingerprint at that time. */
export interface AncestorEntry extends AncestorState, Record<Side, number> {}

export interface AncestorState extends FileState {
  /** The file's size, if its blob id came from git's index instead of its content. */
  indexedSize?: number;
}

type Row =
  | [path: string, kind: FileKind, mode: number, content: string, project: number, mirror: number, vouchedSize?: number]
  | [gone: string];

const MAX_STORED_TEXT_BYTES = 2 << 20;
const MAX_STORED_REVISIONS = 10;
const ROWS_PER_LINE = 5000;

/** The common ancestor of project and mirror. It is an append-only log, so saving is proportional to the changes. */
export class AncestorStore {
  readonly entries = new Map<string, AncestorEntry>();
  private readonly unsaved = new Set<string>();
  private readonly removedDirectories = new Set<string>();
  private readonly revisions = new Map<string, number>();
  private readonly file: string;
  private readonly texts: string;
  private rowsOnDisk = 0;

  constructor(directory: string) {
    this.file = join(directory, 'base');
    this.texts = join(directory, 'texts');
    for (const { rows } of readLog<{ rows: Row[] }>(this.file)) {
      this.rowsOnDisk += rows.length;
      for (const row of rows) {
        if (row.length === 1) this.entries.delete(row[0]);
        else
          this.entries.set(row[0], {
            kind: row[1],
            mode: row[2],
            content: row[3],
            project: row[4],
            mirror: row[5],
            indexedSize: row[6] ?? undefined,
          });
      }
    }
  }

  record(
    path: string,
    version: AncestorState | undefined,
    project: number = NO_FINGERPRINT,
    mirror: number = NO_FINGERPRINT,
  ): void {
    const old = this.entries.get(path);
    if (old?.kind === 'folder' && version?.kind !== 'folder') this.removedDirectories.add(path);
    if (!version) {
      if (this.entries.delete(path)) this.unsaved.add(path);
      return;
    }
    const { kind, mode, content, indexedSize: vouchedSize } = version;
    if (
      old?.project === project &&
      old.mirror === mirror &&
      old.content === content &&
      old.mode === mode &&
      old.kind === kind
    )
      return;
    if (old?.kind === 'file' && old.content !== content) {
      this.revisions.set(path, (this.revisions.get(path) ?? 0) + 1);
      if (this.isBusy(path)) removeTree(this.getTextFile(old.content));
    }
    this.entries.set(path, { kind, mode, content, project, mirror, indexedSize: vouchedSize });
    this.unsaved.add(path);
  }

  /** A file such as a log changes so often that keeping each of its versions would fill the disk. */
  isBusy(path: string): boolean {
    return (this.revisions.get(path) ?? 0) > MAX_STORED_REVISIONS;
  }

  /** Makes the next full pass rescan `path`, and list it if it is a directory. */
  invalidate(path: string): void {
    this.record(path, this.entries.get(path));
  }

  /** The paths whose fingerprint on `side` differs from the recorded one. */
  listDirtyPaths(side: Side, root: string): string[] {
    const paths = [...this.entries.keys()];
    const fingerprints = runBulk({ operation: 'stamp', from: root, paths });
    const dirtyPaths: string[] = [];
    let item = 0;
    for (const entry of this.entries.values()) {
      if (entry[side] !== fingerprints[item]) dirtyPaths.push(paths[item] as string);
      item++;
    }
    return dirtyPaths;
  }

  /** Returns a file's blob id, and stores a text file's content as the ancestor of a later merge. */
  storeText(file: DiskPath, size: number): string {
    if (size > MAX_STORED_TEXT_BYTES) return computeBlobId(file);
    const bytes = readFileSync(file);
    const content = computeBlobIdFromBytes(bytes);
    const kept = this.getTextFile(content);
    if (!bytes.includes(0) && lstatIfExists(kept)?.size !== bytes.length)
      withParentDirectory(kept, () => writeFileSync(kept, bytes, { mode: 0o600 }));
    return content;
  }

  getTextFile(content: string): string {
    return `${this.texts}/${content}`;
  }

  readText(content: string): Buffer | undefined {
    const bytes = readFileIfExists(this.getTextFile(content));
    return bytes && computeBlobIdFromBytes(bytes) === content ? bytes : undefined;
  }

  /** One line holds a whole pass, so a directory's fingerprint is never saved without its entries. */
  save(): void {
    if (this.removedDirectories.size > 0) {
      for (const path of this.entries.keys()) {
        if (listAncestors(path).some((directory) => this.removedDirectories.has(directory)))
          this.record(path, undefined);
      }
      this.removedDirectories.clear();
    }
    if (this.unsaved.size === 0) return;
    appendLog(this.file, { rows: [...this.unsaved].map((path) => this.toRow(path)) });
    this.rowsOnDisk += this.unsaved.size;
    this.unsaved.clear();
  }

  /** Compacts a long log and removes unreferenced texts. Call it only while the mirror has no unsynced changes. */
  compact(): void {
    if (this.rowsOnDisk < this.entries.size * 1.5 + 100) return;
    const rows = [...this.entries.keys()].map((path) => this.toRow(path));
    writeStored(this.file, { rows: [] });
    for (let start = 0; start < rows.length; start += ROWS_PER_LINE) {
      appendLog(this.file, { rows: rows.slice(start, start + ROWS_PER_LINE) });
    }
    this.rowsOnDisk = rows.length;
    const used = new Set(rows.map((row) => row[3]));
    for (const content of readDirectoryIfExists(this.texts)) if (!used.has(content)) removeTree(this.texts, content);
  }

  private toRow(path: string): Row {
    const entry = this.entries.get(path);
    return entry
      ? [path, entry.kind, entry.mode, entry.content, entry.project, entry.mirror, entry.indexedSize]
      : [path];
  }
}
