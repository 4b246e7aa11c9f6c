import { join, resolve } from 'node:path';
import { computeShortHash } from '../disk/hashes.js';
import { getParentPath, isPathInside, resolveRealPath, toRelativePath } from '../disk/paths.js';
import { hasCode } from '../errors.js';
import { listLinkedWorktrees, locateRepo, tryRunGit } from '../git/repo.js';
import { OpenFiles } from '../open-files/open-files.js';
import { AncestorStore } from '../reconcile/ancestor-store.js';
import { rebasePath } from '../reconcile/file-state.js';
import { compileRules, type Rules } from '../rules/rules.js';
import type { Environment, Roots, SessionRecord } from '../sandbox-types.js';
import { Journal } from '../sessions/journal.js';
import { getSessionDirectory } from '../sessions/record-file.js';
import { getProjectLockFile, type MirrorLease, type Slot } from './slot.js';

/** The project, the mirror and the state that all sync steps of a session share. */
export class SyncContext {
  readonly roots: Roots;
  /** The mirror's root as the agent sees it. */
  readonly visibleRoot: string;
  /** The agentworkforce home directory, relative to the project, if it is inside it. It is never mirrored. */
  readonly nestedHome: string | undefined;
  readonly projectLock: string;
  readonly rules: Rules;
  readonly base: AncestorStore;
  readonly journal: Journal;
  readonly openFiles: OpenFiles;
  readonly record: SessionRecord;
  private worktrees: string[] = [];

  constructor(
    home: string,
    readonly slot: Slot,
    { record, rules }: MirrorLease,
    readonly env: Environment,
  ) {
    this.roots = { project: record.projectRoot, mirror: slot.mirror };
    this.visibleRoot = record.workRoot;
    this.nestedHome = isPathInside(home, record.projectRoot) ? toRelativePath(record.projectRoot, home) : undefined;
    this.projectLock = getProjectLockFile(home, record.projectRoot);
    this.rules = compileRules(rules, () => this.worktrees);
    this.base = new AncestorStore(slot.directory);
    this.record = record;
    this.openFiles = new OpenFiles(env);
    this.journal = new Journal(record.id, getSessionDirectory(home, record.id), record.projectRoot, this.openFiles);
    this.findWorktrees();
  }

  /** Finds the linked worktrees inside the project, to which the hiding rules also apply. */
  findWorktrees(): void {
    const { project } = this.roots;
    const repo = locateRepo(project);
    const inside = (repo ? listLinkedWorktrees(repo) : []).filter((directory) => directory.startsWith(`${project}/`));
    this.worktrees = inside.map((directory) => toRelativePath(project, directory));
  }

  /** A symlink's target in the mirror. No symlink there may resolve to the project's own files. */
  mapSymlinkTarget(path: string, target: string): string {
    const { project, mirror } = this.roots;
    if (this.visibleRoot === project) return target;
    if (isPathInside(target, project) && !target.includes('/../')) return rebasePath(target, project, mirror);
    const reached = resolve(mirror, getParentPath(path), target);
    if (isPathInside(reached, mirror)) return target;
    try {
      const real = resolveRealPath(reached);
      return isPathInside(real, project) ? rebasePath(real, project, mirror) : target;
    } catch (error) {
      if (hasCode(error, 'ELOOP', 'EACCES', 'ENAMETOOLONG')) return target;
      throw error;
    }
  }

  /** A file's ancestor content: from the stored text, or from git if its blob id came from the index. */
  readAncestorText(path: string, content: string): Buffer | undefined {
    const kept = this.base.readText(content);
    if (kept) return kept;
    const prefix = this.slot.metadata?.repos.toSorted().findLast((directory) => isPathInside(path, directory)) ?? '';
    const repo = locateRepo(join(this.roots.project, prefix));
    const env = {
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(this.slot.stores, computeShortHash(prefix), 'objects')),
    };
    return (
      repo &&
      tryRunGit(repo, this.env, ['cat-file', '--filters', `--path=${toRelativePath(prefix, path)}`, content], { env })
    );
  }
}
