import { getMainFile } from '../data-stores/data-store.js';
import { getBaseName, isPathInside, listAncestors, listFilesRecursively } from '../disk/paths.js';
import { TEMP_FILE_PREFIX } from '../reconcile/write.js';
import type { Dependencies } from './dependencies.js';
import type { Sync } from './sync.js';
import { TreeWatcher } from './watch.js';

const START_DELAY_MS = 60;
/** A pass runs DEBOUNCE_MS after the last event, and at most MAX_DEBOUNCE_MS after the first. */
const DEBOUNCE_MS = 25;
const MAX_DEBOUNCE_MS = 100;
const WATCHES_PER_TICK = 500;
const INSTALL_DEBOUNCE_MS = 1500;
/** The interval between full passes is `spacing` times the CPU time of the last one, and at least `leastMs`. */
const POLLING = { watched: { leastMs: 3000, spacing: 250 }, blind: { leastMs: 200, spacing: 10 } };

/** Runs sync passes while the agent is running. Watchers only trigger passes and supply their dirty paths. */
export class LiveSync {
  private readonly trees: TreeWatcher[];
  private readonly repos = new Map<string, TreeWatcher>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly zones = new Set<string>();
  /** Their events are ignored, since a server writes all the time. Each full pass checks them again. */
  private excludedStores = new Set<string>();
  private dirtyPaths = new Set<string>();
  private paused: string[] = [];
  private firstEventAt: number | undefined;
  private lastMirrorEventAt = 0;
  private readonly newDependencies = new Set<string>();
  private throttledUntil = 0;
  private isStopped = false;

  constructor(
    private readonly sync: Sync,
    private readonly dependencies: Dependencies,
  ) {
    const { project, mirror } = sync.context.roots;
    this.trees = [
      new TreeWatcher(project, (path) => this.onChange(path, false)),
      new TreeWatcher(mirror, (path) => this.onChange(path, true)),
    ];
    // Adding watches to a large tree is slow, so it is deferred until the harness is starting.
    this.scheduleTask('start', START_DELAY_MS, () => {
      const directories = [...sync.context.base.entries].flatMap(([path, { kind }]) => (kind === 'folder' ? path : []));
      this.watchInBatches(['', ...dependencies.roots, ...directories]);
    });
  }

  /** Runs a full pass now. */
  flush(): void {
    this.run(this.sync.listDirtyPaths(), false);
  }

  stop(): void {
    this.isStopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    for (const watcher of [...this.trees, ...this.repos.values()]) watcher.close();
  }

  private watchInBatches(directories: string[]): void {
    for (const directory of directories.splice(0, WATCHES_PER_TICK)) for (const tree of this.trees) tree.add(directory);
    if (directories.length > 0) this.scheduleTask('start', 0, () => this.watchInBatches(directories));
    else this.poll();
  }

  private poll(): void {
    const before = process.cpuUsage();
    try {
      this.flush();
      // Watchers do not cover files inside packages. The first poll is skipped, since the mirror was just populated.
      if (this.timers.has('poll')) this.refreshDependencies();
    } finally {
      const { user, system } = process.cpuUsage(before);
      const isWatched = [...this.trees, ...this.repos.values()].every((watcher) => watcher.isComplete);
      const { leastMs, spacing } = isWatched ? POLLING.watched : POLLING.blind;
      this.scheduleTask('poll', Math.max(leastMs, ((user + system) / 1000) * spacing), () => this.poll());
    }
  }

  private onChange(path: string, inMirror: boolean): void {
    if (getBaseName(path).startsWith(TEMP_FILE_PREFIX)) return;
    if (this.dependencies.roots.some((root) => path !== root && isPathInside(path, root))) {
      if (!inMirror) this.scheduleTask('install', INSTALL_DEBOUNCE_MS, () => this.refreshDependencies());
      return;
    }
    if (inMirror) this.lastMirrorEventAt = Date.now();
    if ([getMainFile(path) ?? path, ...listAncestors(path)].some((store) => this.excludedStores.has(store))) return;
    this.dirtyPaths.add(path);
    if (getBaseName(path) === '.gitignore') for (const zone of this.zones) this.dirtyPaths.add(zone);
    this.schedule();
  }

  private schedule(): void {
    this.firstEventAt ??= Date.now();
    const dueAt = Math.max(
      this.throttledUntil,
      Math.min(Date.now() + DEBOUNCE_MS, this.firstEventAt + MAX_DEBOUNCE_MS),
    );
    this.scheduleTask('pass', dueAt - Date.now(), () => {
      const startedAt = Date.now();
      this.run([], true);
      // Throttles passes to half of a core when a large file changes continuously.
      const durationMs = Date.now() - startedAt;
      this.throttledUntil = durationMs > MAX_DEBOUNCE_MS ? Date.now() + durationMs : 0;
    });
  }

  private run(found: string[], deep: boolean): void {
    if (this.sync.findMissingSide()) return;
    const dirtyPaths = [...found, ...this.dirtyPaths, ...this.paused];
    [this.dirtyPaths, this.firstEventAt] = [new Set(), undefined];
    // While the mirror is still changing, a deletion may be the start of the removal of the whole mirror.
    const deferDeletions = Date.now() - this.lastMirrorEventAt < DEBOUNCE_MS - 5;
    const { scan, retry, paused, gitError } = this.sync.runPass(dirtyPaths, {
      isRecursive: deep,
      deferDeletions: deferDeletions,
    });
    if (scan) {
      const paths = scan.excludedStores.map(({ path }) => path);
      this.excludedStores = new Set(deep ? [...this.excludedStores, ...paths] : paths);
    }
    this.paused = [...new Set(paused)];
    for (const path of retry) this.dirtyPaths.add(path);
    for (const { path, base, project, mirror } of scan?.comparisons ?? []) {
      if (![base, project, mirror].some((version) => version?.kind === 'folder')) continue;
      // Rescan a newly watched directory, to find writes from before its watch started.
      if (this.trees.map((tree) => tree.add(path)).includes(true)) this.dirtyPaths.add(path);
    }
    for (const [path, zone] of scan?.zones ?? []) {
      if (zone === 'dependency' && !this.zones.has(path) && !this.dependencies.roots.includes(path)) {
        this.newDependencies.add(path);
        this.scheduleTask('install', INSTALL_DEBOUNCE_MS, () => this.refreshDependencies());
      }
      this.zones.add(path);
    }
    this.watchRepos();
    if (this.dirtyPaths.size > 0) this.schedule();
    else if (gitError) this.scheduleTask('pass', scan ? 1000 : DEBOUNCE_MS, () => this.run([], true));
  }

  /** Copies the user's newly installed dependencies to the mirror, unless the agent has changed its own. */
  private refreshDependencies(): void {
    const roots = [...new Set([...this.dependencies.roots, ...this.newDependencies])];
    if (this.dependencies.listStalePaths(roots).length === 0 || this.dependencies.hasMirrorChanges(roots)) return;
    this.dependencies.refresh(roots);
    for (const root of this.dependencies.roots) this.trees[0]?.add(root);
  }

  private watchRepos(): void {
    const dirs = [...this.sync.pairs.values()].flatMap(({ project, mirror }) => [
      project.gitDir,
      project.commonDir,
      mirror.gitDir,
    ]);
    for (const dir of new Set(dirs)) {
      const watcher = this.repos.get(dir) ?? new TreeWatcher(dir, (path) => this.onGitChange(path));
      this.repos.set(dir, watcher);
      for (const directory of new Set([
        '',
        'refs/heads',
        'refs/tags',
        ...listFilesRecursively(dir, 'refs').flatMap(listAncestors),
      ]))
        watcher.add(directory);
    }
  }

  private onGitChange(path: string): void {
    // A file can become tracked, and therefore synced, without being modified.
    if (path === 'index') for (const zone of this.zones) this.dirtyPaths.add(zone);
    this.schedule();
  }

  /** Errors are ignored: the changes remain in the mirror, and the final sync retries and reports them. */
  private scheduleTask(name: string, delayMs: number, work: () => void): void {
    clearTimeout(this.timers.get(name));
    if (this.isStopped) return;
    const attempt = (): void => {
      try {
        work();
      } catch {
        if (name === 'pass') this.scheduleTask('poll', POLLING.watched.leastMs, () => this.poll());
      }
    };
    this.timers.set(name, setTimeout(attempt, delayMs).unref());
  }
}
