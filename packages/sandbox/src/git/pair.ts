import { appendFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readTextOrEmpty, removeTree, withParentDirectory, writeFileAtomic } from '../disk/files.js';
import { computeFingerprint } from '../disk/fingerprint.js';
import { scheduleFsync } from '../disk/fsync.js';
import { computeShortHash } from '../disk/hashes.js';
import { joinRelative, lstatIfExists, toDiskPath } from '../disk/paths.js';
import { readStored, writeDurable } from '../disk/stored.js';
import type { SyncContext } from '../mirror/sync-context.js';
import { hasSameContent, readFileState, type ScannedFileState, type Side } from '../reconcile/file-state.js';
import { isAnchored } from '../rules/dotfiles.js';
import { copyToolState } from './git-directory.js';
import { findHiddenObjects, type HiddenObjectSet, NO_HIDDEN_OBJECTS } from './hidden-objects.js';
import {
  encodeIndex,
  encodeIndexStat,
  getEntryId,
  type Index,
  isStagedAs,
  matchesStat,
  readIndex,
} from './index-file.js';
import { isIndexCorrupt, readCommitEntries } from './index-recovery.js';
import {
  type MirrorRepoPlan,
  REQUIRED_PATHS,
  resetMirrorRepo,
  writeConfig,
  writeSparseCheckout,
} from './mirror-repo.js';
import { listLooseObjects, ObjectStore, shareLfsObjects } from './objects.js';
import { appendReftableLog, usesReftable } from './reftable.js';
import { getObjectFormat, locateRepo, type Repo, splitLines, withHookIndex } from './repo.js';
import { computeIndexFingerprint, diffMaps, getHeadCommit, isShared, readState, type State } from './state.js';
import { REFLOG_MESSAGE } from './write-state.js';

/** The content of `memory.json`. The ancestor index is stored beside it. */
interface StoredPairState {
  state: [string, string][];
  /** The fingerprint of each side's index file when it last matched the ancestor index. */
  indexStamps: Record<Side, number>;
  hiddenFiles: string[];
  withheld: HiddenObjectSet;
  /** The number of lines of the mirror's HEAD reflog that the project already has. */
  reflogLines: number;
  /** The mirror's `config` and `info` files as they were generated, to tell what the agent has changed. */
  generatedFiles?: Record<string, string>;
}

/** A repository's state at one moment. The index is parsed lazily. */
export interface Snapshot {
  state: State;
  fingerprint: number;
  index(): Index;
}

/**
 * A repository in the project (the root, a submodule, a nested clone or a worktree) and its counterpart in the mirror.
 */
export class RepoPair {
  readonly mirror: Repo;
  readonly store: ObjectStore;
  readonly directory: string;
  private readonly parsed: Partial<Record<Side, { fingerprint: number; index: Index }>> = {};
  private ancestorIndex: Map<string, string> | undefined;
  /**
   * The pairs of all this repository's worktrees in the project, main worktree first. They share refs in the mirror
   * too.
   */
  readonly worktreePairs: RepoPair[];
  stored: StoredPairState;

  /**
   * The pairs for `prefixes`, in order. A linked worktree joins its main worktree, if that is earlier or in `known`.
   */
  static findAll(
    context: SyncContext,
    prefixes: Iterable<string>,
    known: Iterable<RepoPair> = [],
  ): Map<string, RepoPair> {
    const pairs = new Map<string, RepoPair>();
    for (const prefix of prefixes) {
      const project = withHookIndex(locateRepo(join(context.roots.project, prefix)), context.env);
      const main = [...known, ...pairs.values()].find((pair) => pair.project.gitDir === project?.commonDir);
      if (project)
        pairs.set(
          prefix,
          new RepoPair(context, prefix, project, project.gitDir === project.commonDir ? undefined : main),
        );
    }
    return pairs;
  }

  private constructor(
    readonly workspace: SyncContext,
    readonly prefix: string,
    readonly project: Repo,
    main: RepoPair | undefined,
  ) {
    const workTree = join(workspace.roots.mirror, prefix);
    const commonDir = main?.mirror.gitDir ?? join(workTree, '.git');
    this.mirror = {
      workTree,
      gitDir: main ? join(commonDir, 'worktrees', basename(project.gitDir)) : commonDir,
      commonDir,
    };
    this.worktreePairs = main?.worktreePairs ?? [];
    this.worktreePairs.push(this);
    this.directory = join(workspace.slot.directory, 'git', computeShortHash(prefix));
    this.store = new ObjectStore(project, workspace.env, join(workspace.slot.stores, computeShortHash(prefix)));
    this.stored = readStored<StoredPairState>(join(this.directory, 'memory.json')) ?? {
      state: [],
      indexStamps: { project: -1, mirror: -1 },
      hiddenFiles: [],
      withheld: NO_HIDDEN_OBJECTS,
      reflogLines: 0,
    };
  }

  /** false once either repository has been removed or replaced. Such a pair is not synced. */
  get isIntact(): boolean {
    return (
      Object.entries(REQUIRED_PATHS).every(([part, names]) =>
        names.every((name) => lstatIfExists(join(this.mirror[part as keyof typeof REQUIRED_PATHS], name))),
      ) && locateRepo(this.project.workTree) !== undefined
    );
  }

  get main(): RepoPair {
    return this.worktreePairs[0] as RepoPair;
  }

  /** The state at the last sync. Keys that worktrees share are stored by the main worktree's pair. */
  get ancestorState(): State {
    return this.main === this
      ? new Map(this.stored.state)
      : mergeSharedState(this.stored.state, this.main.stored.state);
  }

  /** Converts a path in this repository to a path relative to the project's root. */
  toProjectPath(path: string): string {
    return joinRelative(this.prefix, path);
  }

  snapshot(side: Side): Snapshot {
    const fingerprint = computeIndexFingerprint(this[side]);
    return { fingerprint: fingerprint, index: () => this.getIndex(side, fingerprint), state: this.readState(side) };
  }

  readState(side: Side): State {
    return readState(this[side], this.workspace.env, this.ancestorState.keys());
  }

  /** After a crash, replaces a corrupt index of the mirror with the tree of its HEAD. The files are not affected. */
  repairMirrorIndex(): void {
    const file = join(this.mirror.gitDir, 'index');
    if (!isIndexCorrupt(this.mirror, file)) return;
    const entries = readCommitEntries(this.mirror, this.workspace.env, getHeadCommit(this.readState('mirror')));
    writeFileAtomic(file, this.encode('mirror', entries, this.getIndex('project'), undefined));
    this.workspace.journal.warn(
      `the mirror's ${this.toProjectPath('.git/index')} was corrupt, so the agent's changes are unstaged`,
    );
  }

  getIndex(side: Side, fingerprint: number = computeIndexFingerprint(this[side])): Index {
    if (this.parsed[side]?.fingerprint !== fingerprint)
      this.parsed[side] = { fingerprint: fingerprint, index: readIndex(this[side], this.workspace.env) };
    return this.parsed[side].index;
  }

  /** The files of this repository that are missing from the mirror only because the agent made its checkout sparse. */
  listSparseExclusions(): Set<string> {
    const fingerprint = computeIndexFingerprint(this.mirror);
    if (fingerprint === this.stored.indexStamps.mirror) return new Set();
    const { rules, roots } = this.workspace;
    const isLeftOut = (file: string): boolean =>
      !rules.isHidden(this.toProjectPath(file)) &&
      !this.getIndex('project').skipped.has(file) &&
      !lstatIfExists(toDiskPath(roots.mirror, this.toProjectPath(file)));
    return new Set([...this.getIndex('mirror', fingerprint).skipped].filter(isLeftOut));
  }

  /** Returns a lookup of a project file's blob id in the index, for files that git would consider unchanged. */
  createIndexLookup(): (path: string, scanned: ScannedFileState) => string | undefined {
    if (getObjectFormat(this.project) !== 'sha1') return () => undefined;
    const index = this.getIndex('project');
    return (path, scanned) => {
      const recorded = index.getStat(path);
      return recorded && matchesStat(recorded, scanned) && index.entries.get(path)?.endsWith(' 0')
        ? getEntryId(index.entries.get(path))
        : undefined;
    };
  }

  /** Resets the mirror's repository to the project's, discarding its own changes. */
  reset(project: Snapshot = this.snapshot('project')): void {
    const entry = join(this.mirror.workTree, '.git');
    if (this.main !== this || !lstatIfExists(entry)?.isDirectory()) removeTree(entry);
    const { indexStamps } = this.stored;
    const isIndexCurrent =
      indexStamps.project === project.fingerprint && indexStamps.mirror === computeIndexFingerprint(this.mirror);
    if (!isIndexCurrent) {
      const file = join(this.mirror.gitDir, 'index');
      const bytes = this.encode('mirror', project.index().entries, project.index(), undefined);
      writeFileAtomic(file, bytes);
      this.saveAncestorIndex(project.index().entries, bytes);
    }
    this.importObjects(project, true, !isIndexCurrent);
    resetMirrorRepo(this.buildMirrorPlan(), project.state);
    copyToolState(this);
    if (this.main !== this) writeConfig(this.main.buildMirrorPlan());
    this.stored.reflogLines = this.readReflogLines().length;
    this.saveAncestor(this.main === this ? project.state : mergeSharedState(project.state, this.main.stored.state), {
      project: project.fingerprint,
      mirror: computeIndexFingerprint(this.mirror),
    });
  }

  /** Makes the project's objects available to the mirror, except for the blobs of hidden files. */
  importObjects(project: Snapshot, prune: boolean, indexChanged: boolean): void {
    const { rules, env } = this.workspace;
    const withheldBefore = this.store.withheld.length;
    const hasRules = [...rules.set.hidden, ...rules.set.projectHidden].some((pattern) => !pattern.startsWith('!'));
    this.store.refresh((hasNewFiles) => {
      if (!hasRules) return NO_HIDDEN_OBJECTS;
      const isCurrent =
        !hasNewFiles && !indexChanged && diffMaps(project.state, new Map(this.stored.state)).length === 0;
      if (isCurrent) return this.stored.withheld;
      const loose = listLooseObjects(this.project, env);
      const { state, index } = this.snapshot('project');
      const conceals = (path: string): boolean => rules.isHiddenFromHistory(this.toProjectPath(path));
      this.stored.withheld = findHiddenObjects(this.project, env, this.stored.withheld, {
        state,
        index: index(),
        loose,
        conceals,
      });
      return this.stored.withheld;
    }, prune);
    shareLfsObjects(this.project, this.mirror, this.stored.withheld.largeFiles);
    if (!prune && withheldBefore === 0 && this.store.withheld.length > 0) writeConfig(this.main.buildMirrorPlan());
  }

  /**
   * Encodes an index for `side`. Entries keep the stat data of `old`, or get new data if the file is known to match.
   */
  encode(side: Side, entries: Map<string, string>, project: Index, old: Index | undefined): Buffer {
    const { rules, roots } = this.workspace;
    const isHidden = (path: string): boolean =>
      rules.isHidden(this.toProjectPath(path), entries.get(path)?.startsWith('160000'));
    const skipped = new Set(project.skipped);
    if (side === 'mirror') {
      const hiddenFiles = [...entries.keys()].filter(isHidden);
      for (const path of hiddenFiles) skipped.add(path);
      const hasHiddenSetChanged = old !== undefined && hiddenFiles.join() !== this.stored.hiddenFiles.join();
      this.stored.hiddenFiles = hiddenFiles;
      if (hasHiddenSetChanged) {
        writeSparseCheckout(this.buildMirrorPlan());
        writeConfig(this.main.buildMirrorPlan());
      }
    }
    for (const path of old ? (this.parsed.mirror?.index.skipped ?? []) : []) {
      if (!isHidden(path) && !lstatIfExists(toDiskPath(roots[side], this.toProjectPath(path)))) skipped.add(path);
    }
    const getIndexStat = (path: string): Buffer | undefined => {
      const entry = entries.get(path);
      const kept = old && old.entries.get(path) === entry ? old.getStat(path) : undefined;
      return kept ?? this.statIfClean(side, path, entry, project);
    };
    const trees = entries === project.entries ? project.trees : undefined;
    return encodeIndex({ entries, skipped, getStat: getIndexStat, trees }, getObjectFormat(this.project));
  }

  /** The index entries at the last sync. */
  getAncestorEntries(): Map<string, string> {
    const { env } = this.workspace;
    const file = join(this.directory, 'index');
    this.ancestorIndex ??= isIndexCorrupt(this.project, file)
      ? readCommitEntries(this.mirror, env, getHeadCommit(this.ancestorState))
      : readIndex(this.project, env, file).entries;
    return this.ancestorIndex;
  }

  saveAncestorIndex(entries: Map<string, string>, bytes?: Buffer): void {
    const plain: Index = { entries, skipped: new Set(), getStat: () => undefined };
    writeFileAtomic(join(this.directory, 'index'), bytes ?? encodeIndex(plain, getObjectFormat(this.project)));
    scheduleFsync(join(this.directory, 'index'));
    this.ancestorIndex = entries;
  }

  saveAncestor(state: State, indexStamps: Record<Side, number>): void {
    this.stored = { ...this.stored, state: [...state], indexStamps };
    writeDurable(join(this.directory, 'memory.json'), this.stored);
    if (this.main !== this)
      this.main.saveAncestor(mergeSharedState(this.main.stored.state, state), this.main.stored.indexStamps);
  }

  /** Appends the agent's reflog entries to the project's, which keeps its abandoned commits reachable. */
  shareReflog(): void {
    const lines = this.listNewReflogLines();
    const file = join(this.project.gitDir, 'logs/HEAD');
    if (usesReftable(this.project)) appendReftableLog(this.project, this.workspace.env, lines);
    else if (lines.length > 0) withParentDirectory(file, () => appendFileSync(file, `${lines.join('\n')}\n`));
  }

  listNewReflogLines(): string[] {
    return this.readReflogLines()
      .slice(this.stored.reflogLines)
      .filter((line) => !line.endsWith(REFLOG_MESSAGE));
  }

  /** Without stat data an entry counts as modified, and commands such as `git merge --abort` fail. */
  private statIfClean(side: Side, path: string, entry: string | undefined, project: Index): Buffer | undefined {
    const { base, roots } = this.workspace;
    const known = base.entries.get(this.toProjectPath(path));
    const file = toDiskPath(roots[side], this.toProjectPath(path));
    const stats = known && lstatIfExists(file);
    if (!known || !stats) return undefined;
    const version = known[side] === computeFingerprint(stats) ? known : readFileState(file, stats);
    if (isStagedAs(version, entry)) return encodeIndexStat(stats);
    // With a filter such as LFS the file differs from its blob, and only the project's index shows that they match.
    const recorded =
      project.entries.get(path) === entry && hasSameContent(version, known) ? project.getStat(path) : undefined;
    const original = recorded && lstatIfExists(toDiskPath(roots.project, this.toProjectPath(path)));
    return original && known.project === computeFingerprint(original) && matchesStat(recorded, original)
      ? encodeIndexStat(stats)
      : undefined;
  }

  private readReflogLines(): string[] {
    return splitLines(readTextOrEmpty(join(this.mirror.gitDir, 'logs/HEAD')));
  }

  private buildMirrorPlan(): MirrorRepoPlan {
    const { env, rules, roots, visibleRoot } = this.workspace;
    this.stored.generatedFiles ??= {};
    const patterns = [...rules.set.harnessConfig, ...rules.set.hidden, ...rules.set.projectHidden].flatMap(
      (pattern) => [...new Set([pattern.normalize('NFC'), pattern.normalize('NFD')])],
    );
    return {
      project: this.project,
      mirror: this.mirror,
      env,
      stores: this.worktreePairs.map(({ store }) => store.directory),
      hidesObjects: this.worktreePairs.some(({ store }) => store.withheld.length > 0),
      hidesFiles: this.worktreePairs.some(({ stored: memory }) => memory.hiddenFiles.length > 0),
      visiblePath: join(visibleRoot, this.prefix),
      guarded: visibleRoot === roots.project,
      hiddenPatterns: this.prefix === '' ? patterns : patterns.filter((pattern) => !isAnchored(pattern)),
      hiddenFiles: this.stored.hiddenFiles,
      generatedFiles: this.stored.generatedFiles,
    };
  }
}

function mergeSharedState(own: Iterable<[string, string]>, shared: Iterable<[string, string]>): State {
  return new Map([...[...own].filter(([key]) => !isShared(key)), ...[...shared].filter(([key]) => isShared(key))]);
}
