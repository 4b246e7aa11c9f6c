import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { PersonaSource } from '../catalog/entry.js';
import type { Locations } from '../catalog/locations.js';
import { WorkforceError } from '../errors.js';
import { validateLockFile } from '../generated/validators.js';
import type { PersonaSkill } from '../persona.js';
import { readDataFile } from '../reading/data-file.js';
import type { Resolution } from '../resolve.js';
import { contentHash } from './content-hash.js';
import type { LockedSkill, LockFile } from './lock-file.js';

/** A skill that has to be fetched, with what the lock says of it. */
export interface RemoteSkill extends PersonaSkill {
  lockPath: string;
  locked?: LockedSkill;
}

/** A project's lock speaks only for the project's own files, so that it cannot change what a user's persona loads. */
export function lockPathFor({ home, projectFolder }: Locations, source: PersonaSource): string {
  return join((source === 'cwd' && projectFolder) || home, 'lock.json');
}

export function readLock(path: string): Required<LockFile> {
  const empty = { version: 1 as const, packs: {}, skills: {} };
  if (!existsSync(path)) return empty;
  const { value, problems } = readDataFile(path, validateLockFile);
  if (!value) throw new WorkforceError('invalid-lock', `cannot read ${path}`, { problems });
  return { ...empty, ...value };
}

/** `known` holds the locks that were read already. */
export function remoteSkills(
  { chain }: Pick<Resolution, 'chain'>,
  locations: Locations,
  known: Map<string, Required<LockFile>> = new Map(),
): RemoteSkill[] {
  const declaring = chain.findLast((link) => link.overlay.skills);
  const skills = declaring?.overlay.skills?.filter((skill) => !skill.path) ?? [];
  if (!declaring || skills.length === 0) return [];
  const lockPath = lockPathFor(locations, declaring.source);
  const lock = known.get(lockPath) ?? readLock(lockPath);
  known.set(lockPath, lock);
  return skills.map((skill) => ({ ...skill, lockPath, locked: lock.skills[skill.source] }));
}

export function refuseUnlocked(skills: RemoteSkill[]): void {
  const unlocked = skills.filter((skill) => !skill.locked);
  if (unlocked.length === 0) return;
  const lines = unlocked.map(({ source, lockPath }) => `\n  ${source} is not in ${lockPath}`).join('');
  throw new WorkforceError('frozen', `--frozen allows only locked skills:${lines}`, {
    hint: 'Lock them with "agentworkforce skills fetch", and commit the lock.',
  });
}

/** `skills` has one folder for each content hash, `locks` names the locks that use them, `scratch` holds fetches. */
export function cacheFolder(home: string, part: 'skills' | 'locks' | 'scratch'): string {
  return join(home, 'cache', part);
}

/** The cached folder of a locked skill, if it is there and has exactly the locked content. */
export function cachedSkill(home: string, locked: LockedSkill | undefined): string | undefined {
  if (!locked) return undefined;
  const path = join(cacheFolder(home, 'skills'), locked.hash);
  return existsSync(path) && contentHash(path) === locked.hash ? path : undefined;
}

/** Tells the cache that a lock relies on it, so that pruning in another project keeps its skills. */
export function registerLock(home: string, lockPath: string): void {
  const path = join(cacheFolder(home, 'locks'), createHash('sha256').update(lockPath).digest('hex'));
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, lockPath);
}
