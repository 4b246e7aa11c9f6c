import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyFile } from '@agentworkforce/system';
import { isInside, type Locations, realPath } from '@agentworkforce/workload-router';

/**
 * Returns the directory that the agent writes to. The agent can write only inside the project, so a `target` outside it
 * gets a drafts directory in the project. Its name is random, so that a repository cannot ship files that would be
 * moved into the user layer.
 */
export function chooseOutputDirectory(target: string, { projectRoot, home }: Locations): string {
  const resolvedPath = realPath(target);
  if (isInside(resolvedPath, projectRoot) && !isInside(resolvedPath, home)) return resolvedPath;
  return join(projectRoot, `.persona-drafts-${randomBytes(4).toString('hex')}`);
}

/** Moves drafts into `target`. Returns the paths not moved because the name exists or they are not regular files. */
export function moveDrafts(draftsDirectory: string, target: string): string[] {
  if (!lstatSync(draftsDirectory, { throwIfNoEntry: false })?.isDirectory()) return [];
  const unmovedPaths = readdirSync(draftsDirectory, { withFileTypes: true }).flatMap((item) => {
    const [from, to] = [join(draftsDirectory, item.name), join(target, item.name)];
    const existing = lstatSync(to, { throwIfNoEntry: false });
    if (item.isDirectory() && (!existing || existing.isDirectory())) return moveDrafts(from, to);
    if (existing || !item.isFile()) return from;
    mkdirSync(target, { recursive: true });
    copyFile(from, to, { exclusive: true });
    rmSync(from);
    return [];
  });
  if (unmovedPaths.length === 0) rmdirSync(draftsDirectory);
  return unmovedPaths;
}
