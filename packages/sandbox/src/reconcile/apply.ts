import { chmodSync, lstatSync, lutimesSync, mkdirSync } from 'node:fs';
import { runBulk } from '../disk/bulk.js';
import { FAILED } from '../disk/bulk-jobs.js';
import { removeTree } from '../disk/files.js';
import { computeCopyFingerprint, NO_FINGERPRINT } from '../disk/fingerprint.js';
import { getParentPath, joinRelative, listAncestors, lstatIfExists, readDirectory, toDiskPath } from '../disk/paths.js';
import { hasCode, ignoreErrors, ignoreMissingPath } from '../errors.js';
import type { SyncContext } from '../mirror/sync-context.js';
import type { Progress } from '../sandbox-types.js';
import { preserveReplacedFile } from '../sessions/replaced.js';
import type { Zone } from '../unsynced/zones.js';
import type { AncestorState } from './ancestor-store.js';
import { computeDeliveryTimes, getTouchTime } from './delivery-times.js';
import {
  getFileKind,
  getMirrorMode,
  hasSameContent,
  isSameState,
  isUnchangedOnDisk,
  readFileState,
  type ScannedFileState,
  type Side,
  UNREAD,
} from './file-state.js';
import { mergeText } from './merge.js';
import { type Action, CONFLICT, type PathComparison } from './reconcile.js';
import { ConcurrentModificationError, type Replacement, TreeWriter } from './write.js';

export interface Failure {
  action: Action;
  error: unknown;
}

export interface ApplyOptions {
  /** No agent is running, so new files may be copied directly and in parallel. */
  isPopulating?: boolean;
  isAgentRunning?: boolean;
  /** Returns a project file's blob id from git's index, if the index has a valid one. */
  lookUpBlobId?: (path: string, scanned: ScannedFileState) => string | undefined;
  onProgress?: Progress;
  /** Unsynced paths, which are removed from the mirror with their directory. */
  zones: Map<string, Zone>;
  /** Runs after a project file has been given another mtime, with the same content. */
  onTouch?: (path: string) => void;
  /** Runs before an unsynced path in the mirror is removed with its directory. */
  beforeRemovingZone?: (path: string) => void;
  /** Runs before a repository in the mirror is removed with its directory. */
  saveRepo?: (prefix: string) => void;
}

/** Applies `actions`, and records each successful one in the ancestor store. */
export function applyActions(context: SyncContext, actions: Action[], options: ApplyOptions): Failure[] {
  return new Applier(context, options).run(actions);
}

class Applier {
  private readonly failures: Failure[] = [];
  private readonly failed = new Set<string>();
  private readonly opened = new Map<string, number>();
  private readonly mirror: TreeWriter;
  private deliveryTimes = new Map<string, number>();

  constructor(
    private readonly context: SyncContext,
    private readonly options: ApplyOptions,
  ) {
    this.mirror = new TreeWriter(context.roots.mirror, context.journal.sessionId);
  }

  /** Removals go first and deepest first, so that a name is free before its next use. */
  run(actions: Action[]): Failure[] {
    const newFiles: Action[] = [];
    const { journal, record } = this.context;
    this.deliveryTimes = computeDeliveryTimes(actions, record);
    journal.attributes.prefetch(actions.filter(replacesProjectFile).map(({ comparison }) => comparison.path));
    const deepestFirst = actions.filter(({ type }) => type === 'to-mirror' || type === 'to-project').reverse();
    for (const action of deepestFirst) this.attempt(action, () => this.clear(action));
    for (const action of actions) {
      if (this.options.isPopulating && isNewFile(action)) newFiles.push(action);
      else this.attempt(action, () => this.perform(action));
    }
    this.copyNewFiles(newFiles);
    for (const action of deepestFirst) this.attempt(action, () => this.applyDirectoryMode(action));
    for (const [path, mode] of this.opened)
      ignoreMissingPath(() => chmodSync(toDiskPath(this.context.roots.project, path), mode));
    journal.attributes.clear();
    return this.failures;
  }

  private attempt(action: Action, step: () => void): void {
    const { path } = action.comparison;
    if (this.failed.has(path)) return;
    try {
      const above = this.failed.size > 0 ? this.findAncestorFailure(path) : undefined;
      if (above) throw above.error;
      step();
    } catch (error) {
      this.failed.add(path);
      this.failures.push({
        action,
        error: hasCode(error, 'ENOENT', 'EEXIST', 'ENOTEMPTY') ? new ConcurrentModificationError() : error,
      });
    }
  }

  private findAncestorFailure(path: string): Failure | undefined {
    const directory = listAncestors(path).find((ancestor) => this.failed.has(ancestor));
    return directory === undefined
      ? undefined
      : this.failures.find(({ action }) => action.comparison.path === directory);
  }

  /** Removes the current entry if the new one cannot replace it by a rename. */
  private clear({ type, comparison, setAside }: Action): void {
    const { path } = comparison;
    const { journal } = this.context;
    const [from, to] = getDirection(type);
    if (setAside) this.setAside(comparison, setAside);
    const [next, current] = [comparison[from], comparison[to]];
    const isOverwritten = next && next.content !== UNREAD && (next.kind === 'folder') === (current?.kind === 'folder');
    if (!current || isOverwritten) return;
    if (to === 'project') {
      this.makeDirectoryWritable(getParentPath(path));
      journal.change(path, current, undefined);
    } else {
      if (current.kind === 'folder') this.removeUnsyncedEntries(path);
      this.mirror.remove(path, current, { beforeChange: () => this.preserveReplacedFile(path, current) });
    }
    comparison[to] = undefined;
    this.context.base.record(path, undefined);
  }

  private setAside(comparison: PathComparison, reason: string): void {
    const { path, mirror } = comparison;
    const file = toDiskPath(this.context.roots.mirror, path);
    if (!isUnchangedOnDisk(file, mirror)) throw new ConcurrentModificationError();
    this.context.journal.saveConflictCopy(path, reason, mirror && file);
    // The conflict copy is a hard link, which changed the file's ctime and so its fingerprint.
    comparison.mirror = readFileState(file);
    if (!hasSameContent(comparison.mirror, mirror)) throw new ConcurrentModificationError();
  }

  private preserveReplacedFile(path: string, current: ScannedFileState | undefined): void {
    const { journal, roots } = this.context;
    if (this.options.isAgentRunning && current?.kind === 'file')
      preserveReplacedFile(journal, path, toDiskPath(roots.mirror, path));
  }

  private removeUnsyncedEntries(directory: string): void {
    const { mirror } = this.context.roots;
    for (const name of readDirectory(toDiskPath(mirror, directory))) {
      const path = joinRelative(directory, name);
      if (name === '.git') this.options.saveRepo?.(directory);
      if (this.options.zones.has(path)) this.options.beforeRemovingZone?.(path);
      if (name === '.git' || this.options.zones.has(path) || !getFileKind(lstatIfExists(toDiskPath(mirror, path))))
        removeTree(mirror, path);
    }
  }

  private perform({ type, comparison }: Action): void {
    const { path, project, mirror } = comparison;
    if (type === 'to-mirror') this.toMirror(comparison);
    else if (type === 'to-project') this.toProject(comparison);
    else if (type === 'merge') this.merge(comparison);
    else if (type === 'agree') {
      const { base, roots } = this.context;
      const isNewText = project?.kind === 'file' && project.content !== base.entries.get(path)?.content;
      if (isNewText) base.storeText(toDiskPath(roots.project, path), project.size);
      const wasTouched = !this.options.isPopulating && this.copyTouchTime(comparison);
      base.record(path, project, wasTouched ? NO_FINGERPRINT : project?.trustedFingerprint, mirror?.trustedFingerprint);
    }
  }

  /** Repeats the agent's `touch` in the project. Returns whether there was one. */
  private copyTouchTime({ path, base: ancestor, project, mirror }: PathComparison): boolean {
    const { base, record, roots, rules } = this.context;
    const known = base.entries.get(path);
    if (project?.kind !== 'file' || !mirror || !known || !isSameState(ancestor, project) || rules.isReadOnly(path))
      return false;
    const wasStatChanged =
      known.mirror !== NO_FINGERPRINT && known.mirror !== mirror.fingerprint && known.project === project.fingerprint;
    const timeMs = getTouchTime(project, mirror, wasStatChanged, record);
    const file = toDiskPath(roots.project, path);
    if (timeMs === undefined || !isUnchangedOnDisk(file, project)) return false;
    // Only a file's owner may set its times.
    ignoreErrors(() => lutimesSync(file, timeMs / 1000, timeMs / 1000));
    this.options.onTouch?.(path);
    return true;
  }

  private toMirror({ path, project, mirror }: PathComparison): void {
    const { base, roots, rules } = this.context;
    if (!project) {
      base.record(path, undefined);
      return;
    }
    const mode = getMirrorMode(project, rules.isReadOnly(path));
    const target = toDiskPath(roots.mirror, path);
    let { content } = project;
    if (mirror && project.kind !== 'link' && hasSameContent(project, mirror)) this.mirror.setMode(path, mirror, mode);
    else if (project.kind === 'folder' && this.options.isPopulating) {
      mkdirSync(target, mode);
      if (mode & 0o7022) chmodSync(target, mode);
    } else {
      const next = {
        ...project,
        mode,
        content: project.kind === 'link' ? this.context.mapSymlinkTarget(path, content) : content,
        source: toDiskPath(roots.project, path),
      };
      this.mirror.put(path, mirror, next, {
        onTempFile: (tempFile) => (content = base.storeText(tempFile, project.size)),
        beforeChange: () => this.preserveReplacedFile(path, mirror),
      });
    }
    // The agent may already have written to the new file, so its fingerprint is not trusted.
    const fingerprint =
      this.options.isPopulating && project.kind === 'file' ? computeCopyFingerprint(lstatSync(target)) : NO_FINGERPRINT;
    base.record(path, { ...project, content }, project.trustedFingerprint, fingerprint);
  }

  private toProject({ path, project, mirror }: PathComparison): void {
    const { base, journal, roots } = this.context;
    if (!mirror) {
      base.record(path, undefined);
      return;
    }
    this.makeDirectoryWritable(getParentPath(path));
    const next = { ...mirror, source: toDiskPath(roots.mirror, path), mtimeMs: this.deliveryTimes.get(path) };
    const written = journal.change(path, project, next, base);
    base.record(path, written, NO_FINGERPRINT, mirror.trustedFingerprint);
  }

  private merge(comparison: PathComparison): void {
    const { path, base } = comparison;
    const [project, mirror] = [comparison.project as ScannedFileState, comparison.mirror as ScannedFileState];
    const { journal, roots } = this.context;
    const mode = project.mode === base?.mode ? mirror.mode : project.mode;
    let merged: Replacement | undefined;
    if (hasSameContent(mirror, base) || hasSameContent(mirror, project)) merged = { ...project, mode };
    else if (hasSameContent(project, base))
      merged = { ...mirror, mode, source: toDiskPath(roots.mirror, path), mtimeMs: this.deliveryTimes.get(path) };
    else {
      const bytes = mergeText(this.context, comparison);
      if (bytes) merged = { kind: 'file', mode, content: UNREAD, bytes };
      else this.setAside(comparison, CONFLICT);
    }
    if (merged) {
      journal.change(path, project, merged, this.context.base);
      // The project now includes the agent's version, which is therefore the ancestor if the mirror changes again.
      this.context.base.storeText(toDiskPath(roots.mirror, path), mirror.size);
      this.context.base.record(path, mirror);
    }
    this.toMirror({ ...comparison, project: readFileState(toDiskPath(roots.project, path)) });
  }

  /** The agent may have made a directory read-only and still change its contents. */
  private makeDirectoryWritable(path: string): void {
    const { base, journal, roots } = this.context;
    const mode = base.entries.get(path)?.mode ?? 0o700;
    if ((mode & 0o700) === 0o700 || !journal.entries.some((entry) => entry.type === 'file' && entry.path === path))
      return;
    chmodSync(toDiskPath(roots.project, path), mode | 0o700);
    this.opened.set(path, mode);
  }

  /** A directory gets a read-only mode only after its contents are written. */
  private applyDirectoryMode({ type, comparison: { path, mirror } }: Action): void {
    if (type !== 'to-project' || mirror?.kind !== 'folder' || (mirror.mode & 0o700) === 0o700) return;
    chmodSync(toDiskPath(this.context.roots.project, path), mirror.mode);
  }

  private copyNewFiles(actions: Action[]): void {
    const { base, roots, rules } = this.context;
    const paths = actions.map(({ comparison }) => comparison.path);
    const files = actions.map(({ comparison }) => comparison.project as ScannedFileState);
    const times = Float64Array.from(files, (file) => file.mtimeMs);
    const modes = Int32Array.from(files, (file, n) =>
      rules.isReadOnly(paths[n] as string) ? getMirrorMode(file, true) : -1,
    );
    const fingerprints = runBulk(
      { operation: 'copy', from: roots.project, to: roots.mirror, paths, times, modes },
      this.options.onProgress,
    );
    actions.forEach((action, n) => {
      const [path, file] = [paths[n] as string, files[n] as ScannedFileState];
      this.attempt(action, () => {
        if (fingerprints[n] === FAILED) {
          if (!this.failed.has(getParentPath(path))) removeTree(roots.mirror, path);
          this.toMirror(action.comparison);
          return;
        }
        const indexedBlobId =
          file.trustedFingerprint === NO_FINGERPRINT ? undefined : this.options.lookUpBlobId?.(path, file);
        const content = indexedBlobId ?? base.storeText(toDiskPath(roots.mirror, path), file.size);
        const version: AncestorState = {
          kind: 'file',
          mode: file.mode,
          content,
          indexedSize: indexedBlobId ? file.size : undefined,
        };
        base.record(path, version, file.trustedFingerprint, fingerprints[n]);
      });
    });
  }
}

function getDirection(type: Action['type']): [from: Side, to: Side] {
  return type === 'to-project' ? ['mirror', 'project'] : ['project', 'mirror'];
}

function isNewFile({ type, comparison }: Action): boolean {
  return type === 'to-mirror' && comparison.project?.kind === 'file' && !comparison.mirror;
}

function replacesProjectFile({ type, comparison: { project, mirror } }: Action): boolean {
  const writesProject = type === 'to-project' || type === 'merge';
  return writesProject && project?.kind === 'file' && mirror?.kind === 'file' && !hasSameContent(project, mirror);
}
