import type { Stats } from 'node:fs';
import { type ExcludedStore, StoreFilter } from '../data-stores/store-filter.js';
import { computeFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { computeBlobId } from '../disk/hashes.js';
import {
  getBaseName,
  getParentPath,
  joinRelative,
  listAncestors,
  lstatIfExists,
  readDirectory,
  toDiskPath,
} from '../disk/paths.js';
import { getErrorMessage, hasCode, SandboxError } from '../errors.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { isDotfile } from '../rules/dotfiles.js';
import { createIgnoredTest } from '../rules/git-ignored.js';
import { createZoneResolver, type Zone, type ZoneResolver } from '../unsynced/zones.js';
import {
  getFileKind,
  getMirrorMode,
  isSameState,
  readFileState,
  rebasePath,
  type ScannedFileState,
  type Side,
  UNREAD,
} from './file-state.js';
import type { PathComparison } from './reconcile.js';
import { TEMP_FILE_PREFIX } from './write.js';

const MAX_FILE_COUNT = 300_000;
const MAX_TOTAL_BYTES = 20 * 2 ** 30;

export interface ScanResult {
  /** Directories precede their contents. */
  comparisons: PathComparison[];
  /** Unsynced paths. */
  zones: Map<string, Zone>;
  /** Databases and data directories that cannot be synced file by file. They have no comparisons. */
  excludedStores: ExcludedStore[];
  /** The directories that contain a `.git`. */
  repos: Set<string>;
  /** Paths that could not be read. They are not synced. */
  unreadable: { path: string; side: Side; message: string }[];
  /** The project's rule files. */
  dotfiles: string[];
  /** The sync's own temp files. */
  tempFiles: string[];
  /** The size of the project's files that the mirror lacks. */
  newBytes: number;
}

export interface ScanOptions {
  /** Visits every entry of a dirty directory, not only those that are new or on one side. */
  isRecursive?: boolean;
  /** Only the mirror will be written. A tree over the size limits is rejected. */
  isPopulating?: boolean;
  /** Observes the files of every data store, for a scan whose result is only shown. */
  includeStores?: boolean;
}

type Presence = Record<Side, boolean>;
const BOTH: Presence = { project: true, mirror: true };

/** Scans `dirtyPaths` on both sides. */
export function scanPaths(context: SyncContext, dirtyPaths: Iterable<string>, options: ScanOptions = {}): ScanResult {
  context.findWorktrees();
  const scanner = new Scanner(context, options);
  const paths = [...dirtyPaths].sort();
  scanner.stores?.noteSideFiles('', paths);
  for (const path of paths) scanner.start(path);
  scanner.result.excludedStores = scanner.stores?.excluded ?? [];
  return scanner.result;
}

class Scanner {
  readonly result: ScanResult = {
    comparisons: [],
    zones: new Map(),
    excludedStores: [],
    repos: new Set(),
    unreadable: [],
    dotfiles: [],
    tempFiles: [],
    newBytes: 0,
  };
  readonly stores: StoreFilter | undefined;
  private readonly resolveZone: ZoneResolver;
  private readonly visited = new Set<string>();
  private readonly sharedDirectories = new Map<string, boolean>();
  private readonly spellings = new Map<string, Set<string>>();
  private readonly isIgnored: (path: string, isDirectory: boolean) => boolean;
  private currentSide: Side = 'project';

  constructor(
    private readonly context: SyncContext,
    private readonly options: ScanOptions,
  ) {
    this.isIgnored = createIgnoredTest(context.roots, context.env, context.rules.set.caseless);
    this.resolveZone = createZoneResolver(Object.values(context.roots));
    this.stores = options.includeStores ? undefined : new StoreFilter(context, options.isPopulating === true);
  }

  /**
   * Starts at the highest ancestor that is not a directory on both sides, so that no path is read through a symlink.
   */
  start(dirtyPath: string): void {
    if (dirtyPath === '') {
      this.list('', BOTH, undefined, false);
      return;
    }
    if (ignoreAccessErrors(() => this.stores?.isInExcludedDirectory(dirtyPath) === true)) return;
    let zone: Zone | undefined;
    let path = dirtyPath;
    for (const directory of listAncestors(dirtyPath).reverse()) {
      if (!this.isSharedDirectory(directory)) {
        path = directory;
        break;
      }
      zone ??= this.resolveZone(directory, true);
    }
    this.visit(
      path,
      { project: this.hasExactName('project', path), mirror: this.hasExactName('mirror', path) },
      zone,
      false,
    );
  }

  /** Returns false if the project has an entry here that is not mirrored. */
  private visit(path: string, presence: Presence, zone: Zone | undefined, hiddenAbove: boolean): boolean {
    if (this.visited.has(path)) return true;
    this.visited.add(path);
    const name = getBaseName(path);
    if (presence.project && isDotfile(path)) this.result.dotfiles.push(path);
    if (name === '.git') this.result.repos.add(getParentPath(path));
    else if (name.startsWith(TEMP_FILE_PREFIX)) this.result.tempFiles.push(path);
    else if (path !== this.context.nestedHome) {
      const mark = this.result.comparisons.length;
      try {
        return this.observe(path, presence, zone, hiddenAbove);
      } catch (error) {
        if (error instanceof SandboxError) throw error;
        this.result.comparisons.length = mark;
        this.result.unreadable.push({ path, side: this.currentSide, message: getErrorMessage(error) });
        return false;
      }
    }
    return !presence.project;
  }

  private observe(path: string, presence: Presence, zoneAbove: Zone | undefined, hiddenAbove: boolean): boolean {
    const { base, rules } = this.context;
    const inProject = presence.project ? this.stat('project', path) : undefined;
    const inMirror = presence.mirror ? this.stat('mirror', path) : undefined;
    const isDirectory = Boolean(inProject?.isDirectory() || inMirror?.isDirectory());
    const hidden = hiddenAbove || rules.isHidden(path, isDirectory);
    const zone = zoneAbove ?? this.resolveZone(path, isDirectory);
    const known = base.entries.get(path);
    if (zone && !known && this.isIgnored(path, isDirectory)) {
      this.result.zones.set(path, hidden ? 'scratch' : zone);
      return !inProject;
    }
    if (!hidden && !isDirectory && this.stores?.excludesFile(path)) return !inProject;
    const mirror = this.readSideState('mirror', path, inMirror, true);
    // If the mirror's file is unchanged, copying the project's is faster than hashing it first.
    const mustCompare = this.options.isPopulating ? mirror && !isSameState(mirror, known) : known || mirror;
    const project = hidden ? undefined : this.readSideState('project', path, inProject, Boolean(mustCompare));
    if (project || mirror || known) {
      const comparison: PathComparison = { path, base: known, project, mirror, hidden, pinned: false };
      this.verify(comparison);
      this.result.comparisons.push(comparison);
      if (!mirror) this.count(project);
      const directories = { project: project?.kind === 'folder', mirror: mirror?.kind === 'folder' };
      const isComplete = directories.project || directories.mirror ? this.list(path, directories, zone, hidden) : true;
      comparison.pinned = !isComplete;
      if (isComplete === undefined) {
        this.result.comparisons.pop();
        return !inProject;
      }
    }
    return !inProject || project !== undefined;
  }

  /** Returns whether every project entry in `directory` is mirrored, or undefined for an excluded data directory. */
  private list(directory: string, sides: Presence, zone: Zone | undefined, hidden: boolean): boolean | undefined {
    const inProject = new Set(sides.project ? this.readNames('project', directory) : []);
    const inMirror = new Set(sides.mirror ? this.readNames('mirror', directory) : []);
    const names = inMirror.size === 0 ? inProject : new Set([...inProject, ...inMirror]);
    if (!hidden && this.stores?.excludesDirectory(directory, (name) => names.has(name))) return undefined;
    this.stores?.noteSideFiles(directory, names);
    let complete = true;
    for (const name of names) {
      const path = joinRelative(directory, name);
      const presence = { project: inProject.has(name), mirror: inMirror.has(name) };
      if (presence.project && presence.mirror && !this.options.isRecursive && this.context.base.entries.has(path))
        continue;
      if (!this.visit(path, presence, zone, hidden)) complete = false;
    }
    return complete;
  }

  private readSideState(
    side: Side,
    path: string,
    stats: Stats | undefined,
    read: boolean,
  ): ScannedFileState | undefined {
    if (!stats) return undefined;
    const { base, roots, rules, visibleRoot } = this.context;
    const known = base.entries.get(path);
    const isUnchanged =
      known?.kind === 'file' && known[side] !== NO_FINGERPRINT && known[side] === computeFingerprint(stats);
    this.currentSide = side;
    const scanned = readFileState(
      toDiskPath(roots[side], path),
      stats,
      isUnchanged ? known.content : read ? undefined : UNREAD,
    );
    if (scanned && isUnchanged) scanned.trustedFingerprint = scanned.fingerprint;
    if (!scanned || side === 'project') return scanned;
    if (scanned.kind === 'link') {
      const isUnmodifiedSymlink =
        known?.kind === 'link' && scanned.content === this.context.mapSymlinkTarget(path, known.content);
      scanned.content = isUnmodifiedSymlink ? known.content : rebasePath(scanned.content, visibleRoot, roots.project);
    }
    if (
      known?.kind === scanned.kind &&
      known.mode !== scanned.mode &&
      scanned.mode === getMirrorMode(known, rules.isReadOnly(path))
    ) {
      scanned.mode = known.mode;
    }
    return scanned;
  }

  /**
   * The ancestor's blob id may come from git's index, and with a filter (CRLF, LFS) it differs from the id of the
   * file's bytes. So when one side has changed, the other is hashed to get the real ancestor.
   */
  private verify(comparison: PathComparison): void {
    const { base, roots } = this.context;
    const { path, project, mirror } = comparison;
    const known = base.entries.get(path);
    if (known?.indexedSize === undefined || project?.content === UNREAD) return;
    const [side, ...others] = (['project', 'mirror'] as const).filter(
      (name) => known[name] === comparison[name]?.fingerprint,
    );
    if (side && others.length === 0 && project && mirror) {
      const unchanged = comparison[side] as ScannedFileState;
      this.currentSide = side;
      unchanged.content = computeBlobId(toDiskPath(roots[side], path));
      comparison.base = { ...known, content: unchanged.content };
    } else if (
      [project, mirror].some((scanned) => scanned?.content === known.content && scanned.size !== known.indexedSize)
    ) {
      comparison.base = { ...known, content: UNREAD };
    }
  }

  private count(scanned: ScannedFileState | undefined): void {
    if (scanned?.kind === 'file') this.result.newBytes += scanned.size;
    if (!this.options.isPopulating) return;
    if (this.result.comparisons.length <= MAX_FILE_COUNT && this.result.newBytes <= MAX_TOTAL_BYTES) return;
    const limit =
      this.result.newBytes > MAX_TOTAL_BYTES
        ? `${MAX_TOTAL_BYTES / 2 ** 30} GB`
        : `${MAX_FILE_COUNT.toLocaleString('en')} files`;
    throw new SandboxError('project-too-large', `${this.context.roots.project} is too large to mirror: over ${limit}`, {
      hint: 'List its large directories in .agentignore, or launch with --install-in-repo to work without a sandbox.',
    });
  }

  private isSharedDirectory(directory: string): boolean {
    let shared = this.sharedDirectories.get(directory);
    if (shared === undefined) {
      const isDirectoryOnSide = (side: Side): boolean =>
        this.hasExactName(side, directory) && getFileKind(this.stat(side, directory)) === 'folder';
      shared =
        this.context.base.entries.get(directory)?.kind === 'folder' &&
        ignoreAccessErrors(() => isDirectoryOnSide('project') && isDirectoryOnSide('mirror'));
      this.sharedDirectories.set(directory, shared);
    }
    return shared;
  }

  /** On a case-insensitive file system `a` still opens after its rename to `A`. Only the listing shows the change. */
  private hasExactName(side: Side, path: string): boolean {
    if (!this.context.rules.set.caseless) return true;
    const key = `${side}/${getParentPath(path)}`;
    return !ignoreAccessErrors(() => {
      if (!this.spellings.has(key)) this.spellings.set(key, new Set(this.readNames(side, getParentPath(path))));
      return !this.spellings.get(key)?.has(getBaseName(path));
    });
  }

  private stat(side: Side, path: string): Stats | undefined {
    this.currentSide = side;
    return lstatIfExists(toDiskPath(this.context.roots[side], path));
  }

  private readNames(side: Side, directory: string): string[] {
    this.currentSide = side;
    return readDirectory(toDiskPath(this.context.roots[side], directory));
  }
}

function ignoreAccessErrors(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (hasCode(error, 'EACCES', 'ENOENT', 'ENOTDIR')) return false;
    throw error;
  }
}
