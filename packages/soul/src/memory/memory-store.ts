import { type Env, findBreaches, WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from '../check-input.js';
import { getFacultyService, getFailureSignal } from '../faculties/readiness.js';
import { listHeldEffects, recordEffect } from '../journal/journal.js';
import type { SoulPersona } from '../soul-persona.js';
import { reportGaps } from '../state/signals.js';
import { forgetMemory, moveMemories, storeMemory, supersedeMemory } from './edit.js';
import { type MemoryEntry, readMemories } from './memories.js';
import type { Replica, SyncResult } from './replica.js';
import { searchMemories } from './search.js';

/** `warning` is set if the provider request failed, and gives the reason. */
type WithWarning<T> = T & { warning?: string };

/** The persona's memories, on disk and at its provider if it has one. */
export interface MemoryStore {
  store(input: unknown): Promise<WithWarning<MemoryEntry>>;
  supersede(input: unknown): Promise<WithWarning<MemoryEntry>>;
  forget(input: unknown): Promise<WithWarning<{ forgotten: string[] }>>;
  /** Moves memories to the write store. */
  move(ids: string[]): Promise<WithWarning<{ moved: string[] }>>;
  search(query: string, limit: number): Promise<WithWarning<{ memories: MemoryEntry[] }>>;
  /** Syncs local changes to the provider. */
  sync(): Promise<SyncResult>;
  /** Like `sync`, but with a timeout. A failure is a warning, and a missing provider is ignored. */
  trySync(): Promise<WithWarning<object>>;
}

/** Id prefix of a memory that exists only at the provider. */
const REMOTE_ID_PREFIX = 'remote:';
const SYNC_TIMEOUT_MS = 3000;

/**
 * An API key can access every owner's memories, so without `mayRemoveAny` only search results can be removed remotely.
 */
export function createMemoryStore(persona: SoulPersona, env: Env, { mayRemoveAny = false } = {}): MemoryStore {
  const remoteHits = new Map<string, { replica: Replica; entry: MemoryEntry }>();

  /** Opens one replica per store that the provider may have a copy of, the write store first. */
  async function openReplicas(): Promise<Replica[]> {
    const service = getFacultyService(persona, 'memory', env);
    return service ? (await import('./replica.js')).openReplicas(persona, service) : [];
  }

  async function reportFailure(error: Error, consequence: string): Promise<string> {
    await reportGaps(persona, [getFailureSignal('memory', error) ?? []].flat());
    const warning = `${error.message}. ${consequence}`;
    persona.warn({ severity: 'warning', message: warning });
    return warning;
  }

  async function syncAfterWrite<T extends object>(result: T): Promise<WithWarning<T>> {
    if (persona.journal?.isHeld) return result;
    try {
      await syncReplicas(await openReplicas(), SYNC_TIMEOUT_MS);
      return result;
    } catch (error) {
      const retryHint = `The change is saved here, and goes out with the next one or with: agentworkforce memory sync ${persona.id}`;
      return { ...result, warning: await reportFailure(error as Error, retryHint) };
    }
  }

  /** Validates `id` and returns a function that removes the remote memory. */
  async function prepareRemoval(id: string): Promise<() => Promise<void>> {
    const hit = remoteHits.get(id);
    const replica = /^remote:[\w-]+$/.test(id) && (hit?.replica ?? (mayRemoveAny && (await openReplicas())[0]));
    if (!replica) throw new WorkforceError('unknown-memory', `"${persona.id}" has no memory ${id}`);
    return async () => {
      if (!persona.journal?.isHeld) await replica.remove(id.slice(REMOTE_ID_PREFIX.length));
      if (hit) recordEffect(replica.view, { type: 'remote-memory', target: replica.target, entry: hit.entry });
      remoteHits.delete(id);
    };
  }

  return {
    store: async (input) => syncAfterWrite(await storeMemory(persona, input)),
    async supersede(input) {
      const { id, ...memory } = checkInput('memory_supersede', input);
      if (!id.startsWith(REMOTE_ID_PREFIX)) return syncAfterWrite(await supersedeMemory(persona, input));
      const remove = await prepareRemoval(id);
      const entry = await storeMemory(persona, memory);
      await remove();
      return syncAfterWrite(entry);
    },
    async forget(input) {
      const { id } = checkInput('memory_forget', input);
      if (!id.startsWith(REMOTE_ID_PREFIX)) return syncAfterWrite({ forgotten: await forgetMemory(persona, input) });
      await (await prepareRemoval(id))();
      return { forgotten: [id] };
    },
    move: async (ids) => syncAfterWrite({ moved: await moveMemories(persona, ids) }),
    async search(query, limit) {
      const entries = readMemories(persona);
      const local = searchMemories(entries, query, limit);
      try {
        const searchReplica = async (replica: Replica): Promise<MemoryEntry[]> =>
          (await replica.search(query, limit)).flatMap(({ id, remoteId, content, timestamp }): MemoryEntry[] => {
            if (id) return entries.filter((entry) => entry.id === id);
            const { view } = replica;
            const entry = {
              id: REMOTE_ID_PREFIX + remoteId,
              type: 'general',
              content,
              tags: [],
              importance: 0.5,
              timestamp,
            };
            const isForgotten = listHeldEffects(view).some(
              (effect) => effect.type === 'remote-memory' && effect.entry.id === entry.id,
            );
            if (isForgotten || findBreaches(content).length > 0) return [];
            remoteHits.set(entry.id, { replica, entry });
            return [{ ...entry, scope: view.scope }];
          });
        const rankings = [...(await Promise.all((await openReplicas()).map(searchReplica))), local];
        // The rankings have no common scale, so they are interleaved.
        const interleaved = rankings.flatMap((ranking) => [...ranking.entries()]).sort(([a], [b]) => a - b);
        return { memories: [...new Set(interleaved.map(([, entry]) => entry))].slice(0, limit) };
      } catch (error) {
        return { memories: local, warning: await reportFailure(error as Error, 'Only this machine was searched.') };
      }
    },
    trySync: () => syncAfterWrite({}),
    async sync() {
      const replicas = await openReplicas();
      if (replicas.length > 0) return syncReplicas(replicas);
      throw new WorkforceError('no-provider', `"${persona.id}" has no remote memory provider`, {
        hint: 'Add the faculty { name: memory, provider: mem0 }, or zep.',
      });
    },
  };
}

async function syncReplicas(replicas: Replica[], timeoutMs: number = Number.POSITIVE_INFINITY): Promise<SyncResult> {
  const deadline = Date.now() + timeoutMs;
  const total: SyncResult = { sent: 0, removed: 0, waiting: 0 };
  for (const replica of replicas) {
    const result = await replica.sync(deadline - Date.now());
    for (const key of ['sent', 'removed', 'waiting'] as const) total[key] += result[key];
  }
  return total;
}
