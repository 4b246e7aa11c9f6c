import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removeTree } from '../disk/files.js';
import { scheduleFsync } from '../disk/fsync.js';
import { computeShortHash } from '../disk/hashes.js';
import { isLocked, tryLock, unlock } from '../disk/lock.js';
import { lstatIfExists, readDirectoryIfExists } from '../disk/paths.js';
import { readCache, readStored, skipNewerFormat, writeDurable } from '../disk/stored.js';
import type { RuleSet } from '../rules/rules.js';
import type { SessionRecord } from '../sandbox-types.js';
import { RULES_FILE, rebuildLease } from './lease-recovery.js';

/**
 * The session that owns a slot's mirror (`claim.json`). Recovery needs nothing else, not even the session's directory.
 */
export interface MirrorLease {
  record: SessionRecord;
  rules: RuleSet;
}

/** The content of `facts.json`. The file is absent while the mirror is being populated. */
export interface MirrorMetadata {
  rulesKey: string;
  /** The inode of the mirror's root. */
  root: number;
  /** The directories that contain a repository. */
  repos: string[];
  topLevelNames: number;
  bytes: number;
  usedAt: number;
}

/** The directory of one mirror. It is kept between launches and used by one session at a time. */
export class Slot {
  readonly mirror: string;
  /** The object stores that the mirror uses as alternates. */
  readonly stores: string;

  constructor(readonly directory: string) {
    // The mirror has the project's directory name, from which tools derive artifact names.
    this.mirror = join(directory, 'tree', basename(dirname(directory)).replace(/-\w+$/, ''));
    this.stores = join(directory, 'stores');
  }

  static fromMirror(mirror: string): Slot {
    return new Slot(dirname(dirname(mirror)));
  }

  /** The entries that an agent without the guard has created in `..`. */
  get mirrorSiblings(): string[] {
    return readDirectoryIfExists(dirname(this.mirror)).filter((name) => name !== basename(this.mirror));
  }

  get isLocked(): boolean {
    return isLocked(this.lockFile);
  }

  /** Whether the mirror holds a session's work, even if `lease` cannot be read. */
  get isLeased(): boolean {
    return lstatIfExists(join(this.directory, 'claim.json')) !== undefined;
  }

  /** Whether a later release wrote the slot. It is then neither used nor removed. */
  get isNewerFormat(): boolean {
    return !skipNewerFormat(() => ['claim.json', 'facts.json'].map((name) => readStored(join(this.directory, name))));
  }

  get lease(): MirrorLease | undefined {
    if (!this.isLeased) return undefined;
    return readStored(join(this.directory, 'claim.json')) ?? rebuildLease(this.directory, this.mirror);
  }

  set lease(lease: MirrorLease | undefined) {
    if (lease && !readCache(join(this.directory, RULES_FILE))) this.store(RULES_FILE, lease.rules);
    this.store('claim.json', lease);
  }

  get metadata(): MirrorMetadata | undefined {
    return readStored(join(this.directory, 'facts.json'));
  }

  set metadata(metadata: MirrorMetadata | undefined) {
    this.store('facts.json', metadata);
  }

  /** The lease, if it belongs to this session, with the project's current paths. */
  getLease({ id, projectRoot, cwd, workRoot }: SessionRecord): MirrorLease | undefined {
    const { lease } = this;
    return lease?.record.id === id ? { ...lease, record: { ...lease.record, projectRoot, cwd, workRoot } } : undefined;
  }

  tryLock(): boolean {
    if (!lstatIfExists(this.directory)) mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    return tryLock(this.lockFile);
  }

  unlock({ keepPipe = true } = {}): void {
    unlock(this.lockFile, { keepPipe });
  }

  /** Removes the mirror and its metadata. */
  clear(): void {
    this.metadata = undefined;
    for (const name of readDirectoryIfExists(this.directory))
      if (!name.startsWith('lock')) removeTree(this.directory, name);
  }

  private get lockFile(): string {
    return join(this.directory, 'lock');
  }

  private store(name: string, value: object | undefined): void {
    if (value) writeDurable(join(this.directory, name), value);
    else removeTree(this.directory, name);
    scheduleFsync(join(this.directory, name));
  }
}

export function getSlot(home: string, projectRoot: string, rulesKey: string, number: number): Slot {
  return new Slot(join(getProjectDirectory(home, projectRoot), `${rulesKey}-${number}`));
}

/** The lock that serializes all launches' writes to the project. */
export function getProjectLockFile(home: string, projectRoot: string): string {
  return join(getProjectDirectory(home, projectRoot), 'writing.lock');
}

/** The file that caches a project's directories with rule files, which only a full scan can find. */
export function getRuleDirectoriesFile(home: string, projectRoot: string): string {
  return join(getProjectDirectory(home, projectRoot), 'dotfiles.json');
}

/** The slots of all projects. A renamed project's slots are under its old name. */
export function listSlots(home: string): Slot[] {
  const projects = readDirectoryIfExists(join(home, 'mirrors')).map((name) => join(home, 'mirrors', name));
  return projects.flatMap((project) =>
    readDirectoryIfExists(project).flatMap((name) => (/-\d+$/.test(name) ? new Slot(join(project, name)) : [])),
  );
}

function getProjectDirectory(home: string, projectRoot: string): string {
  return join(home, 'mirrors', `${basename(projectRoot).slice(0, 60)}-${computeShortHash(projectRoot)}`);
}
