// A persona's data is in several stores, each a directory. It writes to one and reads from all.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  claimProjectScope,
  findProjectScope,
  identifyRepository,
  isRecordStale,
  type Locations,
  type MemoryScope,
  type ProjectScope,
  type Repository,
  readClaim,
  recordRepository,
} from '@agentworkforce/workload-router';
import type { SoulPersona } from '../soul-persona.js';
import { type WriteFile, withLock } from './lock.js';

export interface SoulStore {
  scope: MemoryScope;
  folder: string;
}

/** The store that is written to, and those that are also read. */
export interface SoulStores extends SoulStore {
  otherStores: SoulStore[];
  repository: Repository;
  /** Present for a persona that a project's file defines or extends. */
  projectScope?: ProjectScope;
}

/**
 * A project's persona reads the user's own global store only with `scope` global, which needs consent. Otherwise any
 * repository could read it by defining a persona with the same id. Such personas share a global store of their own.
 */
export function locateStores(
  id: string,
  scope: MemoryScope,
  isProjectPersona: boolean,
  locations: Locations,
): SoulStores {
  const root = join(locations.home, 'souls');
  const repository = identifyRepository(locations);
  const projectScope = isProjectPersona ? findProjectScope(root, repository, locations) : undefined;
  const repositoryStore: SoulStore = {
    scope: 'repository',
    folder: join(projectScope?.directory ?? join(root, `repository-${repository.id}`), id),
  };
  const userStore: SoulStore = { scope: 'global', folder: join(root, 'user', id) };
  const projectsStore: SoulStore = { scope: 'global', folder: join(root, 'projects', id) };
  if (scope === 'global')
    return { ...userStore, otherStores: [repositoryStore, projectsStore], repository, projectScope };
  const otherStores = isProjectPersona ? [projectsStore] : [userStore, projectsStore];
  return { ...repositoryStore, otherStores, repository, projectScope };
}

/** One view of `persona` for each store, which reads and writes that store alone. The write store is first. */
export function listStoreViews(persona: SoulPersona): SoulPersona[] {
  const { scope, folder, otherStores } = persona;
  return [{ scope, folder }, ...otherStores].map((store) => ({ ...persona, ...store, otherStores: [] }));
}

/** `persona` with its first store of `scope` as the write store. */
export function selectScope(persona: SoulPersona, scope: MemoryScope): SoulPersona {
  const stores = [{ scope: persona.scope, folder: persona.folder }, ...persona.otherStores];
  const selected = stores.find((store) => store.scope === scope);
  return { ...persona, ...selected, otherStores: stores.filter((store) => store !== selected) };
}

/** The view of the first store of `scope` alone. */
export function isolateScope(persona: SoulPersona, scope: MemoryScope): SoulPersona {
  return { ...selectScope(persona, scope), otherStores: [] };
}

/** The path of `name` in the first store that has the file, or else in the write store. */
export function findInheritedFile(persona: SoulPersona, name: string): string {
  const paths = [persona, ...persona.otherStores].map(({ folder }) => join(folder, name));
  return paths.find((path) => existsSync(path)) ?? join(persona.folder, name);
}

/** Binds the repository's stores to it. Called before a write, so that a later clone finds the data or does not. */
export function registerStores({ repository, projectScope }: SoulStores, write: WriteFile): void {
  const writeRecord = (path: string, text: string): void => write(path, text, { fsync: false });
  recordRepository(repository, writeRecord);
  if (projectScope) claimProjectScope(projectScope, writeRecord);
}

/** `registerStores` after a launch, whose logs are appended without a lock. Usually it only reads two small files. */
export async function registerUsedStores(persona: SoulPersona): Promise<void> {
  const { repository, projectScope } = persona;
  const { folder } = selectScope(persona, 'repository');
  if (!existsSync(folder)) return;
  if (!isRecordStale(repository) && (!projectScope || readClaim(projectScope.directory))) return;
  await withLock(folder, join(folder, 'register'), (write) => registerStores(persona, write));
}
