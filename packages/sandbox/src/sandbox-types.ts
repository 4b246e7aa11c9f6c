export interface SandboxOptions {
  /** The directory that contains mirrors and sessions. */
  home: string;
  projectRoot: string;
  /** The launch's working directory: `projectRoot` or a directory inside it. */
  cwd: string;
  /** The prefix of the session's id. It also selects the `.<name>.agentignore` and `.<name>.agentreadonly` files. */
  name: string;
  rules: FileRules;
  /** false leaves the guard off even where it could start. */
  guard: boolean;
  /** Holds every change until the session is applied. */
  review: boolean;
  /** Set when `projectRoot` is immutable and every session is discarded. Skips three full scans. */
  isDisposable?: boolean;
  /** Files and directories that the guard shows as empty. They must exist, and must not be nested. */
  masked?: Mask[];
  /** The environment for git. */
  env: Environment;
  /** The id of an earlier session whose path the harness needs again. */
  resume?: string;
  /** The caller's metadata for the session, stored with it as JSON. */
  details?: Record<string, unknown>;
  onProgress?: Progress;
}

export interface Mask {
  target: string;
  /** A subdirectory that stays readable. */
  except?: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;
export type Progress = (progress: { done: number; total: number }) => void;
export type NamespaceBackend = 'bubblewrap' | 'unshare' | 'none';

export interface Roots {
  project: string;
  mirror: string;
}

/** Patterns in gitignore syntax, relative to the project's root. */
export interface FileRules {
  /** Harness configuration, which is hidden unless `hidden` un-ignores it with `!`. */
  harnessConfig: string[];
  hidden: string[];
  readonly: string[];
  /** Overrides the built-in read-only patterns, and no others. */
  writable?: string[];
  /**
   * The directory, relative to the project's root, to which the anchored patterns of the three lists above are
   * relative.
   */
  base?: string;
}

/** Where a sandbox is, or would be. All paths are absolute. */
export interface SandboxLayout {
  sessionId: string;
  mirror: string;
  /** The project's root as the harness sees it: the project's own path under the guard, else the mirror. */
  workRoot: string;
  /** The harness's working directory. */
  cwd: string;
  /** A private directory for the launch's generated files. The harness can access it, and the final sync removes it. */
  stageDir: string;
  guard: NamespaceBackend;
  /**
   * The built-in patterns, the caller's and those of the project's rule files, in order of precedence, lowest first.
   */
  rules: { hidden: string[]; readonly: string[] };
}

/** A process to start. */
export interface Command {
  command: string;
  args: string[];
  cwd: string;
}

export interface Sandbox extends SandboxLayout {
  /** The interrupted sessions that were recovered before this one opened. */
  recovered: SyncSummary[];
  /** Wraps `command` so that it runs behind the guard. */
  wrap(command: Command): Command;
  /** Stores `details` with the session immediately, so that they survive a crash. */
  saveMetadata(details: Record<string, unknown>): void;
  /** Runs a full sync pass now. Does nothing under review. */
  sync(): void;
  /** Whether the rules make `path` hidden or read-only. */
  isPathProtected(path: string): boolean;
  /** Ends a review instead of `finalize`: nothing is synced, and the changes are removed from the mirror. */
  discard(): void;
  /** Runs the final sync and releases the mirror. `details` are merged into the session's. */
  finalize(details?: Record<string, unknown>): Promise<SyncSummary>;
}

/** The result of a session's sync. */
export interface SyncSummary {
  sessionId: string;
  /** The files that the agent changed, relative to the project's root. */
  changedFiles: string[];
  /** true when the changes wait for `apply`. */
  held: boolean;
  /** Writes that did not reach the project, and the paths of their conflict copies. */
  setAside: ConflictCopy[];
  /** How many commits the agent made. */
  commits: number;
  /** The fallback branches of commits that could not be synced to their own branch. */
  branches: FallbackBranch[];
  /** Dependency directories that the agent changed in the mirror only. */
  reinstall: string[];
  /** The mirror's output directories that have this session's build output. */
  leftBehind: string[];
  warnings: string[];
  /** true when some work is still only in the mirror, and waits for `recover`. */
  unsettled: boolean;
}

export interface ConflictCopy {
  path: string;
  reason: string;
  keptAt: string;
}

export interface FallbackBranch {
  name: string;
  reason: string;
  /** The repository's directory, relative to the project's root. */
  repo: string;
}

/** `interrupted`: the launcher exited or failed before the final sync completed. */
export type SessionState = 'running' | 'interrupted' | 'held' | 'settled' | 'discarded' | 'undone';

export interface SessionRecord {
  id: string;
  name: string;
  state: SessionState;
  projectRoot: string;
  /** Identifies the project's directory independently of its path, so that its sessions survive a rename. */
  projectId: string;
  /** The launch's working directory. */
  cwd: string;
  workRoot: string;
  mirror: string;
  guard: NamespaceBackend;
  review: boolean;
  startedAt: string;
  endedAt?: string;
  undoneAt?: string;
  details: Record<string, unknown>;
  settlement?: SyncSummary;
}

/** Selects the session with this id or id prefix, or else the latest, within `projectRoot` if that is given. */
export interface SessionQuery {
  id?: string;
  projectRoot?: string;
}
