import { spawnSync } from 'node:child_process';
import { accessSync, constants, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readTextOrEmpty } from '../disk/files.js';
import { lstatIfExists } from '../disk/paths.js';
import { readCache, writeStored } from '../disk/stored.js';
import { ignoreMissingPath } from '../errors.js';
import type { Environment, NamespaceBackend } from '../sandbox-types.js';
import { buildGuardCommand, type Guard } from './command.js';

export const NO_GUARD: Guard = { kind: 'none', program: '' };

const probed = new Map<string, Guard>();

/** The first backend that starts on this machine. Each candidate is run. */
export function detectGuard(env: Environment): NamespaceBackend {
  return findWorkingBackend(listCandidates(env), env).kind;
}

/** The guard for a launch. The result is cached until the machine restarts or the executables change. */
export function chooseGuard(home: string, env: Environment, remember: boolean): Guard {
  const candidates = listCandidates(env);
  if (candidates.length === 0) return NO_GUARD;
  const key = JSON.stringify([
    readTextOrEmpty('/proc/sys/kernel/random/boot_id'),
    ['user', 'mnt'].map((kind) => ignoreMissingPath(() => readlinkSync(`/proc/self/ns/${kind}`))),
    process.getuid?.(),
    candidates.map(({ program }) => [program, lstatIfExists(program)?.ctimeMs]),
  ]);
  const file = join(home, 'guard.json');
  const stored = readCache<{ key: string; guard: Guard }>(file);
  if (stored?.key === key) return stored.guard;
  const guard = probed.get(key) ?? findWorkingBackend(candidates, env);
  probed.set(key, guard);
  if (remember) writeStored(file, { key, guard });
  return guard;
}

function listCandidates(env: Environment): Guard[] {
  if (process.platform !== 'linux') return [];
  const findBackend = (kind: NamespaceBackend, name: string): Guard[] => {
    const program = (env.PATH ?? '')
      .split(':')
      .filter((dir) => dir.startsWith('/'))
      .map((dir) => join(dir, name))
      .find(isExecutable);
    return program ? [{ kind, program }] : [];
  };
  return [...findBackend('bubblewrap', 'bwrap'), ...findBackend('unshare', 'unshare')];
}

function findWorkingBackend(candidates: Guard[], env: Environment): Guard {
  const canStart = (guard: Guard): boolean => {
    const [command = '', ...args] = buildGuardCommand(
      guard,
      [{ type: 'read-only', source: '/etc', target: '/etc' }],
      '/',
      ['true'],
    );
    return spawnSync(command, args, { env, stdio: 'ignore', timeout: 5000 }).status === 0;
  };
  return candidates.find(canStart) ?? NO_GUARD;
}

function isExecutable(file: string): boolean {
  try {
    if (lstatIfExists(file)) accessSync(file, constants.X_OK);
    return lstatIfExists(file) !== undefined;
  } catch {
    return false;
  }
}
