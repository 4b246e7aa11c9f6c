// What a launch without a sandbox adds is recorded under the user's home, so that it goes even if the launch is killed.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock, unlock } from '@agentworkforce/sandbox';
import { contentHash, readDataFile } from '@agentworkforce/workload-router';
import { digest } from './digest.js';
import type { PreparedLaunch } from './prepare.js';

/** With the session's id, the name of a skill's copy until it is whole. */
export const PARTIAL = '.agentworkforce-';

export interface Additions {
  version: 1;
  /** The project's folder of skills. */
  dir: string;
  /** Those that the launch made, innermost first. */
  folders: string[];
  copies: ({ name: string } & CopyState)[];
}

interface CopyState {
  /** Tells the copy from a folder that later takes its place. */
  identity: string;
  hash: string;
}

/** Marks the session as running until `removeAdditions`, or until this process dies. */
export function beginAdditions(launch: PreparedLaunch, sessionId: string): void {
  tryLock(join(recordsOf(launch), `${sessionId}.lock`));
}

export function recordAdditions(launch: PreparedLaunch, sessionId: string, additions: Additions): void {
  const path = join(recordsOf(launch), sessionId);
  writeFileSync(`${path}.next`, JSON.stringify(additions));
  renameSync(`${path}.next`, `${path}.json`);
}

export function describeCopy(path: string): CopyState {
  return { identity: identityOf(path) ?? '', hash: contentHash(path) };
}

/** Removes a session's staged files and its copies of skills, but for a copy that was changed or added to git. */
export function removeAdditions(launch: PreparedLaunch, sessionId: string): void {
  const path = join(recordsOf(launch), sessionId);
  rmSync(join(launch.locations.home, 'staging', sessionId), { recursive: true, force: true });
  const { value } = readDataFile(`${path}.json`, (data): data is Additions => (data as Additions)?.version === 1);
  if (value) removeCopies(launch, sessionId, value);
  for (const ending of ['json', 'next']) rmSync(`${path}.${ending}`, { force: true });
  unlock(`${path}.lock`);
}

/** Cleans up after this project's launches that were killed. */
export function removeAbandoned(launch: PreparedLaunch): void {
  const records = recordsOf(launch);
  for (const name of existsSync(records) ? readdirSync(records) : []) {
    if (name.endsWith('.lock') && tryLock(join(records, name))) removeAdditions(launch, name.slice(0, -'.lock'.length));
  }
}

export function warn({ options }: PreparedLaunch, message: string): void {
  options.onEvent?.({ type: 'warning', diagnostic: { severity: 'warning', message } });
}

function removeCopies(launch: PreparedLaunch, sessionId: string, { dir, folders, copies }: Additions): void {
  const partial = join(dir, PARTIAL + sessionId);
  const discardPartial = (): void => rmSync(partial, { recursive: true, force: true });
  const listing = spawnSync('git', ['ls-files'], { cwd: dir, env: launch.env, encoding: 'utf8' });
  const tracked = new Set(listing.stdout?.match(/(?<=^"?)[\w-]+(?=\/)/gm));
  for (const { name, identity, hash } of copies) {
    const copy = join(dir, name);
    if (identityOf(copy) !== identity) continue;
    try {
      if (tracked.has(name)) throw new Error('it was added to git');
      if (contentHash(copy) !== hash) throw new Error('it was changed after it was copied');
      // A removal that is cut short must not leave half a skill.
      discardPartial();
      renameSync(copy, partial);
    } catch (error) {
      warn(launch, `${copy} stays: ${(error as Error).message}`);
    }
  }
  discardPartial();
  for (const folder of folders) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function identityOf(path: string): string | undefined {
  const stats = existsSync(path) ? lstatSync(path) : undefined;
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}

function recordsOf({ locations: { home, checkoutRoot } }: PreparedLaunch): string {
  return join(home, 'in-repo', digest(checkoutRoot));
}
