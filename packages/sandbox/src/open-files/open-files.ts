import type { Stats } from 'node:fs';
import { lstatIfExists, toDiskPath } from '../disk/paths.js';
import { ignoreErrors } from '../errors.js';
import type { Environment } from '../sandbox-types.js';
import type { Holder } from './holder.js';
import { runLsof } from './lsof.js';
import { ProcSnapshot } from './proc.js';

const LOCK_FILE = /(?:^|[/.])(?:lock|lck|pid)$/i;
const WRITER_CACHE_MS = 2000;

/** Finds the processes that have a file open, from /proc or else with lsof. It reads them when first asked. */
export class OpenFiles {
  /** null if there is no /proc. */
  private proc: ProcSnapshot | null | undefined;
  private readonly lsofResults = new Map<string, Holder[]>();
  private hasLsof = true;
  private readonly recentWriters = new Map<string, { holder: Holder; expiresAt: number }>();

  constructor(private readonly env: Environment) {}

  /**
   * Forgets what was read. With `keepRecentWriters`, a file that had a writer moments ago is assumed to have it still,
   * so that a busy log does not cause an inspection at every line.
   */
  reset({ keepRecentWriters = false } = {}): void {
    this.proc = undefined;
    this.lsofResults.clear();
    this.hasLsof = true;
    if (!keepRecentWriters) this.recentWriters.clear();
  }

  /** Inspects several files with one lsof call. With /proc it does nothing. */
  prefetch(root: string, paths: string[]): void {
    const files = paths
      .map((path) => `${root}/${path}`)
      .filter((file) => !this.lsofResults.has(file) && !this.getRecentWriter(file));
    if (files.length === 0 || this.getProc() || !this.hasLsof) return;
    const inodes = new Map(files.map((file) => [file, ignoreErrors(() => lstatIfExists(file))?.ino]));
    const holders = runLsof(
      files.filter((file) => inodes.get(file) !== undefined),
      this.env,
    );
    this.hasLsof = holders !== undefined;
    for (const [file, inode = -1] of inodes) this.lsofResults.set(file, holders?.get(inode) ?? []);
  }

  /** A process that has the file open, a writer if there is one. `isLockable` marks a file that programs lock. */
  findHolder(root: string, path: string, { isLockable = false } = {}): Holder | undefined {
    const file = `${root}/${path}`;
    const stats = ignoreErrors(() => lstatIfExists(toDiskPath(root, path)));
    if (!stats?.isFile()) return undefined;
    const recentWriter = this.getRecentWriter(file);
    if (recentWriter) return recentWriter;
    this.prefetch(root, [path]);
    const holders = this.getProc()?.listHolders(file, stats) ?? this.lsofResults.get(file) ?? [];
    const mayHaveHiddenLock = isLockable || LOCK_FILE.test(path) || !this.seesDescriptors(stats);
    if (holders.length === 0 && mayHaveHiddenLock) holders.push(...(this.getProc()?.listLockHolders(stats) ?? []));
    // lsof does not report every lock, so any holder of a lock file counts.
    const [first] = holders;
    const writer =
      first && LOCK_FILE.test(path) ? { ...first, isWriter: true } : holders.find(({ isWriter }) => isWriter);
    if (writer) this.recentWriters.set(file, { holder: writer, expiresAt: Date.now() + WRITER_CACHE_MS });
    return writer ?? first;
  }

  /** Whether /proc or lsof answered. Valid after `findHolder`. */
  get isAvailable(): boolean {
    return this.getProc() !== null || this.hasLsof;
  }

  /** Whether `findHolder` sees the descriptors of the processes of the file's owner. */
  seesDescriptors({ uid }: Stats): boolean {
    const ownUid = process.getuid?.();
    return this.isAvailable && (ownUid === 0 || ownUid === uid);
  }

  /** Whether `findHolder` sees every lock on the file, whichever user or container holds it. */
  seesLocks(stats: Stats): boolean {
    return this.getProc()?.seesAllProcesses ?? this.seesDescriptors(stats);
  }

  private getRecentWriter(file: string): Holder | undefined {
    const entry = this.recentWriters.get(file);
    return entry && entry.expiresAt > Date.now() ? entry.holder : undefined;
  }

  private getProc(): ProcSnapshot | null {
    if (this.proc === undefined) this.proc = ProcSnapshot.create() ?? null;
    return this.proc;
  }
}
