import { join } from 'node:path';
import { computeShortHash } from './disk/hashes.js';
import {
  getBaseName,
  isPathInside,
  lstatIfExists,
  readDirectoryIfExists,
  resolveRealPath,
  toRelativePath,
} from './disk/paths.js';
import { readCache, writeStored } from './disk/stored.js';
import { SandboxError } from './errors.js';
import type { Guard } from './guard/command.js';
import { chooseGuard, NO_GUARD } from './guard/detect.js';
import { getRuleDirectoriesFile, getSlot, Slot } from './mirror/slot.js';
import { listRuleDirectories } from './rules/dotfiles.js';
import { toLiteralPattern } from './rules/patterns.js';
import { listPatterns, type RuleSet, readRuleSet } from './rules/rules.js';
import type { SandboxLayout, SandboxOptions, SessionRecord } from './sandbox-types.js';
import { createSessionId, getSessionDirectory } from './sessions/record-file.js';
import { findSession } from './sessions/records.js';

/** The part of a launch that is resolved before a slot is acquired. */
export interface ResolvedSandboxOptions {
  home: string;
  projectRoot: string;
  cwd: string;
  guard: Guard;
  rules: RuleSet;
  /** The directories whose rule files have been read. */
  ruleDirectories: string[];
  /** Launches with the same key can use each other's mirror. */
  rulesKey: string;
  /** The session that is resumed. */
  resumed?: SessionRecord;
}

/** The layout that `openSandbox` would use. Writes nothing. */
export function locateSandbox(options: SandboxOptions): SandboxLayout {
  const resolved = resolveOptions(options, false);
  return buildLayout(
    resolved,
    findSlot(resolved, (slot) => !slot.isLocked && !slot.isNewerFormat && slot.lease?.record.state !== 'held'),
    createSessionId(options.name),
  );
}

export function resolveOptions(
  options: SandboxOptions,
  mayWrite: boolean,
  discovered: string[] = [],
): ResolvedSandboxOptions {
  const [home, projectRoot, cwd] = [options.home, options.projectRoot, options.cwd].map(resolveRealPath) as [
    string,
    string,
    string,
  ];
  validateProjectRoot(projectRoot, home, options.env.HOME);
  const resumed = options.resume === undefined ? undefined : findSession(home, { id: options.resume, projectRoot });
  const guard = (resumed ? resumed.guard !== 'none' : options.guard)
    ? chooseGuard(home, options.env, mayWrite)
    : NO_GUARD;
  if (resumed && resumed.guard !== 'none' && guard.kind === 'none') {
    throw new SandboxError('guard-needed', `session ${resumed.id} ran behind the guard, which cannot start now`, {
      hint: "The harness keeps the conversation under the project's own path. Run `agentworkforce harness check`.",
    });
  }
  const listed = readCache<{ folders: string[] }>(getRuleDirectoriesFile(home, projectRoot))?.folders ?? [];
  const elsewhere = [...new Set([...listed, ...discovered])].sort();
  if (discovered.length > 0) writeStored(getRuleDirectoriesFile(home, projectRoot), { folders: elsewhere });
  const dotfiles = { projectRoot, cwd, name: options.name, otherDirectories: elsewhere };
  const rules = readRuleSet(dotfiles, options.rules, isCaseInsensitive(projectRoot));
  // A nested home directory is not mirrored, and git must neither report it as deleted nor add its mount point.
  if (isPathInside(home, projectRoot)) rules.harnessConfig.push(toLiteralPattern(toRelativePath(projectRoot, home)));
  const rulesKey = computeShortHash(JSON.stringify([rules, guard.kind === 'none', options.review]));
  return { home, projectRoot, cwd, guard, rules, rulesKey, resumed, ruleDirectories: listRuleDirectories(dotfiles) };
}

/**
 * The first slot that `tryAcquire` accepts. A resumed session gets its own slot if it needs that path or has pending
 * changes.
 */
export function findSlot(
  { home, projectRoot, rulesKey, resumed }: ResolvedSandboxOptions,
  tryAcquire: (slot: Slot) => boolean,
): Slot {
  if (resumed && (resumed.guard === 'none' || resumed.state === 'held')) return Slot.fromMirror(resumed.mirror);
  for (let number = 1; ; number++) {
    const slot = getSlot(home, projectRoot, rulesKey, number);
    if (tryAcquire(slot)) return slot;
  }
}

export function buildLayout(
  { home, projectRoot, cwd, guard, rules }: ResolvedSandboxOptions,
  { mirror }: Slot,
  sessionId: string,
): SandboxLayout {
  const workRoot = guard.kind === 'none' ? mirror : projectRoot;
  return {
    sessionId,
    mirror,
    workRoot,
    cwd: join(workRoot, isPathInside(cwd, projectRoot) ? toRelativePath(projectRoot, cwd) : ''),
    stageDir: join(getSessionDirectory(home, sessionId), 'stage'),
    guard: guard.kind,
    rules: listPatterns(rules),
  };
}

function validateProjectRoot(projectRoot: string, home: string, userHome: string | undefined): void {
  const hint = "Launch from a project's directory, or pass --install-in-repo to work without a sandbox.";
  if (projectRoot === '/' || (userHome && isPathInside(resolveRealPath(userHome), projectRoot))) {
    const what = projectRoot === '/' ? 'the whole file system' : 'your whole home directory';
    throw new SandboxError('not-a-project', `a sandbox of ${projectRoot} would mirror ${what}`, { hint });
  }
  if (projectRoot === home || ['mirrors', 'sessions'].some((name) => projectRoot === join(home, name))) {
    throw new SandboxError('not-a-project', `${projectRoot} is where sandboxes are kept`, { hint });
  }
  if (!lstatIfExists(projectRoot)?.isDirectory())
    throw new SandboxError('not-a-project', `${projectRoot} is not a directory`, { hint });
}

function isCaseInsensitive(root: string): boolean {
  const name = (lstatIfExists(join(root, '.git')) ? ['.git'] : readDirectoryIfExists(root)).find((entry) =>
    /[a-z]/i.test(entry),
  );
  const path = name === undefined ? root : join(root, name);
  const swapped = getBaseName(path).replace(/[a-z]/gi, (letter) =>
    letter < 'a' ? letter.toLowerCase() : letter.toUpperCase(),
  );
  return swapped !== getBaseName(path) && lstatIfExists(join(path, '..', swapped))?.ino === lstatIfExists(path)?.ino;
}
