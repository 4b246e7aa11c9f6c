import { uptime } from 'node:os';
import { join } from 'node:path';
import { evictChangedStore } from '../data-stores/excluded-stores.js';
import { removeTree } from '../disk/files.js';
import { flushToDiskInBackground } from '../disk/fsync.js';
import { withLock } from '../disk/lock.js';
import { getBaseName, isPathInside, lstatIfExists, readDirectoryIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import { adoptRepo } from '../git/adopt.js';
import { applyStashesToProtectedFiles } from '../git/checkout.js';
import { RepoPair } from '../git/pair.js';
import { tryRunGit } from '../git/repo.js';
import { getLockAgeMs } from '../git/state.js';
import { RepoSyncTransaction } from '../git/transaction.js';
import { chooseWriteStrategy, type WriteStrategy } from '../open-files/write-strategy.js';
import { applyActions, type Failure } from '../reconcile/apply.js';
import { hasSameContent, readFileState } from '../reconcile/file-state.js';
import { type Action, type PathComparison, reconcile } from '../reconcile/reconcile.js';
import { type ScanResult, scanPaths } from '../reconcile/scan.js';
import { ConcurrentModificationError, getTempFileName } from '../reconcile/write.js';
import { createZoneSaver } from '../unsynced/save-writes.js';
import type { Dependencies } from './dependencies.js';
import { markForRescan } from './populate.js';
import type { MirrorMetadata } from './slot.js';
import type { SyncContext } from './sync-context.js';

/** An older lock belongs to a git that is waiting for an editor or has died. File sync does not wait for it. */
const BUSY_GIT_MS = 3000;
/** A live pass blocks the launcher's event loop while it waits, and can be repeated later. */
const LIVE_LOCK_TIMEOUT_MS = 500;

type Blocker = Extract<WriteStrategy, { type: 'blocked' }>;

export interface PassOptions {
  /** The agent has exited: nothing is deferred, and rejected writes are saved as conflict copies. */
  isFinal?: boolean;
  /** Scans dirty directories recursively. Watchers do not report the contents of a moved directory. */
  isRecursive?: boolean;
  /** Leaves deletions for a later pass. */
  deferDeletions?: boolean;
  /** Why the project's refs and index cannot be written. */
  blockReason?: string;
  /** Postpones the pass if it would delete a file that is being read, as `grep` or an indexer briefly does. */
  waitForReaders?: boolean;
}

export interface PassResult {
  scan?: ScanResult;
  /** Paths to rescan: `retry` in the next pass, and `paused` once the git operation has ended. */
  retry: string[];
  paused: string[];
  failures: Failure[];
  /** Set when a git command was running, or a git write failed. */
  gitError?: unknown;
}

/** Syncs a project and its mirror during a session. */
export class Sync {
  readonly pairs: Map<string, RepoPair>;
  private readonly touchedPaths: string[] = [];

  constructor(
    readonly context: SyncContext,
    readonly dependencies: Dependencies,
    private readonly metadata: MirrorMetadata,
  ) {
    this.pairs = RepoPair.findAll(context, metadata.repos);
  }

  /** The side that has been removed or emptied, if any. That is never synced as a deletion. */
  findMissingSide(): 'project' | 'mirror' | undefined {
    const { roots, slot } = this.context;
    const wasEmptied = (root: string): boolean =>
      (this.metadata.repos.includes('') || this.metadata.topLevelNames > 2) && readDirectoryIfExists(root).length === 0;
    if (
      lstatIfExists(roots.mirror)?.ino !== this.metadata.root ||
      !lstatIfExists(join(slot.directory, 'facts.json')) ||
      wasEmptied(roots.mirror)
    )
      return 'mirror';
    return !lstatIfExists(roots.project) || wasEmptied(roots.project) ? 'project' : undefined;
  }

  listDirtyPaths(sides: ('project' | 'mirror')[] = ['project', 'mirror']): string[] {
    const { base, roots } = this.context;
    return ['', ...sides.flatMap((side) => base.listDirtyPaths(side, roots[side]))];
  }

  /**
   * Returns a test that distinguishes a deletion from a file excluded by the agent's sparse checkout. Valid for one
   * scan.
   */
  createSparseExclusionTest(): (comparison: PathComparison) => boolean {
    let paths: Set<string> | undefined;
    return ({ path, mirror }) => {
      if (mirror) return false;
      const listIntactPairs = (): RepoPair[] => [...this.pairs.values()].filter((pair) => pair.isIntact);
      paths ??= new Set(
        listIntactPairs().flatMap((pair) => [...pair.listSparseExclusions()].map((file) => pair.toProjectPath(file))),
      );
      return paths.has(path);
    };
  }

  /** Reconciles `dirtyPaths` and every repository, so that HEAD, index and files change together. */
  runPass(dirtyPaths: string[], options: PassOptions = {}): PassResult {
    const pairs = [...this.pairs.values()].filter((pair) => pair.isIntact);
    const getGitLockAgeMs = (pair: RepoPair): number =>
      Math.min(...[pair.project, pair.mirror].map((repo) => getLockAgeMs(repo) ?? Number.POSITIVE_INFINITY));
    const postponePass = (): PassResult => ({
      retry: dirtyPaths,
      paused: [],
      failures: [],
      gitError: new ConcurrentModificationError(),
    });
    if (!options.isFinal && pairs.some((pair) => getGitLockAgeMs(pair) < BUSY_GIT_MS)) return postponePass();
    const runLocked = (): PassResult => {
      this.context.openFiles.reset({ keepRecentWriters: options.isRecursive });
      for (const pair of pairs) applyStashesToProtectedFiles(pair);
      const exchanges = pairs.map((pair) => new RepoSyncTransaction(pair, options.blockReason));
      const apart = exchanges.filter((exchange) => !exchange.canSyncFiles());
      const paused = options.isFinal
        ? []
        : exchanges.filter((exchange) => exchange.plan.isOperationInProgress || apart.includes(exchange));
      const isPaused = (path: string): boolean => paused.some(({ pair }) => isPathInside(path, pair.prefix));
      const moving = exchanges.filter((exchange) => !paused.includes(exchange));
      for (const exchange of moving) exchange.begin();
      const scan = scanPaths(this.context, new Set(dirtyPaths.filter((path) => !isPaused(path))), {
        isRecursive: options.isRecursive,
      });
      if (!options.isFinal && pairs.some((pair) => getGitLockAgeMs(pair) < BUSY_GIT_MS)) return postponePass();
      if (!options.isFinal && exchanges.some((exchange) => exchange.isOutdated())) return postponePass();
      if (this.findMissingSide()) return postponePass();

      const isLeftOut = this.createSparseExclusionTest();
      const getReason = (comparison: PathComparison): string | undefined => {
        if (isLeftOut(comparison)) return '';
        const inApart = apart
          .find(({ pair }) => isPathInside(comparison.path, pair.prefix))
          ?.getRejectionReason(comparison);
        return inApart ?? (isPaused(comparison.path) ? '' : getRejectionReason(this.context, comparison));
      };
      const blockers = findBlockers(this.context, scan.comparisons);
      if (options.waitForReaders && [...blockers.values()].some(({ isRead }) => isRead)) return postponePass();
      if (options.isFinal) for (const store of scan.excludedStores) evictChangedStore(this.context, store);
      const findBlocker = ({ path }: PathComparison): string | undefined => blockers.get(path)?.reason;
      const actions = reconcile(scan.comparisons, {
        getRejectionReason: getReason,
        findBlocker,
        deferRejectedWrites: !options.isFinal,
      });
      const isHeld = (action: Action): boolean =>
        isPaused(action.comparison.path) || (options.deferDeletions === true && isDeletion(action));
      // A git command's file changes are synced together with its HEAD and index, or not at all.
      if (
        moving.some(({ plan }) => plan.toProject.length > 0) &&
        actions.some((action) => options.deferDeletions && isDeletion(action))
      )
        return postponePass();
      const result = this.apply(scan, actions, isHeld, !options.isFinal);
      result.paused = [...dirtyPaths.filter(isPaused), ...result.retry.filter(isPaused)];
      result.retry = result.retry.filter((path) => !isPaused(path));
      try {
        for (const exchange of moving) exchange.finish(options.isFinal === true);
        this.refreshTouchedEntries(pairs);
        if (!options.isFinal) this.attachNewRepos(scan);
      } catch (error) {
        result.gitError = error;
      }
      if (!options.isFinal) flushToDiskInBackground();
      return result;
    };
    return withLock(this.context.projectLock, runLocked, options.isFinal ? undefined : LIVE_LOCK_TIMEOUT_MS);
  }

  private apply(
    scan: ScanResult,
    actions: Action[],
    isHeld: (action: Action) => boolean,
    isAgentRunning: boolean,
  ): PassResult {
    const { context } = this;
    for (const tempFile of scan.tempFiles.filter(
      (path) => getBaseName(path) === getTempFileName(context.journal.sessionId),
    )) {
      for (const root of Object.values(context.roots)) removeTree(root, tempFile);
    }
    const saveRepo = (prefix: string): void => {
      if (this.pairs.get(prefix)?.listNewReflogLines().length !== 0) adoptRepo(context, prefix, false);
    };
    const held = actions.filter(isHeld).map(({ comparison }) => comparison.path);
    const isReady = (action: Action): boolean => !isHeld(action) && !(replacesDirectory(action) && held.length > 0);
    const failures = applyActions(context, actions.filter(isReady), {
      zones: scan.zones,
      beforeRemovingZone: createZoneSaver(context, this.dependencies),
      onTouch: (path) => this.touchedPaths.push(path),
      saveRepo,
      isAgentRunning: isAgentRunning,
    });
    const listPaths = (list: Action[]): string[] => list.map(({ comparison }) => comparison.path);
    const retry = listPaths([
      ...actions.filter((action) => !isReady(action)),
      ...failures.filter(({ error }) => error instanceof ConcurrentModificationError).map(({ action }) => action),
    ]);
    markForRescan(context, scan, [
      ...retry,
      ...listPaths([...actions.filter(({ type }) => type === 'wait'), ...failures.map(({ action }) => action)]),
    ]);
    context.base.save();
    return {
      scan: scan,
      retry,
      paused: [],
      failures: failures.filter(({ error }) => !(error instanceof ConcurrentModificationError)),
    };
  }

  /** With stale times in the index, commands such as `git merge --abort` refuse to run. */
  private refreshTouchedEntries(pairs: RepoPair[]): void {
    const paths = this.touchedPaths.splice(0);
    for (const { prefix, project } of pairs) {
      if (paths.some((path) => isPathInside(path, prefix)))
        tryRunGit(project, this.context.env, ['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh']);
    }
  }

  /** Creates the mirror's counterpart of each repository that the user has created during the session. */
  private attachNewRepos(scan: ScanResult): void {
    const { roots, slot } = this.context;
    for (const prefix of scan.repos) {
      if (
        this.pairs.has(prefix) ||
        !lstatIfExists(toDiskPath(roots.mirror, prefix)) ||
        lstatIfExists(join(roots.mirror, prefix, '.git'))
      )
        continue;
      const pair = RepoPair.findAll(this.context, [prefix], [...this.pairs.values()]).get(prefix);
      if (!pair) continue;
      pair.reset();
      this.pairs.set(prefix, pair);
      slot.metadata = Object.assign(this.metadata, { repos: [...this.pairs.keys()] });
    }
  }
}

/** The project's files that the agent has changed and that cannot be written, because a process has them open. */
function findBlockers({ openFiles, roots }: SyncContext, comparisons: PathComparison[]): Map<string, Blocker> {
  const changed = comparisons.filter(
    ({ base, project, mirror }) =>
      project?.kind === 'file' && !hasSameContent(mirror, base) && !hasSameContent(mirror, project),
  );
  openFiles.prefetch(
    roots.project,
    changed.map(({ path }) => path),
  );
  const blockers = new Map<string, Blocker>();
  for (const { path, project, mirror } of changed) {
    const strategy = chooseWriteStrategy(openFiles, roots.project, path, project, mirror);
    if (strategy.type === 'blocked') blockers.set(path, strategy);
  }
  return blockers;
}

/** Why the rules reject the agent's change, if they do. */
function getRejectionReason(
  { rules, roots, record }: SyncContext,
  { path, base, mirror, hidden }: PathComparison,
): string | undefined {
  // A power failure can leave a recently copied file without its content.
  const isEmptied =
    base?.kind === 'file' && mirror?.kind === 'file' && mirror.size === 0 && !hasSameContent(base, mirror);
  const getBootTimeMs = (): number => Date.now() - uptime() * 1000;
  if (isEmptied && !record.endedAt && Date.parse(record.startedAt) < getBootTimeMs())
    return 'empty after a restart of the machine';
  // Popping a stash writes harness config to the mirror. It is dropped if the project has the same content.
  const inProject =
    hidden && !rules.isHiddenFromHistory(path)
      ? ignoreErrors(() => readFileState(toDiskPath(roots.project, path)))
      : undefined;
  if (hidden) return inProject && hasSameContent(mirror, inProject) ? '' : 'hidden';
  const versions = [base, mirror].filter((version) => version !== undefined);
  return versions.some(({ kind }) => rules.isReadOnly(path, kind === 'folder')) ? 'read-only' : undefined;
}

function isDeletion({ type, comparison }: Action): boolean {
  return type === 'to-project' && !comparison.mirror;
}

function replacesDirectory({ type, comparison }: Action): boolean {
  return type === 'to-project' && comparison.project?.kind === 'folder' && comparison.mirror?.kind !== 'folder';
}
