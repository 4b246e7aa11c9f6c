import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { copyTree } from '@agentworkforce/system';
import { HARNESS_SKILL_TARGETS, isInside } from '@agentworkforce/workload-router';
import { type Additions, describeCopy, PARTIAL, recordAdditions, warn } from './in-repo-additions.js';
import type { PreparedLaunch } from './prepare.js';
import { skillsOnDisk } from './skills.js';

/**
 * Copies the skills into the folder where the harness keeps a repository's, and records each step before it is taken.
 * A skill of the same name that is there already is left alone.
 */
export function stageInRepo(launch: PreparedLaunch, sessionId: string): void {
  const { locations, selection } = launch;
  const skills = skillsOnDisk(launch);
  if (skills.length === 0) return;
  const dir = join(locations.projectRoot, HARNESS_SKILL_TARGETS[selection.runtime.harness].dir);
  const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  const folders = [dir, dirname(dir)];
  const isFolderHere = (path: string): boolean =>
    leadsInside(path, locations.checkoutRoot) && statSync(path).isDirectory();
  if (folders.some((folder) => isThere(folder) && !isFolderHere(folder))) {
    warn(launch, `${dir} is not a folder of this project, so the skills are not copied there`);
    return;
  }

  const additions: Additions = { version: 1, dir, folders: folders.filter((folder) => !isThere(folder)), copies: [] };
  recordAdditions(launch, sessionId, additions);
  mkdirSync(dir, { recursive: true });
  const partial = join(dir, PARTIAL + sessionId);
  for (const { id, path } of skills) {
    const name = id.replace(/^.*\/(?=.)/, '').replace(/[^\w-]+/g, '-');
    const source = realpathSync(path);
    if (isThere(join(dir, name)) || isInside(partial, source)) continue;
    copyTree(source, statSync(source).isFile() ? join(partial, 'SKILL.md') : partial, {
      filter: (item) => basename(item) !== '.git' && leadsInside(item, source),
    });
    additions.copies.push({ name, ...describeCopy(partial) });
    recordAdditions(launch, sessionId, additions);
    try {
      renameSync(partial, join(dir, name));
    } catch (error) {
      // Another launch has put its own copy there meanwhile.
      if (!isThere(join(dir, name))) throw error;
      rmSync(partial, { recursive: true });
    }
  }
}

function leadsInside(path: string, root: string): boolean {
  return existsSync(path) && isInside(realpathSync(path), root);
}
