import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { getBaseName, isPathInside, lstatIfExists } from '../disk/paths.js';
import { LOCATING_VARIABLES } from '../git/repo.js';
import { CACHES } from '../mirror/dependencies.js';
import type { Command, Mask, SandboxLayout } from '../sandbox-types.js';
import { buildGuardCommand, type Guard, type Mount, withSignalRelay } from './command.js';
import { SESSION_ENV_VAR } from './session-processes.js';

export interface MountNamespaceSpec {
  guard: Guard;
  layout: SandboxLayout;
  home: string;
  /** The object stores that the mirror uses as alternates. */
  stores: string;
  /**
   * The git directories of a linked worktree or submodule, which are outside the project and contain its hidden files.
   */
  outerGitDirs: string[];
  /** Dependency directories that the rules make read-only. */
  readOnlyRoots: string[];
  masked?: Mask[];
  /** Environment variables to set, as `NAME=value`. They are visible in the process list. */
  variables: string[];
}

export function wrapCommand(spec: MountNamespaceSpec, { command, args, cwd }: Command): Command {
  const { guard, layout } = spec;
  const unset = [...LOCATING_VARIABLES, 'OLDPWD'].flatMap((name) => ['-u', name]);
  // `env` would parse an executable path that contains `=` as an assignment.
  const program = command.includes('=') ? ['/bin/sh', '-c', 'exec "$0" "$@"', command] : [command];
  const marked = [
    '/usr/bin/env',
    ...unset,
    ...spec.variables,
    `PWD=${cwd}`,
    `${SESSION_ENV_VAR}=${layout.sessionId}`,
    ...program,
    ...args,
  ];
  if (guard.kind === 'none') return toCommand(marked, cwd);
  const addGuard = (inner: string[]): string[] => buildGuardCommand(guard, listMounts(spec), cwd, inner);
  const pidFile = join(layout.stageDir, `pid-${Math.random().toString(36).slice(2)}`);
  return toCommand(guard.kind === 'bubblewrap' ? withSignalRelay(pidFile, addGuard, marked) : addGuard(marked), '/');
}

function listMounts({ layout, home, stores, outerGitDirs, readOnlyRoots, masked = [] }: MountNamespaceSpec): Mount[] {
  const { mirror, workRoot, stageDir } = layout;
  const project: Mount = { type: 'writable', source: mirror, target: workRoot };
  const masks = [home, ...outerGitDirs].map((target): Mount => ({ type: 'mask', target }));
  const containsWorkRoot = ({ target }: Mount): boolean => isPathInside(workRoot, target);
  const createMirrorMount = (type: 'writable' | 'read-only', path: string): Mount => ({
    type,
    source: join(mirror, path),
    target: join(workRoot, path),
  });
  const caches = readOnlyRoots
    .filter((root) => getBaseName(root) === 'node_modules')
    .flatMap((root) => CACHES.filter((name) => name.startsWith('.')).map((name) => `${root}/${name}`));
  for (const cache of caches) mkdirSync(join(mirror, cache), { recursive: true });
  return [
    ...masked.map((mask): Mount => ({ type: 'mask', ...mask, isFile: lstatIfExists(mask.target)?.isFile() })),
    ...masks.filter(containsWorkRoot),
    project,
    ...masks.filter((mask) => !containsWorkRoot(mask)),
    { type: 'writable', source: stageDir, target: stageDir },
    ...(lstatIfExists(stores) ? [{ type: 'read-only', source: stores, target: stores } as const] : []),
    ...readOnlyRoots.map((root) => createMirrorMount('read-only', root)),
    ...caches.map((cache) => createMirrorMount('writable', cache)),
  ];
}

function toCommand([command = '', ...args]: string[], cwd: string): Command {
  return { command, args, cwd };
}
