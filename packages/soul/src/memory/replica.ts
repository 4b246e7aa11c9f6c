// A provider holds a replica of the local memories. Writes go to disk first, so an outage loses no data.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Service } from '../faculties/service.js';
import type { SoulPersona } from '../soul-persona.js';
import { appendLines, parseLine, readLines } from '../storage/json-lines.js';
import { withLock } from '../storage/lock.js';
import { listStoreViews } from '../storage/stores.js';
import { getMemoryPath, readMemories } from './memories.js';
import { createMemoryProvider, type MemoryProvider, type RemoteMemory } from './providers.js';

/** One line of `memory-sync.jsonl`. The last record for an id takes precedence. */
interface SyncLogRecord {
  /** Provider, base URL and owner. */
  target?: string;
  id?: string;
  /** `sending` is written before the request, so that a lost response causes no duplicate or orphaned memory. */
  state?: 'sending' | 'held' | 'removed';
  remoteId?: string;
  /** The randomly generated owner name, stored in a separate record. */
  owner?: string;
}

export interface SyncResult {
  sent: number;
  removed: number;
  /** Number of memories still to be sent or removed. */
  waiting: number;
}

/** The copy of one store. Each store has its own owner at the service. */
export interface Replica {
  view: SoulPersona;
  /** Provider, base URL and owner. */
  target: string;
  /** Removes forgotten and superseded memories, then sends new ones. Starts no operation after `timeoutMs`. */
  sync(timeoutMs?: number): Promise<SyncResult>;
  /** A hit has `id` only if it was stored from this machine, even if it has since been forgotten. */
  search(query: string, limit: number): Promise<RemoteMemory[]>;
  /** Removes a memory that another machine stored. */
  remove(remoteId: string): Promise<void>;
}

/** With a `userId`, another machine may have written to the second store, so that one is included even if empty. */
export function openReplicas(persona: SoulPersona, service: Service): Replica[] {
  const requiredCount = service.faculty.userId ? 2 : 1;
  return listStoreViews(persona)
    .filter(
      (view, index) => index < requiredCount || existsSync(getMemoryPath(view)) || existsSync(getSyncLogPath(view)),
    )
    .map((view) => openReplica(view, service));
}

/** Makes the next sync with `target` remove a memory that only the service has. `id` starts with `remote:`. */
export function queueRemoteRemoval(persona: SoulPersona, target: string, id: string): void {
  const record: SyncLogRecord = { target, id, state: 'held', remoteId: id.slice(id.indexOf(':') + 1) };
  appendLines(getSyncLogPath(persona), [record]);
}

function getSyncLogPath(persona: SoulPersona): string {
  return join(dirname(getMemoryPath(persona)), 'memory-sync.jsonl');
}

function openReplica(persona: SoulPersona, service: Service): Replica {
  const path = getSyncLogPath(persona);
  const readSyncLog = (): SyncLogRecord[] => readLines(path).flatMap((line) => parseLine<SyncLogRecord>(line) ?? []);
  const readStoredOwner = (): string | undefined => readSyncLog().find(({ owner }) => owner)?.owner;
  if (!service.faculty.userId && !readStoredOwner()) {
    // If two processes race, both use the first owner record.
    appendLines(path, [{ owner: `agentworkforce-${randomBytes(12).toString('hex')}` }]);
  }
  const owner = getConfiguredOwner(persona, service) ?? readStoredOwner() ?? '';
  const target = `${service.faculty.provider} ${service.baseUrl} ${owner}`;
  const provider = createMemoryProvider(service, owner);
  const readLatestRecords = (): Map<string, SyncLogRecord> =>
    new Map(readSyncLog().flatMap((record) => (record.target === target && record.id ? [[record.id, record]] : [])));
  const appendRecord = (record: SyncLogRecord): void => void appendLines(path, [{ target, ...record }]);

  async function sync(timeoutMs: number = Number.POSITIVE_INFINITY): Promise<SyncResult> {
    const deadline = Date.now() + timeoutMs;
    const latestRecords = readLatestRecords();
    const live = new Map(readMemories(persona).map((entry) => [entry.id, entry]));
    const toRemove = [...latestRecords].filter(([id, { state }]) => state !== 'removed' && !live.has(id));
    const toSend = [...live.values()].reverse().filter(({ id }) => latestRecords.get(id)?.state !== 'held');
    let [sent, removed] = [0, 0];
    for (const [id, record] of toRemove) {
      if (Date.now() > deadline) break;
      const remoteId = record.remoteId ?? (await findRemoteId(provider, id));
      if (remoteId) await provider.remove(remoteId);
      appendRecord({ id, state: 'removed' });
      removed++;
    }
    for (const entry of toSend) {
      if (Date.now() > deadline) break;
      const { id } = entry;
      const existingRemoteId =
        latestRecords.get(id)?.state === 'sending' ? await findRemoteId(provider, id) : undefined;
      if (!existingRemoteId) appendRecord({ id, state: 'sending' });
      appendRecord({ id, state: 'held', remoteId: existingRemoteId ?? (await provider.add(entry)) });
      sent++;
    }
    return { sent, removed, waiting: toRemove.length + toSend.length - sent - removed };
  }

  return {
    view: persona,
    target,
    sync: (timeoutMs) => withLock(dirname(path), path, () => sync(timeoutMs)),
    async search(query, limit) {
      const hits = await provider.search(query, limit);
      const latestRecords = readLatestRecords();
      for (const { id = '', remoteId } of hits) {
        // The memory was still queued at the service when it was forgotten. The next sync removes it.
        if (latestRecords.get(id)?.state === 'removed') appendRecord({ id, state: 'held', remoteId });
      }
      return hits.map((hit) => ({ ...hit, id: hit.id && latestRecords.has(hit.id) ? hit.id : undefined }));
    },
    remove: provider.remove,
  };
}

/** `userId` is inherited, so the scope and persona id are appended to separate forks and repositories. */
function getConfiguredOwner(
  { id, folder: directory }: SoulPersona,
  { faculty: { userId } }: Service,
): string | undefined {
  const scope = basename(dirname(directory));
  return userId && [userId, ...(scope === 'user' ? [] : [scope]), id].join('-');
}

async function findRemoteId(provider: MemoryProvider, id: string): Promise<string | undefined> {
  return (await provider.listCandidates(id)).find((memory) => memory.id === id)?.remoteId;
}
