import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { EDIT_TOOLS } from '@agentworkforce/workload-router';
import { isInside, realPath } from '../paths.js';
import type { Action } from './actions.js';
import { pathArguments } from './commands.js';
import type { Policy } from './policy.js';

/** `HEAD` makes its directory a bare repository, and `git status` runs the hook `post-index-change`. */
const GIT_CONTROL_PATH = /(^|\/)(\.git(\/|$)|(\.gitconfig|HEAD|post-index-change)$)/i;
/** The git settings whose value is a command that `git status`, `diff`, `log` or `show` runs. */
const GIT_COMMAND_KEY = /^(core\.(fsmonitor|pager)|diff\.(external|.+\.(textconv|command))|filter\.|gpg\..*program)/;

/** A file that `actions` write and that decides which code a read-only command such as `git status` executes. */
export function findExecutableConfig(actions: Action[], { workRoot }: Policy): string | undefined {
  const editedPaths = actions
    .flatMap((action) => (action.kind === 'file' && EDIT_TOOLS.includes(action.tool) ? action.path : []))
    .flatMap((path) => [path, realPath(path)])
    .filter((path) => isInside(workRoot, path));
  if (editedPaths.length === 0) return undefined;
  const configuredPaths = listConfiguredPaths(workRoot);
  const searchDirectories = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const edited = editedPaths.find(
    (path) =>
      GIT_CONTROL_PATH.test(relative(workRoot, path)) ||
      (basename(path) === 'config' && existsSync(join(dirname(path), 'HEAD'))) ||
      configuredPaths.includes(path) ||
      searchDirectories.includes(dirname(path)),
  );
  return edited ? relative(workRoot, edited) : findCopiedControlFile(actions);
}

/** `cp .git/HEAD directory/` creates a file that the command does not name. */
function findCopiedControlFile(actions: Action[]): string | undefined {
  return actions
    .flatMap((action) =>
      action.kind === 'command' && action.command.words[0] === 'cp' ? pathArguments(action.command.words) : [],
    )
    .find((path) => GIT_CONTROL_PATH.test(path));
}

/** The files that git's configuration includes, and the scripts that it names. */
function listConfiguredPaths(workRoot: string): string[] {
  const args = ['config', '--null', '--show-origin', '--list'];
  const output = spawnSync('git', args, { cwd: workRoot, encoding: 'utf8' }).stdout ?? '';
  return [...output.matchAll(/file:([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)].flatMap(
    ([, file = '', key = '', value = '']) => {
      if (/^include(if\..*)?\.path$/s.test(key)) return resolve(workRoot, dirname(file), value);
      return GIT_COMMAND_KEY.test(key) ? value.split(/[\s'"]+/).map((word) => resolve(workRoot, word)) : [];
    },
  );
}
