import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { computeFingerprint } from '../disk/fingerprint.js';
import { computeBlobId } from '../disk/hashes.js';
import {
  getBaseName,
  isPathInside,
  listAncestors,
  listFilesRecursively,
  lstatIfExists,
  toDiskPath,
} from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import type { Dependencies } from '../mirror/dependencies.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { createOutputTest, listCandidateFiles } from './build-output.js';
import {
  hasInspectionRecord,
  type InspectedFingerprints,
  readInspectionRecord,
  writeInspectionRecord,
} from './inspection-record.js';
import { listManualEdits } from './package-installs.js';
import { DEPENDENCY_DIRECTORIES, TOOL_DIRECTORIES } from './tools.js';
import { getScratchKind, type Zone } from './zones.js';

const OUTPUT_REASON = 'in an unsynced directory, and not recognized as build output';
const DEPENDENCY_REASON = 'a dependency that was edited without a package manager';

/**
 * Saves, as conflict copies, the new writes in the mirror's unsynced `zones` that cannot be shown to be regenerable.
 * After that, the zones can be rebuilt or removed without loss.
 */
export function saveUnsyncedWrites(
  context: SyncContext,
  dependencies: Dependencies,
  zones: Map<string, Zone>,
  { isReported = true } = {},
): void {
  const { journal, slot } = context;
  const inspector = new Inspector(context, dependencies);
  inspector.inspect([...new Set([...zones.keys(), ...dependencies.roots])]);
  const { reinstall, leftBehind, previous, current } = inspector;
  if (isReported && reinstall.length + leftBehind.length > 0) journal.add({ type: 'unsynced', reinstall, leftBehind });
  const hasChanged =
    previous.size !== current.size || [...current].some(([path, fingerprint]) => previous.get(path) !== fingerprint);
  if (hasChanged || !hasInspectionRecord(slot)) writeInspectionRecord(slot, current);
}

/** Returns a function that does the same for one zone, before it is removed with its directory. */
export function createZoneSaver(context: SyncContext, dependencies: Dependencies): (path: string) => void {
  return (path) => new Inspector(context, dependencies).inspect([path]);
}

class Inspector {
  readonly reinstall: string[] = [];
  readonly leftBehind: string[] = [];
  readonly previous: InspectedFingerprints;
  readonly current: InspectedFingerprints = new Map();
  private readonly isRegenerable: ReturnType<typeof createOutputTest>;

  constructor(
    private readonly context: SyncContext,
    private readonly dependencies: Dependencies,
  ) {
    this.previous = readInspectionRecord(context.slot);
    this.isRegenerable = createOutputTest(context.roots.mirror, context.base);
  }

  inspect(paths: string[]): void {
    const dependencyRoots = paths.filter((path) => DEPENDENCY_DIRECTORIES.has(getBaseName(findZoneDirectory(path))));
    for (const [root, changedPaths] of this.dependencies.listMirrorChanges(dependencyRoots))
      this.inspectDependencies(root, changedPaths);
    for (const path of paths) if (!dependencyRoots.includes(path)) this.inspectScratch(path);
  }

  private inspectDependencies(root: string, changedPaths: string[]): void {
    const { base, roots } = this.context;
    const paths = changedPaths.filter((path) => this.isNew(path) && !base.entries.has(path));
    if (paths.length > 0) this.reinstall.push(root);
    const files = paths.filter((path) => lstatIfExists(toDiskPath(roots.mirror, path))?.isFile());
    const edits = listManualEdits(this.context, root, files);
    // The files of a repository's `.git` are of no use one by one.
    const gitDirectories = new Set(edits.flatMap((path) => /^.*?\/\.git(?=\/)/.exec(path) ?? []));
    for (const directory of gitDirectories) {
      const gitFiles = listFilesRecursively(roots.mirror, directory);
      this.context.journal.saveStoreConflictCopy(directory, DEPENDENCY_REASON, roots.mirror, gitFiles, {
        staysInUse: true,
      });
    }
    for (const path of edits)
      if (![...gitDirectories].some((directory) => isPathInside(path, directory))) this.save(path, DEPENDENCY_REASON);
  }

  private inspectScratch(path: string): void {
    const { record, roots } = this.context;
    const stats = lstatIfExists(toDiskPath(roots.mirror, path));
    if (!stats) return;
    const kind = getScratchKind(Object.values(roots), findZoneDirectory(path));
    const candidates = stats.isDirectory() ? listCandidateFiles(roots.mirror, path, kind) : [path];
    const files = candidates.filter((file) => this.isNew(file));
    const unrecognized = files.filter((file) => !ignoreErrors(() => this.isRegenerable(file, kind)));
    for (const file of unrecognized) this.save(file, OUTPUT_REASON);
    const hasNewOutput =
      kind === 'tool' ? stats.mtimeMs >= Date.parse(record.startedAt) : files.length > unrecognized.length;
    if (hasNewOutput && stats.isDirectory() && /^[a-z]/.test(getBaseName(path)))
      this.leftBehind.push(join(roots.mirror, path));
  }

  /** Whether no earlier inspection has seen this version of `path`. It also records the version. */
  private isNew(path: string): boolean {
    const stats = lstatIfExists(toDiskPath(this.context.roots.mirror, path));
    if (!stats) return true;
    // A directory's times change whenever a tool creates a cache in it.
    const fingerprint = stats.isDirectory() ? 1 : computeFingerprint(stats);
    this.current.set(path, fingerprint);
    return this.previous.get(path) !== fingerprint;
  }

  private save(path: string, reason: string): void {
    const { journal, roots } = this.context;
    const file = toDiskPath(roots.mirror, path);
    const original = toDiskPath(roots.project, path);
    const stats = lstatIfExists(file);
    const hasSameSize = ignoreErrors(() => lstatIfExists(original))?.size === stats?.size;
    if (hasSameSize && ignoreErrors(() => computeBlobId(original) === computeBlobId(file))) return;
    if (stats && (stats.mode & 0o400) === 0) chmodSync(file, stats.mode | 0o400);
    journal.saveConflictCopy(path, reason, file, { staysInUse: true });
  }
}

/** A zone is below its named directory when git tracks another file in that directory. */
function findZoneDirectory(path: string): string {
  const isNamed = (directory: string): boolean =>
    DEPENDENCY_DIRECTORIES.has(getBaseName(directory)) || TOOL_DIRECTORIES.has(getBaseName(directory));
  return [path, ...listAncestors(path)].find(isNamed) ?? path;
}
