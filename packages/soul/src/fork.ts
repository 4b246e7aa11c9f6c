import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Lineage,
  loadCatalog,
  type PersonaFile,
  type Place,
  personaIds,
  resolveSelector,
  WorkforceError,
} from '@agentworkforce/workload-router';
import { GUIDE } from './guide.js';
import { getMemoryPath, readAllMemories } from './memory/memories.js';
import { editMemoryFile } from './memory/memory-file.js';
import { withMemoryLock } from './memory/memory-index.js';
import { computeConstitutionHash } from './prompt/constitution.js';
import { soulPersona } from './soul-persona.js';
import { readDocument, updateDocument } from './storage/document.js';
import { isolateScope, listStoreViews } from './storage/stores.js';

export interface ForkOptions extends Place {
  name?: string;
  bio?: string;
  personality?: string;
  reason?: string;
}

export interface ForkResult {
  id: string;
  path: string;
  lineage: Lineage;
  memoriesCopied: boolean;
}

/**
 * Writes a persona `id` that extends `selector`. It inherits the guide and the bounds, and starts with initial state.
 */
export async function forkPersona(selector: string, id: string, options: ForkOptions = {}): Promise<ForkResult> {
  const catalog = loadCatalog(options);
  const resolution = resolveSelector(catalog, selector);
  const parent = soulPersona(resolution, catalog.locations);
  if (!/^\w[\w-]{0,99}$/.test(id))
    throw new WorkforceError('usage', `invalid id "${id}": expected letters, digits, _ and -`);
  if (personaIds(catalog).includes(id)) throw new WorkforceError('exists', `persona "${id}" already exists`);

  const lineage: Lineage = {
    generation: (parent.soul?.lineage?.generation ?? 0) + 1,
    parentSlug: parent.id,
    forkReason: options.reason ?? 'specialization',
    forkedAt: new Date().toISOString(),
    constitutionHash: computeConstitutionHash(parent),
  };
  const { name = `${parent.soul?.identity?.personaName ?? parent.id}-${id}`, bio, personality } = options;
  const file: PersonaFile = {
    id,
    extends: parent.id,
    soul: {
      identity: { personaName: name, slug: id, bio },
      character: personality ? { personality } : undefined,
      lineage,
    },
  };
  // Write to the parent's directory so that `extends` resolves. The built-in layer has no directory.
  const personaDirectory =
    resolution.source === 'library' ? catalog.locations.userPersonas : dirname(resolution.chain.at(-1)?.path ?? '');
  const path = join(personaDirectory, `${id}.json`);
  mkdirSync(personaDirectory, { recursive: true });
  writeFileSync(path, `${JSON.stringify(file, null, 2)}\n`, { flag: 'wx' });

  try {
    const child = soulPersona(resolveSelector(loadCatalog(options), id), catalog.locations);
    // A deleted persona with the same id may have left state directories.
    const scopes = child.projectScope ? (['repository'] as const) : (['repository', 'global'] as const);
    const views = scopes.map((scope) => isolateScope(child, scope));
    for (const directory of views.flatMap((view) => [view.folder, dirname(getMemoryPath(view))])) {
      if (existsSync(directory)) renameSync(directory, `${directory}.before-fork-${Date.now()}`);
    }
    // Each copy keeps its scope, so that a fork does not make one repository's data global.
    for (const view of listStoreViews(parent).reverse()) {
      const revisions = readDocument(view, GUIDE).revisions.slice(-1);
      if (revisions.length === 0) continue;
      await updateDocument(isolateScope(child, view.scope), GUIDE, (guide) => Object.assign(guide, { revisions }));
    }
    const memories = parent.memory?.inheritance === 'copy' ? readAllMemories(parent) : [];
    for (const scope of new Set(memories.flatMap((entry) => entry.scope ?? []))) {
      const view = isolateScope(child, scope);
      const added = memories.filter((entry) => entry.scope === scope);
      await withMemoryLock(view, (write) => editMemoryFile(view, { added, removed: [] }, write));
    }
    const memoriesCopied = memories.length > 0;
    return { id, path, lineage, memoriesCopied };
  } catch (error) {
    rmSync(path);
    throw error;
  }
}
