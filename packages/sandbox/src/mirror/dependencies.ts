import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createSharedArray, runBulk } from '../disk/bulk.js';
import { type BulkJob, FAILED, runBulkItem } from '../disk/bulk-jobs.js';
import { removeTree } from '../disk/files.js';
import { computeTrustedFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { computeBlobId } from '../disk/hashes.js';
import { encodePath, isPathInside, lstatIfExists, readDirectoryIfExists, toDiskPath } from '../disk/paths.js';
import { readStored, writeStored } from '../disk/stored.js';
import { createMirrorError, hasCode, ignoreErrors } from '../errors.js';
import { readSymlinkTarget } from '../reconcile/file-state.js';
import type { Progress } from '../sandbox-types.js';
import { StatCache } from './stat-cache.js';
import type { SyncContext } from './sync-context.js';

/** Tools write these inside dependency directories at run time. They are not copied. */
export const CACHES: string[] = ['.cache', '.vite', '.vite-temp', '.tmp', '__pycache__'];
/** Executable scripts and editable installs contain the project's absolute path. */
const EMBEDS_PROJECT_PATH =
  /(?:^|\/)(?:\.bin|(?:\.?venv|\.?env)\/bin)\/[^/]+$|(?:\.pth|\.egg-link|\/__editable__[^/]*\.py)$/;

export interface RefreshOptions {
  /** Whether `root` may be hard-linked. A write through a hard link would modify the project's file. */
  mayLink?: (root: string) => boolean;
  onProgress?: Progress;
}

/** Dependency directories, which are copied from the project to the mirror and never synced back. */
export class Dependencies {
  roots: string[];
  /** Has a row for each directory, and for each file that is a copy. */
  private readonly table: StatCache;
  private readonly file: string;
  private readonly queued = new Set<string>();
  private touched: string[] = [];
  private pendingFiles: string[] = [];

  constructor(private readonly context: SyncContext) {
    this.file = join(context.slot.directory, 'dependencies.json');
    this.roots = readStored<{ roots: string[] }>(this.file)?.roots ?? [];
    this.table = new StatCache(join(context.slot.directory, 'dependency-stamps.json'));
  }

  /** The paths that the mirror lacks or has in an older version. */
  listStalePaths(roots: string[]): string[] {
    const { project, mirror } = this.context.roots;
    const missing = roots.filter(
      (root) =>
        (!this.isTracked(root) || !lstatIfExists(toDiskPath(mirror, root))) && lstatIfExists(toDiskPath(project, root)),
    );
    return [...new Set([...this.table.listChangedPaths('project', project), ...missing])];
  }

  /** Updates the mirror's `roots` from the project, only where a fingerprint has changed. Returns the bytes copied. */
  refresh(roots: string[], { mayLink, onProgress }: RefreshOptions = {}): number {
    const stale = this.listStalePaths(roots);
    const formerRoots = this.roots.filter((root) => !roots.includes(root));
    if (stale.length + formerRoots.length === 0) return 0;
    // A former root is an ordinary directory now, or has been removed.
    if (formerRoots.length > 0)
      for (const path of this.table.rows.keys())
        if (!roots.some((root) => isPathInside(path, root))) this.table.rows.delete(path);
    let bytes = 0;
    for (const root of roots) {
      for (const path of stale.filter((candidate) => isPathInside(candidate, root)).sort()) this.repair(path);
      bytes += this.copyPendingFiles(mayLink?.(root) ?? false, onProgress);
    }
    for (const path of stale) if (!roots.some((root) => isPathInside(path, root))) this.table.rows.delete(path);
    this.roots = roots.filter((root) => lstatIfExists(toDiskPath(this.context.roots.project, root)));
    this.table.save();
    writeStored(this.file, { roots: this.roots });
    return bytes;
  }

  /**
   * The paths that the agent has added, changed or deleted below each of `roots`. Whatever it touched is repaired by
   * the next refresh.
   */
  listMirrorChanges(roots: string[]): Map<string, string[]> {
    const { mirror } = this.context.roots;
    const touched = this.table.listChangedPaths('mirror', mirror);
    for (const path of touched) this.table.rows.set(path, { project: NO_FINGERPRINT, mirror: NO_FINGERPRINT });
    if (touched.length > 0) this.table.save();
    return new Map(
      roots.map((root) => {
        const starts = touched.filter((path) => isPathInside(path, root));
        if (!this.isTracked(root) && lstatIfExists(toDiskPath(mirror, root))) starts.push(root);
        return [root, [...new Set(starts.flatMap((path) => this.listDifferences(path)))]];
      }),
    );
  }

  hasMirrorChanges(roots: string[]): boolean {
    return [...this.listMirrorChanges(roots).values()].some((paths) => paths.length > 0);
  }

  private isTracked(root: string): boolean {
    return this.roots.includes(root) && !this.table.isEmpty;
  }

  /** Paths that have a row are skipped: their own fingerprints show whether they have changed. */
  private listDifferences(path: string): string[] {
    const [source, copy] = this.statBothSides(path);
    if (!copy?.isDirectory()) return this.isCurrent(path, source, copy) ? [] : [path];
    const children = this.listChildren(path).filter((child) => !this.table.rows.has(child));
    return [...(source?.isDirectory() ? [] : [path]), ...children.flatMap((child) => this.listDifferences(child))];
  }

  private repair(path: string): void {
    const { mirror } = this.context.roots;
    const parent = path.includes('/')
      ? lstatIfExists(toDiskPath(mirror, path.slice(0, path.lastIndexOf('/'))))
      : lstatIfExists(mirror);
    const [source, copy] = this.statBothSides(path);
    if (this.queued.has(path)) return;
    if (source?.isDirectory() && copy?.isDirectory()) {
      this.track(path, source);
      for (const child of this.listChildren(path)) {
        if (!this.table.rows.has(child) || !lstatIfExists(toDiskPath(mirror, child))) this.repair(child);
      }
      return;
    }
    const isCopy = this.table.rows.delete(path);
    if (!isCopy && (source?.isFile() ? source.ino === copy?.ino : this.isCurrent(path, source, copy))) return;
    if (!parent?.isDirectory()) return;
    removeTree(mirror, path);
    if (source) this.create(path, source);
  }

  private create(path: string, entry: Pick<Stats, 'isDirectory' | 'isSymbolicLink' | 'isFile'>): void {
    const { roots, rules } = this.context;
    if (rules.isHidden(path, entry.isDirectory())) return;
    const [source, target] = [toDiskPath(roots.project, path), toDiskPath(roots.mirror, path)];
    this.queued.add(path);
    try {
      if (entry.isFile()) this.pendingFiles.push(path);
      else if (entry.isSymbolicLink())
        symlinkSync(encodePath(this.context.mapSymlinkTarget(path, readSymlinkTarget(source))), target);
      else if (entry.isDirectory()) {
        mkdirSync(target);
        this.track(path, lstatSync(source));
        for (const child of readdirSync(source, { withFileTypes: true })) {
          if (!CACHES.includes(child.name)) this.create(`${path}/${child.name}`, child);
        }
      }
    } catch (error) {
      if (!hasCode(error, 'ENOENT', 'EACCES')) throw error;
    }
  }

  /** Copies `pendingFiles`, as clones where the file system supports that. Returns the bytes copied. */
  private copyPendingFiles(mayLink: boolean, onProgress?: Progress): number {
    const { roots, visibleRoot } = this.context;
    const job = { from: roots.project, to: roots.mirror };
    let paths =
      visibleRoot === roots.project ? this.pendingFiles : this.pendingFiles.filter((path) => !this.rewrite(path));
    if (mayLink) {
      const links = runBulk({ ...job, operation: 'link', paths }, onProgress);
      paths = paths.filter((_, n) => links[n] === FAILED);
    }
    const sources = { stamps: createSharedArray(paths.length), sizes: createSharedArray(paths.length) };
    const copying: BulkJob = { ...job, operation: 'copy', paths, sources };
    runBulk(copying, onProgress).forEach((fingerprint, n) => {
      const mirror = fingerprint === FAILED ? retryCopy(copying, n) : fingerprint;
      if (mirror !== FAILED) this.table.rows.set(paths[n] as string, { project: sources.stamps[n] as number, mirror });
    });
    runBulk({ operation: 'stamp', from: roots.mirror, paths: this.touched }).forEach((mirror, n) => {
      const path = this.touched[n] as string;
      const project = mirror === FAILED ? undefined : this.table.rows.get(path)?.project;
      this.table.rows.set(path, { project: project ?? NO_FINGERPRINT, mirror });
    });
    [this.touched, this.pendingFiles] = [[], []];
    this.queued.clear();
    return sources.sizes.reduce((sum, size) => sum + size, 0);
  }

  private rewrite(path: string): boolean {
    const { project, mirror } = this.context.roots;
    const stats = EMBEDS_PROJECT_PATH.test(path) ? lstatIfExists(toDiskPath(project, path)) : undefined;
    const content = stats && this.readRewrittenContent(path, stats);
    if (!stats || content === undefined) return false;
    writeFileSync(toDiskPath(mirror, path), content, { mode: stats.mode });
    utimesSync(toDiskPath(mirror, path), stats.mtimeMs / 1000, stats.mtimeMs / 1000);
    this.track(path, stats);
    return true;
  }

  /** The project's file with the mirror's path in place of the project's, or undefined if it needs no rewriting. */
  private readRewrittenContent(path: string, stats: Stats): string | undefined {
    const { project, mirror } = this.context.roots;
    const bytes = stats.size < 1 << 20 ? readFileSync(toDiskPath(project, path)) : undefined;
    if (!bytes?.includes(project) || bytes.includes(0)) return undefined;
    const projectPattern = new RegExp(`${project.replace(/[^\w/]/g, '\\$&')}(?![\\w.-])`, 'g');
    return bytes.toString().replace(projectPattern, () => mirror);
  }

  /** Equal modification times are not sufficient: both sides can be written in one clock tick. */
  private isUnchangedCopy(path: string, source: Stats, copy: Stats): boolean {
    if (source.ino === copy.ino && source.dev === copy.dev) return true;
    if (Math.abs(source.mtimeMs - copy.mtimeMs) >= 0.01) return false;
    const { project, mirror } = this.context.roots;
    const copyPath = toDiskPath(mirror, path);
    const hasExpectedContent = (): boolean =>
      (source.size === copy.size && computeBlobId(toDiskPath(project, path)) === computeBlobId(copyPath)) ||
      (EMBEDS_PROJECT_PATH.test(path) && this.readRewrittenContent(path, source) === readFileSync(copyPath, 'utf8'));
    return ignoreErrors(hasExpectedContent) ?? false;
  }

  private isCurrent(path: string, source: Stats | undefined, copy: Stats | undefined): boolean {
    if (!source || !copy) return !copy && (!source || this.context.rules.isHidden(path, source.isDirectory()));
    if (!source.isSymbolicLink() || !copy.isSymbolicLink())
      return source.isFile() && copy.isFile() && this.isUnchangedCopy(path, source, copy);
    const { roots } = this.context;
    return (
      this.context.mapSymlinkTarget(path, readSymlinkTarget(toDiskPath(roots.project, path))) ===
      readSymlinkTarget(toDiskPath(roots.mirror, path))
    );
  }

  private track(path: string, source: Stats): void {
    this.table.rows.set(path, { project: computeTrustedFingerprint(source), mirror: NO_FINGERPRINT });
    this.touched.push(path);
  }

  private statBothSides(path: string): (Stats | undefined)[] {
    return Object.values(this.context.roots).map((root) => lstatIfExists(toDiskPath(root, path)));
  }

  private listChildren(directory: string): string[] {
    const names = Object.values(this.context.roots).flatMap((root) =>
      readDirectoryIfExists(toDiskPath(root, directory)),
    );
    return [...new Set(names)].filter((name) => !CACHES.includes(name)).map((name) => `${directory}/${name}`);
  }
}

/**
 * A bulk job does not report error codes. On retry, a missing or unreadable file is skipped and other errors are
 * thrown.
 */
function retryCopy(job: BulkJob, item: number): number {
  try {
    return runBulkItem(job, item);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'EACCES', 'EEXIST')) return FAILED;
    throw createMirrorError(job.paths[item] as string, error);
  }
}
