import { join } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { toDiskPath, toRelativePath } from '../disk/paths.js';
import { readFileState, type Side } from '../reconcile/file-state.js';
import type { PathComparison } from '../reconcile/reconcile.js';
import { applyCheckoutToUnmirroredFiles, revertCommittedFiles, saveOverwrittenUntrackedFiles } from './checkout.js';
import { type Commit, readCommits, readTree } from './history.js';
import { getEntryId, isStagedAs, listEntryIds } from './index-file.js';
import { shareLfsObjects, shareObjects } from './objects.js';
import type { RepoPair, Snapshot } from './pair.js';
import { type GitPlan, planGit } from './plan.js';
import { readRepoConfig, runGit, tryRunGit } from './repo.js';
import {
  applyChanges,
  type Change,
  computeIndexFingerprint,
  diffMaps,
  getCurrentBranch,
  getHeadCommit,
  isShared,
  listOtherWorktreeBranches,
  listStashes,
  listTips,
  listWorktreeBranches,
} from './state.js';
import { saveUnreachableObjects } from './unreachable-objects.js';
import { tracksUnknownRemote } from './upstream.js';
import { writeChanges, writeIndex } from './write-state.js';

/** One sync of a repository pair: planned before the files are synced, and finished afterwards. */
export class RepoSyncTransaction {
  readonly plan: GitPlan;
  private readonly snapshots: Record<Side, Snapshot>;
  private readonly changes: Record<Side, Change[]>;
  private readonly commits = new Map<string, Commit[]>();
  private readonly trees = new Map<string | undefined, Map<string, string>>();

  constructor(
    readonly pair: RepoPair,
    private readonly blockReason?: string,
  ) {
    this.snapshots = { project: pair.snapshot('project'), mirror: pair.snapshot('mirror') };
    this.changes = { project: this.listChanges('project'), mirror: this.listChanges('mirror') };
    if (this.changes.mirror.length > 0) this.sendObjects();
    this.plan = planGit({
      project: this.snapshots.project.state,
      mirror: this.snapshots.mirror.state,
      byUser: this.changes.project,
      byAgent: this.changes.mirror,
      listAgentCommits: (tip) => this.listAgentCommits(tip),
      findProtectedPath: ({ files }) =>
        files.find(({ path, blob, mode }) => this.changesProtected(path, blob && `${mode} ${blob}`))?.path,
      isForbidden: (path, value, headMoved) => this.isForbidden(path, value, headMoved),
      tracksUnknownRemote: (key) => tracksUnknownRemote(key, this.snapshots.mirror.state, pair.project),
      otherWorktreeBranches:
        this.changes.mirror.length > 0 ? listOtherWorktreeBranches(pair.project, pair.workspace.env) : new Set(),
      blockReason,
    });
  }

  /** Whether a git command has run on either side since the plan was made. */
  isOutdated(): boolean {
    return (['project', 'mirror'] as const).some((side) => {
      const repo = this.pair[side];
      return (
        computeIndexFingerprint(repo) !== this.snapshots[side].fingerprint ||
        diffMaps(this.snapshots[side].state, this.pair.readState(side)).length > 0
      );
    });
  }

  /** Whether the mirror's files can still be synced onto the project's checkout. */
  canSyncFiles(): boolean {
    const { divergence } = this.plan;
    if (!divergence) return true;
    const [from, to] = [getHeadCommit(this.snapshots.project.state), getHeadCommit(this.snapshots.mirror.state)];
    if (divergence.byUser || !from || !to) return !divergence.byUser;
    return (
      this.runGit(['rev-list', '--left-right', '--count', `${from}...${to}`]) ===
      `0\t${this.listAgentCommits(to).length}`
    );
  }

  /** For diverged checkouts: committed files are already on their branch, and others sync only onto the same branch. */
  getRejectionReason({ path, mirror }: PathComparison): string | undefined {
    const committed = this.getTree(getHeadCommit(this.snapshots.mirror.state)).get(
      toRelativePath(this.pair.prefix, path),
    );
    if (mirror?.kind === 'folder' || (mirror ? isStagedAs(mirror, committed) : committed === undefined)) return '';
    return getCurrentBranch(this.snapshots.project.state) === getCurrentBranch(this.snapshots.mirror.state)
      ? undefined
      : this.plan.divergence?.reason;
  }

  /** Harness config is not in the mirror, so when the agent checks out another commit it is updated here. */
  begin(): void {
    const staged = this.plan.toProject.filter(isIndexChange);
    applyCheckoutToUnmirroredFiles(this.pair, staged);
    const tip = getHeadCommit(this.snapshots.mirror.state);
    if (!tip || this.pair.stored.hiddenFiles.length + this.pair.store.withheld.length === 0) return;
    saveOverwrittenUntrackedFiles(this.pair, staged, (file, to) => {
      const isAgents = this.listAgentCommits(tip).some(({ files }) => files.some((written) => written.path === file));
      return !isAgents && getEntryId(this.getTree(tip).get(file)) === getEntryId(to ?? undefined);
    });
  }

  finish(isLast: boolean): void {
    const { pair, plan } = this;
    const { journal } = pair.workspace;
    if (plan.toProject.length > 0) {
      const tips = listTips(
        plan.toProject.filter(([key]) => /^(?:HEAD|refs\/heads\/)/.test(key)).map(([key, , to]) => [key, to]),
      );
      const commits = tips.flatMap((tip) => this.listAgentCommits(tip).map(({ id }) => id));
      saveUnreachableObjects(
        pair.project,
        pair.workspace.env,
        journal.getObjectsDirectory(pair.prefix),
        this.snapshots.project.state,
        plan.toProject,
      );
      journal.add({
        type: 'git',
        repo: pair.prefix,
        changes: plan.toProject,
        commits,
        stashes: listStashes(this.snapshots.project.state),
      });
      this.write('project', plan.toProject);
    }
    if (isLast) this.deliverFallbackRefs();
    const toMirror = isLast ? [] : plan.toMirror;
    if (toMirror.length > 0) {
      pair.importObjects(this.snapshots.project, false, true);
      this.write('mirror', toMirror);
    }
    this.saveAncestor([...plan.agreed, ...plan.toProject, ...toMirror]);
  }

  private write(side: Side, changes: Change[]): void {
    const { pair, snapshots: scanned } = this;
    // The index is written first: if a running git command has it locked, this fails before anything else is changed.
    if (changes.some(isIndexChange)) {
      const old = scanned[side].index();
      writeIndex(
        pair[side],
        pair.encode(side, applyChanges(old.entries, changes, 'index:'), scanned.project.index(), old),
        scanned[side].fingerprint,
      );
    }
    writeChanges(pair[side], pair.workspace.env, changes);
  }

  private saveAncestor(shared: Change[]): void {
    const { pair, snapshots: scanned } = this;
    const keys = new Set(shared.map(([key]) => key));
    // A written index is read again in the next pass, because git may have replaced it immediately.
    const stampOf = (side: Side): number =>
      this.changes[side].every((change) => !isIndexChange(change) || keys.has(change[0]))
        ? scanned[side].fingerprint
        : -1;
    const fingerprints = { project: stampOf('project'), mirror: this.skipsOtherFiles() ? -1 : stampOf('mirror') };
    if (shared.some(isIndexChange)) {
      const entries = applyChanges(pair.getAncestorEntries(), shared, 'index:');
      pair.saveAncestor(pair.ancestorState, { project: -1, mirror: -1 });
      pair.saveAncestorIndex(entries);
      [fingerprints.project, fingerprints.mirror] = [-1, -1];
    } else if (shared.length === 0 && JSON.stringify(fingerprints) === JSON.stringify(pair.stored.indexStamps)) return;
    pair.saveAncestor(applyChanges(pair.ancestorState, shared), fingerprints);
  }

  /** An index whose skip-worktree set differs from the hidden files cannot be reused by the next launch. */
  private skipsOtherFiles(): boolean {
    const { indexStamps, hiddenFiles } = this.pair.stored;
    if (this.snapshots.mirror.fingerprint === indexStamps.mirror) return false;
    const { skipped } = this.snapshots.mirror.index();
    return skipped.size !== hiddenFiles.length || hiddenFiles.some((file) => !skipped.has(file));
  }

  /** Creates fallback branches for rejected refs, and appends the agent's reflog to the project's. */
  private deliverFallbackRefs(): void {
    const { pair, plan } = this;
    const { journal, env } = pair.workspace;
    const isTaken = this.snapshots.project.state.has('refs/heads/agentworkforce');
    for (const { key, tip, reason } of plan.diverted) {
      const commits = this.listAgentCommits(tip).map(({ id }) => id);
      const isTag = key.startsWith('refs/tags/');
      if (commits.length === 0 && !isTag) continue;
      const name = `agentworkforce${isTaken ? '-' : '/'}${journal.sessionId}/${key === 'HEAD' ? 'detached' : key.replace(/^refs\/(?:heads|tags)\//, '')}`;
      journal.add({ type: 'branch', repo: pair.prefix, name, reason, commits });
      runGit(pair.project, env, ['update-ref', `refs/${isTag ? 'tags' : 'heads'}/${name}`, tip]);
      if (key !== getCurrentBranch(this.snapshots.mirror.state) || !(this.blockReason || plan.divergence?.byUser))
        continue;
      const files = new Set(this.listAgentCommits(tip).flatMap((commit) => commit.files.map(({ path }) => path)));
      revertCommittedFiles(pair, files, this.getTree(getHeadCommit(this.snapshots.project.state)), this.getTree(tip));
    }
    if (plan.divergence && plan.diverted.length === 0)
      journal.warn(`HEAD was left where it was: ${plan.divergence.reason}`);
    if (pair.listNewReflogLines().length === 0) return;
    this.sendObjects();
    pair.shareReflog();
  }

  private listChanges(side: Side): Change[] {
    const { stored: memory } = this.pair;
    const { state, fingerprint, index } = this.snapshots[side];
    const staged =
      fingerprint === memory.indexStamps[side]
        ? []
        : diffMaps(this.pair.getAncestorEntries(), index().entries, 'index:');
    return [...diffMaps(this.pair.ancestorState, state).filter(([key]) => this.isResponsibleFor(key)), ...staged];
  }

  /**
   * Among a repository's worktrees, a branch is synced by the one that has it checked out, and all else by the main
   * one.
   */
  private isResponsibleFor(key: string): boolean {
    const { worktreePairs: family, main } = this.pair;
    if (family.length === 1 || !isShared(key)) return true;
    const findOwningPair = (side: Side): RepoPair | undefined =>
      family.find((pair) => listWorktreeBranches(pair[side], pair.workspace.env).includes(key) && pair.isIntact);
    return (findOwningPair('mirror') ?? findOwningPair('project') ?? main) === this.pair;
  }

  /** Copies the agent's objects to the project, including any they depend on that the user's `git gc` has pruned. */
  private sendObjects(): void {
    const { project, mirror, store, workspace: context } = this.pair;
    const isPartial = /^\s*(?:promisor|partialclone)\s*=/im.test(readRepoConfig(project));
    shareObjects(join(mirror.commonDir, 'objects'), project, isPartial);
    shareLfsObjects(mirror, project);
    if (!store.isOutdated()) return;
    const staged = this.changes.mirror.filter(isIndexChange).flatMap(([, , to]) => listEntryIds(to ?? undefined));
    const input = [...listTips(this.snapshots.mirror.state), ...staged].map((id) => `${id}\n`).join('');
    const isComplete = tryRunGit(
      project,
      context.env,
      ['rev-list', '--objects', '--quiet', '--stdin', '--not', '--all'],
      {
        input,
      },
    );
    if (!isComplete) shareObjects(store.directory, project, isPartial);
  }

  /** The agent's commits are those not reachable from the project's refs or from fetched refs. */
  private listAgentCommits(tip: string): Commit[] {
    const fetched = [...this.snapshots.mirror.state].filter(
      ([key]) => key.startsWith('refs/remotes/') && this.wasFetched(key),
    );
    const known = [...listTips(this.snapshots.project.state), ...listTips(fetched)];
    if (known.includes(tip)) return [];
    const commits =
      this.commits.get(tip) ??
      readCommits(this.pair.project, this.pair.workspace.env, [tip, ...known.map((id) => `^${id}`)]);
    this.commits.set(tip, commits);
    return commits;
  }

  /** A push also moves a remote-tracking ref, but the pushed commits are still the agent's. */
  private wasFetched(ref: string): boolean {
    return !readTextOrEmpty(join(this.pair.mirror.commonDir, 'logs', ref)).endsWith('update by push\n');
  }

  /** Committing a protected file with the content that the user has is not a change. */
  private changesProtected(path: string, staged: string | undefined): boolean {
    const { rules, roots } = this.pair.workspace;
    const full = this.pair.toProjectPath(path);
    return (
      (rules.isHidden(full) || rules.isReadOnly(full)) &&
      !isStagedAs(readFileState(toDiskPath(roots.project, full)), staged)
    );
  }

  private isForbidden(path: string, value: string | null, headMoved: boolean): boolean {
    if (!this.changesProtected(path, value ?? undefined)) return false;
    if (!headMoved || this.pair.workspace.rules.isRestricted(this.pair.toProjectPath(path))) return true;
    const { state } = this.snapshots.mirror;
    const readFirstLine = (file: string): string =>
      Buffer.from(state.get(`file:${file}`) ?? '', 'base64')
        .toString()
        .split('\n')[0] ?? '';
    const merged = [
      ...['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD'].map(readFirstLine),
      readFirstLine('REVERT_HEAD').replace(/.+/, '$&^'),
    ];
    // Built-in protection does not apply to a version that a commit already has.
    return ![getHeadCommit(state), ...merged.filter(Boolean)].some(
      (commit) => getEntryId(this.getTree(commit).get(path)) === getEntryId(value ?? undefined),
    );
  }

  private getTree(commit: string | undefined): Map<string, string> {
    const tree = this.trees.get(commit) ?? readTree(this.pair.project, this.pair.workspace.env, commit);
    this.trees.set(commit, tree);
    return tree;
  }

  private runGit(args: string[]): string {
    return runGit(this.pair.project, this.pair.workspace.env, args);
  }
}

function isIndexChange([key]: Change): boolean {
  return key.startsWith('index:');
}
