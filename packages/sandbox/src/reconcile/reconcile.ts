import { getParentPath, listAncestors } from '../disk/paths.js';
import { type FileState, hasSameContent, isSameState, type ScannedFileState } from './file-state.js';

/** A path's ancestor state, and its current state on each side. */
export interface PathComparison {
  path: string;
  base: FileState | undefined;
  project: ScannedFileState | undefined;
  mirror: ScannedFileState | undefined;
  /** The rules hide the path, so `project` is not read. */
  hidden: boolean;
  /** A directory that must not be removed: it has entries that are not mirrored or could not be read. */
  pinned: boolean;
}

export interface Policy {
  /** Why the agent's change is rejected. An empty string rejects it without a conflict copy. */
  getRejectionReason(comparison: PathComparison): string | undefined;
  /** While the agent is running, a rejected write stays in the mirror, where the agent expects it. */
  deferRejectedWrites: boolean;
  /** Why the project's file cannot be changed now: a process has it open. */
  findBlocker?(comparison: PathComparison): string | undefined;
}

export interface Action {
  type: 'agree' | 'to-mirror' | 'to-project' | 'merge' | 'wait';
  comparison: PathComparison;
  /** With `to-mirror`: why the agent's version is first saved as a conflict copy. */
  setAside?: string;
}

export const CONFLICT = 'you changed it too';

/** Decides the action for each path. In both input and output, directories precede their contents. */
export function reconcile(comparisons: PathComparison[], policy: Policy): Action[] {
  const actions = comparisons.map((comparison) => decideAction(comparison, policy));
  const directories = new Map<string, Action>();
  for (const action of actions) {
    const { path, project, mirror } = action.comparison;
    if (project?.kind === 'folder' || mirror?.kind === 'folder') directories.set(path, action);
  }
  for (const action of actions) resolveFileOverDirectory(action, directories);
  for (const action of actions.toReversed())
    keepParentDirectory(action, directories.get(getParentPath(action.comparison.path)));
  return actions;
}

function decideAction(comparison: PathComparison, policy: Policy): Action {
  const { base, project, mirror, pinned } = comparison;
  if (isSameState(project, mirror)) return { type: 'agree', comparison: comparison };
  if (isSameState(mirror, base)) return { type: 'to-mirror', comparison: comparison };
  const userChanged = !isSameState(project, base);
  const refusal = policy.getRejectionReason(comparison);
  if (refusal !== undefined) {
    return policy.deferRejectedWrites && !userChanged
      ? { type: 'wait', comparison: comparison }
      : resolveWithProjectVersion(comparison, refusal);
  }
  if (pinned && project?.kind === 'folder' && mirror?.kind !== 'folder') {
    return resolveWithProjectVersion(comparison, 'a directory of that name holds files that the agent cannot see');
  }
  const blocker = policy.findBlocker?.(comparison);
  if (blocker !== undefined)
    return policy.deferRejectedWrites
      ? { type: 'wait', comparison: comparison }
      : resolveWithProjectVersion(comparison, blocker);
  if (!userChanged) return { type: 'to-project', comparison: comparison };
  if (project?.kind === 'file' && mirror?.kind === 'file') return { type: 'merge', comparison: comparison };
  return resolveWithProjectVersion(comparison, CONFLICT);
}

/** Keeps the project's version. The agent's is saved if it differs from both that and the ancestor. */
function resolveWithProjectVersion(comparison: PathComparison, reason: string): Action {
  const { base, project, mirror } = comparison;
  const isWork =
    (mirror ?? base)?.kind !== 'folder' && !hasSameContent(mirror, base) && !hasSameContent(mirror, project);
  return { type: 'to-mirror', comparison: comparison, setAside: isWork && reason !== '' ? reason : undefined };
}

/** If the user has replaced a directory with a file, the agent's changes inside that directory are conflicts. */
function resolveFileOverDirectory(action: Action, directories: Map<string, Action>): void {
  if (action.type !== 'to-project' && action.type !== 'wait') return;
  const isBlocked = listAncestors(action.comparison.path).some((path) => {
    const above = directories.get(path);
    return above?.type === 'to-mirror' && above.comparison.project && above.comparison.project.kind !== 'folder';
  });
  if (isBlocked) Object.assign(action, resolveWithProjectVersion(action.comparison, CONFLICT));
}

/** A directory is kept as long as any of its entries is. */
function keepParentDirectory(action: Action, above: Action | undefined): void {
  if (!above || getResultingVersion(above)?.kind === 'folder') return;
  if (action.type === 'wait') above.type = 'wait';
  else if (!getResultingVersion(action)) return;
  else if (above.comparison.project?.kind === 'folder')
    Object.assign(above, resolveWithProjectVersion(above.comparison, CONFLICT));
  else Object.assign(above, { type: 'to-project', setAside: undefined });
}

function getResultingVersion({ type, comparison }: Action): FileState | undefined {
  if (type === 'wait') return undefined;
  return type === 'to-project' ? comparison.mirror : comparison.project;
}
