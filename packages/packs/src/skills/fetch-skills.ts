import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyTree } from '@agentworkforce/system';
import {
  cachedSkill,
  cacheFolder,
  contentHash,
  type Locations,
  type LockedSkill,
  lockPathFor,
  parseSkillSource,
  type RemoteSkill,
  registerLock,
  type SkillSource,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { checkOutRevision } from '../fetching/git.js';
import { downloadPackage } from '../fetching/npm.js';
import type { SpawnContext } from '../fetching/program.js';
import { editLockfile } from '../files/edit-lockfile.js';
import { withTempDirectory } from '../files/temp-directory.js';
import { isVersion, readManifest } from '../pack/read-pack.js';
import { findSkill } from './find-skill.js';
import { type Download, downloadFromClawhub, downloadFromPrpm } from './installers.js';

const FETCH_CONCURRENCY = 8;

export interface FetchedSkill extends RemoteSkill {
  locked: LockedSkill;
  path: string;
}

export interface FetchOptions extends Omit<SpawnContext, 'cwd'> {
  locations: Locations;
}

/**
 * Downloads `skills` to the cache in parallel. A locked skill is fetched at its locked revision and verified against
 * its hash; any other is fetched at its latest revision. Does not modify lockfiles.
 */
export async function fetchSkills(skills: RemoteSkill[], options: FetchOptions): Promise<FetchedSkill[]> {
  const results = await fetchSkillsSettled(skills, options);
  const failures = results.filter((result) => result instanceof WorkforceError);
  if (failures.length === 0) return results as FetchedSkill[];
  if (failures.length === 1 || options.signal?.aborted) throw failures[0];
  throw new WorkforceError('skill-not-fetched', `cannot fetch ${failures.length} skills`, {
    problems: failures.flatMap((failure) => failure.diagnostics),
  });
}

/** Like `fetchSkills`, but returns each error at its skill's index instead of throwing. */
export function fetchSkillsSettled(
  skills: RemoteSkill[],
  { locations, ...rest }: FetchOptions,
): Promise<(FetchedSkill | WorkforceError)[]> {
  const { home, projectRoot, userHome } = locations;
  // npm reads .npmrc from its cwd, and a project's .npmrc must not affect the skills of user-layer personas.
  const getSpawnContext = ({ lockPath }: RemoteSkill): SpawnContext => ({
    ...rest,
    cwd: lockPath === lockPathFor(locations, 'user') ? userHome : projectRoot,
  });
  return withTempDirectory(
    async (tempDirectory) => {
      const download = createDownloader(tempDirectory, getSpawnContext);
      const results: (FetchedSkill | WorkforceError)[] = [];
      const queue = skills.entries();
      const runWorker = async (): Promise<void> => {
        for (const [index, skill] of queue) {
          const stagingPath = join(tempDirectory, `skill-${index}`);
          results[index] = await fetchSkill(skill, home, stagingPath, download).catch((error) =>
            wrapFetchError(skill, error),
          );
        }
      };
      await Promise.all(Array.from({ length: FETCH_CONCURRENCY }, runWorker));
      return results;
    },
    cacheFolder(home, 'scratch'),
  );
}

/** Records `skills` in their lockfiles. Without `replace`, keeps an entry that another process added concurrently. */
export async function lockSkills(skills: FetchedSkill[], home: string, { replace = false } = {}): Promise<void> {
  for (const path of new Set(skills.map((skill) => skill.lockPath))) {
    registerLock(home, path);
    await editLockfile(path, (lock) => {
      for (const { source, locked, lockPath } of skills) {
        if (lockPath === path && (replace || !lock.skills[source])) lock.skills[source] = locked;
      }
    });
  }
}

type Downloader = (skill: RemoteSkill, source: SkillSource) => Promise<Download>;

/** Deduplicates downloads across skills from the same repository or package. */
function createDownloader(tempDirectory: string, getSpawnContext: (skill: RemoteSkill) => SpawnContext): Downloader {
  const downloads = new Map<string, Promise<Download>>();
  const startDownload = async (source: SkillSource, dir: string, context: SpawnContext): Promise<Download> => {
    if (source.git) return { directory: dir, commit: await checkOutRevision(source.git, dir, context) };
    if (source.kind === 'prpm') return downloadFromPrpm(source, dir, context);
    if (source.kind === 'clawhub') return downloadFromClawhub(source, dir, context);
    const directory = await downloadPackage(`${source.ref}@${source.version ?? 'latest'}`, dir, context);
    return { directory, version: String(readManifest(directory, source.ref).version) };
  };
  return (skill, source) => {
    const { version = source.version, commit } = skill.locked ?? {};
    const context = getSpawnContext(skill);
    const git = source.git && { ...source.git, revision: commit ?? source.git.revision };
    const key = JSON.stringify(git ? [git.url, git.revision] : [source.kind, source.ref, version, context.cwd]);
    const download =
      downloads.get(key) ??
      startDownload({ ...source, version, git }, join(tempDirectory, `download-${downloads.size}`), context);
    downloads.set(key, download);
    return download;
  };
}

async function fetchSkill(
  skill: RemoteSkill,
  home: string,
  stagingPath: string,
  download: Downloader,
): Promise<FetchedSkill> {
  const { locked } = skill;
  const cached = cachedSkill(home, locked);
  if (locked && cached) return { ...skill, locked, path: cached };
  const source = parseSkillSource(skill.source);
  if (!source || source.kind === 'local') throw new WorkforceError('invalid-skill', 'the source is not remote');
  const { directory: root, version, commit } = await download(skill, source);
  const directory = findSkill(root, { path: source.git?.path, pick: source.pick });
  const hash = contentHash(directory);
  if (locked && locked.hash !== hash) {
    throw new WorkforceError('skill-changed', `its content does not match the hash in ${skill.lockPath}`, {
      hint: `If the change is expected, accept it with: agentworkforce skills update ${skill.id}`,
    });
  }
  copyTree(directory, stagingPath, { filter: (path) => basename(path) !== '.git' });
  const path = moveToCache(stagingPath, hash, home);
  return {
    ...skill,
    path,
    locked: locked ?? { ...(isVersion(version) && { version }), ...(commit && { commit }), hash },
  };
}

/** Moves `stagingPath` into the cache with an atomic rename, replacing a corrupt entry. */
function moveToCache(stagingPath: string, hash: string, home: string): string {
  const path = join(cacheFolder(home, 'skills'), hash);
  mkdirSync(cacheFolder(home, 'skills'), { recursive: true });
  try {
    if (existsSync(path) && !cachedSkill(home, { hash })) renameSync(path, `${stagingPath}-damaged`);
    renameSync(stagingPath, path);
  } catch (error) {
    if (!cachedSkill(home, { hash })) throw error;
  }
  return path;
}

function wrapFetchError({ id, source }: RemoteSkill, cause: Error): WorkforceError {
  const { code = 'skill-not-fetched', hint } = cause instanceof WorkforceError ? cause : {};
  return new WorkforceError(code, `cannot fetch the skill "${id}" from ${source}: ${cause.message}`, { hint, cause });
}
