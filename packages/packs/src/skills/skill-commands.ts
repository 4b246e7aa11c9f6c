import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Catalog,
  cachedSkill,
  cacheFolder,
  type Diagnostic,
  didYouMean,
  type Link,
  type LockedSkill,
  loadCatalog,
  lockPathFor,
  type Place,
  type RemoteSkill,
  readLock,
  refuseUnlocked,
  remoteSkills,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { editLockfile } from '../files/edit-lockfile.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { fetchSkillsSettled, lockSkills } from './fetch-skills.js';

/** Longer than any fetch, so an older temp directory belongs to a killed process. */
const STALE_TEMP_AGE_MS = 3_600_000;

export interface SkillStatus extends Partial<LockedSkill> {
  id: string;
  source: string;
  /** The personas that declare it. */
  personas: string[];
  status: 'local' | 'cached' | 'locked' | 'unlocked';
  path?: string;
}

export interface SkillUpdateResult {
  skills: { id: string; source: string; from: LockedSkill | null; to: LockedSkill; outdated: boolean }[];
  problems: Diagnostic[];
}

export interface SkillUpdateOptions extends Place {
  /** Keeps locked skills at their locked revision and only populates the cache. */
  keepLocked?: boolean;
  /** Fails if a skill is not in the lockfile. */
  frozen?: boolean;
  /** Does not modify lockfiles. */
  check?: boolean;
}

/** Lists the skills that the available personas declare, without network access. */
export function listSkills(options: Place = {}): SkillStatus[] {
  const catalog = loadCatalog(options);
  const local = listEntriesWithSkills(catalog).flatMap(({ overlay }) =>
    (overlay.skills ?? []).flatMap(({ id, source, path }): SkillStatus[] =>
      path ? [{ id, source, personas: [overlay.id], status: 'local', path }] : [],
    ),
  );
  const remote = listRemoteSkills(catalog).map(({ id, source, personas, locked }): SkillStatus => {
    const path = cachedSkill(catalog.locations.home, locked);
    return { id, source, personas, status: path ? 'cached' : locked ? 'locked' : 'unlocked', ...locked, path };
  });
  return [...remote, ...local].sort((a, b) => a.id.localeCompare(b.id));
}

/**
 * Fetches and locks the skills that match `selectors` (default: all). A selector is a skill id, source or persona id.
 */
export async function updateSkills(
  selectors: string[] = [],
  options: SkillUpdateOptions = {},
): Promise<SkillUpdateResult> {
  const catalog = loadCatalog(options);
  const { locations } = catalog;
  const allSkills = listRemoteSkills(catalog);
  const getSelectors = ({ id, source, personas }: (typeof allSkills)[number]): string[] => [id, source, ...personas];
  const unknownSelector = selectors.find(
    (selector) => !allSkills.some((skill) => getSelectors(skill).includes(selector)),
  );
  if (unknownSelector !== undefined) {
    throw new WorkforceError('unknown-skill', `no persona has a remote skill "${unknownSelector}"`, {
      hint:
        didYouMean(unknownSelector, allSkills.flatMap(getSelectors)) ?? 'List skills with: agentworkforce skills list',
    });
  }
  const selected = allSkills.filter(
    (skill) => selectors.length === 0 || getSelectors(skill).some((name) => selectors.includes(name)),
  );
  if (options.frozen) refuseUnlocked(selected);
  const requested = options.keepLocked ? selected : selected.map(({ locked: _, ...skill }) => skill);
  const results = await fetchSkillsSettled(requested, { locations, env: options.env ?? process.env });

  const updates: SkillUpdateResult = { skills: [], problems: [] };
  const changed = results.flatMap((result, index) => {
    if (result instanceof WorkforceError) {
      updates.problems.push(...result.diagnostics);
      return [];
    }
    const from = selected[index]?.locked ?? null;
    // Keep the lockfile entry if a new commit has the same content hash and version.
    const to = from?.hash === result.locked.hash && from.version === result.locked.version ? from : result.locked;
    updates.skills.push({ id: result.id, source: result.source, from, to, outdated: to !== from });
    return to === from ? [] : result;
  });
  if (!options.check) await lockSkills(changed, locations.home, { replace: !options.keepLocked });
  return updates;
}

/** Removes the lockfile entries that no persona declares, then the cached skills that no known lockfile references. */
export async function pruneSkills(options: Place = {}): Promise<{ unlocked: string[]; removed: string[] }> {
  const catalog = loadCatalog(options);
  const { locations } = catalog;
  const invalidEntries = catalog.layers.flatMap((layer) => layer.entries).filter((entry) => !entry.overlay);
  if (invalidEntries.length > 0) {
    const problems = invalidEntries.flatMap((entry) => entry.problems);
    throw new WorkforceError('invalid-persona', 'cannot determine which skills are in use', { problems });
  }
  const declared = listRemoteSkills(catalog);
  const lockPaths = [...new Set([lockPathFor(locations, 'cwd'), lockPathFor(locations, 'user')])].filter(existsSync);
  const unlocked: string[] = [];
  for (const path of lockPaths) {
    await editLockfile(path, ({ skills }) => {
      for (const source of Object.keys(skills)) {
        if (declared.some((skill) => skill.lockPath === path && skill.source === source)) continue;
        unlocked.push(source);
        delete skills[source];
      }
    });
  }
  return { unlocked, removed: await pruneCache(locations.home, lockPaths) };
}

async function pruneCache(home: string, currentLockPaths: string[]): Promise<string[]> {
  const listCacheEntries = (part: Parameters<typeof cacheFolder>[1]): string[] => {
    const dir = cacheFolder(home, part);
    return existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : [];
  };
  const locks = [...currentLockPaths, ...listCacheEntries('locks').map((path) => readFileSync(path, 'utf8'))];
  const hashes = locks.flatMap((path) => Object.values(readLock(path).skills).map(({ hash }) => hash));
  const used = new Set(hashes.map((hash) => join(cacheFolder(home, 'skills'), hash)));
  const unused = listCacheEntries('skills').filter((path) => !used.has(path));
  for (const path of listCacheEntries('scratch')) {
    const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > STALE_TEMP_AGE_MS) rmSync(path, { recursive: true, force: true });
  }
  // Rename before deleting, so that an interrupted removal leaves no partial skill in the cache.
  const moveToTrash = async (trashDirectory: string): Promise<void> => {
    for (const [index, path] of unused.entries()) renameSync(path, join(trashDirectory, String(index)));
  };
  await withTempDirectory(moveToTrash, cacheFolder(home, 'scratch'));
  return unused;
}

function listEntriesWithSkills({ layers }: Catalog): Link[] {
  return layers.flatMap((layer) => layer.entries).filter((entry): entry is Link => Boolean(entry.overlay?.skills));
}

function listRemoteSkills(catalog: Required<Catalog>): (RemoteSkill & { personas: string[] })[] {
  const skills = new Map<string, RemoteSkill & { personas: string[] }>();
  const locks = new Map<string, ReturnType<typeof readLock>>();
  for (const entry of listEntriesWithSkills(catalog)) {
    for (const skill of remoteSkills({ chain: [entry] }, catalog.locations, locks)) {
      const key = `${skill.lockPath}\0${skill.source}`;
      skills.set(key, { ...skill, personas: [...(skills.get(key)?.personas ?? []), entry.overlay.id] });
    }
  }
  return [...skills.values()];
}
