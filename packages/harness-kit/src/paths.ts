import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { LaunchPlace } from './plan.js';

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** An absolute path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return path.length > 4096 ? path : join(realPath(dirname(path)), basename(path));
}

/** `root`, each directory below it on the way to `directory`, and `directory`. Only `root` if `directory` is outside. */
export function listDirectoriesTo(root: string, directory: string): string[] {
  const names = isInside(root, directory) ? relative(root, directory).split(sep).filter(Boolean) : [];
  return [root, ...names.map((_, index) => join(root, ...names.slice(0, index + 1)))];
}

/** Where a launch's generated files are. */
export function stagePaths({ stageDir }: LaunchPlace) {
  return {
    instructions: join(stageDir, 'instructions.md'),
    opening: join(stageDir, 'persona', 'task.md'),
    /** The part of the stage that the agent may read. It has the layout of a Claude Code plugin. */
    readable: join(stageDir, 'persona'),
    skills: join(stageDir, 'persona', 'skills'),
    policy: join(stageDir, 'policy.json'),
    toolHook: join(stageDir, 'tool-hook.cjs'),
    journal: join(stageDir, 'journal.jsonl'),
    file: (name: string): string => join(stageDir, name),
  };
}
