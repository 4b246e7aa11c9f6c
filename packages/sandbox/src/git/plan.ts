import type { Commit } from './history.js';
import {
  type Change,
  getCurrentBranch,
  getSymrefTarget,
  isOperationState,
  REBASED_BRANCH,
  type State,
} from './state.js';
import { getSettingBranch } from './upstream.js';

/** Each side's changes to a repository since the last sync. */
export interface GitSyncInput {
  project: State;
  mirror: State;
  byUser: Change[];
  byAgent: Change[];
  /** The agent's own commits that are reachable from `tip`. */
  listAgentCommits(tip: string): Commit[];
  /** The first protected file that a commit changes. */
  findProtectedPath(commit: Commit): string | undefined;
  /** Whether syncing the agent's index entry would change a protected file. */
  isForbidden(path: string, value: string | null, headMoved: boolean): boolean;
  /** Whether the agent's setting would make a branch track a remote that the project does not have. */
  tracksUnknownRemote(key: string): boolean;
  otherWorktreeBranches: Set<string>;
  /** Why the project's refs and index cannot be written, if so. */
  blockReason?: string;
}

export interface GitPlan {
  /** Changes that both sides have made. */
  agreed: Change[];
  toProject: Change[];
  toMirror: Change[];
  /** The agent's refs that need a fallback branch. */
  diverted: { key: string; tip: string; reason: string }[];
  /** Set when the two checkouts have diverged. HEAD and the index are then not synced. */
  divergence?: { reason: string; byUser: boolean };
  /** A merge or rebase has started or advanced, and has not finished. */
  isOperationInProgress: boolean;
}

/** Decides the sync direction of each key. If both sides changed a key, the user's value is kept. */
export function planGit(input: GitSyncInput): GitPlan {
  const { project, mirror } = input;
  const userChanges = new Map(input.byUser.map((change) => [change[0], change]));
  const agreed = input.byAgent.filter(([key, , to]) => userChanges.get(key)?.[2] === to);
  for (const [key] of agreed) userChanges.delete(key);
  const agentChanges = new Map(input.byAgent.map((change) => [change[0], change]));
  for (const [key] of agreed) agentChanges.delete(key);

  const reasons = new Map<string, string>();
  for (const change of agentChanges.values()) {
    const reason = findRejectionReason(change, userChanges, input);
    if (reason) reasons.set(change[0], reason);
  }
  const divergence = findDivergence(input, userChanges, agentChanges, reasons);
  const [usersBranch, agentsBranch] = [getCurrentBranch(project), getCurrentBranch(mirror)];
  if (divergence)
    for (const key of [usersBranch, 'HEAD'])
      if (agentChanges.has(key) && !reasons.has(key)) reasons.set(key, divergence.reason);
  const isLeftUnchanged = (key: string, branch: string): boolean =>
    divergence !== undefined && (isCheckout(key) || key === branch);
  const isRejectedIndexChange = ([key, , to]: Change): boolean =>
    key.startsWith('index:') && input.isForbidden(key.slice(6), to, hasMoved(agentChanges, mirror));
  const isRejectedSetting = ([key, , to]: Change): boolean => {
    const branch = getSettingBranch(key);
    return (
      branch !== undefined &&
      (input.blockReason !== undefined || reasons.has(branch) || (to !== null && input.tracksUnknownRemote(key)))
    );
  };

  const toProject = [...agentChanges.values()]
    .filter(([key]) => !userChanges.has(key) && !reasons.has(key) && !isLeftUnchanged(key, usersBranch))
    .filter((change) => !isRejectedIndexChange(change) && !isRejectedSetting(change));
  const toMirror = [...userChanges.values()]
    .filter(([key]) => !reasons.has(key) && !findClashingRef(key, agentChanges) && !isLeftUnchanged(key, agentsBranch))
    .map(([key, from, to]): Change => [key, agentChanges.has(key) ? (agentChanges.get(key)?.[2] ?? null) : from, to]);
  const diverted = [...reasons].flatMap(([key, reason]) => {
    const tip = agentChanges.get(key)?.[2];
    return tip && !getSymrefTarget(tip) && isOwnRef(key) ? [{ key, tip, reason }] : [];
  });
  const isOperationInProgress = [...userChanges.values(), ...agentChanges.values()].some(
    ([key, , to]) => isOperationState(key) && to !== null,
  );
  return { agreed, toProject, toMirror, diverted, divergence, isOperationInProgress };
}

function findRejectionReason(
  [key, , to]: Change,
  userChanges: Map<string, Change>,
  input: GitSyncInput,
): string | undefined {
  if (input.blockReason && (isOwnRef(key) || isCheckout(key))) return input.blockReason;
  if (!isOwnRef(key)) return undefined;
  const name = key.replace(/^refs\/\w+\//, '');
  if (userChanges.has(key)) return `${name} moved meanwhile`;
  if (isBeingRebased(key, userChanges, input)) return `you are rebasing ${name}`;
  const clash = to !== null && findClashingRef(key, userChanges);
  if (clash) return `${name} clashes with ${clash.replace(/^refs\/\w+\//, '')}`;
  if (input.otherWorktreeBranches.has(getSymrefTarget(to) ?? key)) return `${name} is checked out in another worktree`;
  if (userChanges.has('HEAD') && key === getCurrentBranch(input.project)) return `you checked out ${name} meanwhile`;
  if (to === null || getSymrefTarget(to) || key.startsWith('refs/tags/')) return undefined;
  const path = input.listAgentCommits(to).map(input.findProtectedPath).find(Boolean);
  return path && `the commits change ${path}, which is protected`;
}

function findDivergence(
  input: GitSyncInput,
  userChanges: Map<string, Change>,
  agentChanges: Map<string, Change>,
  reasons: Map<string, string>,
): GitPlan['divergence'] {
  const { project, mirror } = input;
  if (!hasMoved(agentChanges, mirror)) return undefined;
  const refused = reasons.get(getCurrentBranch(mirror)) ?? reasons.get('HEAD');
  if (hasMoved(userChanges, project) || userChanges.has(getCurrentBranch(mirror)))
    return { reason: refused ?? 'your checkout moved meanwhile', byUser: true };
  if (refused) return { reason: refused, byUser: false };
  const forbidden = [...agentChanges.values()].find(
    ([key, , to]) => key.startsWith('index:') && input.isForbidden(key.slice(6), to, true),
  );
  return forbidden && { reason: `the checkout changes ${forbidden[0].slice(6)}, which is protected`, byUser: false };
}

/** A rebase sets its branch when it finishes or aborts, so only the side that ends it may move that branch. */
function isBeingRebased(key: string, userChanges: Map<string, Change>, { project, mirror }: GitSyncInput): boolean {
  return REBASED_BRANCH.some((file) => {
    if (
      Buffer.from(project.get(`file:${file}`) ?? '', 'base64')
        .toString()
        .trim() !== key
    )
      return false;
    return mirror.has(`file:${file}`) || [...userChanges.keys()].some(isOperationState);
  });
}

/** Git cannot have both `a` and `a/b`. */
function findClashingRef(key: string, others: Map<string, Change>): string | undefined {
  if (!key.startsWith('refs/') || key.startsWith('refs/remotes/')) return undefined;
  return [...others.values()].find(
    ([other, , to]) => to !== null && (key.startsWith(`${other}/`) || other.startsWith(`${key}/`)),
  )?.[0];
}

function hasMoved(changes: Map<string, Change>, state: State): boolean {
  return changes.has('HEAD') || changes.has(getCurrentBranch(state)) || [...changes.keys()].some(isOperationState);
}

function isCheckout(key: string): boolean {
  return key === 'HEAD' || key.startsWith('index:') || (key.startsWith('file:') && key !== 'file:shallow');
}

/** A ref that can have new commits, unlike a remote-tracking ref. */
function isOwnRef(key: string): boolean {
  return key === 'HEAD' || /^refs\/(?:heads|tags|notes)\//.test(key);
}
