import { lstatSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { removeTree, type SessionDiff } from '@agentworkforce/sandbox';
import type { HeldWork } from '@agentworkforce/session';
import { copyTree } from '@agentworkforce/system';

/** Copies `source` to `path` in the mirror, or removes `path` if `source` is undefined. */
export type OverlayEntry = [path: string, source: string | undefined];

/** Returns entries that revert writes to protected paths. Those writes never sync, so no check may depend on them. */
export function listProtectedPathReverts(
  { sandbox, projectRoot }: HeldWork,
  files: SessionDiff['files'],
): OverlayEntry[] {
  return files
    .filter(({ path }) => sandbox.isPathProtected(path))
    .map(({ path, change }) => [path, change === 'added' ? undefined : join(projectRoot, path)]);
}

export function listOverlayEntries(directory: string): OverlayEntry[] {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => [relative(directory, join(parentPath, name)), join(parentPath, name)]);
}

/** Applies `entries` to the mirror, runs `action`, then restores the agent's files. */
export async function withOverlay<T>(
  { mirror, stageDir }: HeldWork['sandbox'],
  entries: OverlayEntry[],
  action: () => Promise<T>,
): Promise<T> {
  const undoSteps: (() => void)[] = [];
  try {
    for (const [path, source] of entries) {
      const replacedPath = findFirstNonDirectory(mirror, path);
      const backupPath =
        lstatSync(replacedPath, { throwIfNoEntry: false }) && join(mkdtempSync(join(stageDir, 'backup-')), 'original');
      if (backupPath) renameSync(replacedPath, backupPath);
      undoSteps.unshift(() => {
        removeTree(findFirstNonDirectory(mirror, relative(mirror, replacedPath)));
        if (!backupPath) return;
        mkdirSync(dirname(replacedPath), { recursive: true });
        renameSync(backupPath, replacedPath);
      });
      if (source && lstatSync(source, { throwIfNoEntry: false })) copyTree(source, join(mirror, path));
    }
    return await action();
  } finally {
    for (const undoStep of undoSteps) undoStep();
  }
}

/** Overlay writes run outside the mount namespace, so they must not follow a symlink that the agent created. */
function findFirstNonDirectory(root: string, path: string): string {
  let currentPath = root;
  for (const name of path.split('/')) {
    currentPath = join(currentPath, name);
    if (!lstatSync(currentPath, { throwIfNoEntry: false })?.isDirectory()) break;
  }
  return currentPath;
}
