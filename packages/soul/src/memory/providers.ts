import { requestBytes, requestJson, ServiceError } from '../faculties/request.js';
import type { Service } from '../faculties/service.js';
import type { MemoryEntry } from './memories.js';

/** A memory as stored by a provider. */
export interface RemoteMemory {
  remoteId: string;
  /** The local id on the machine that stored it. */
  id?: string;
  content: string;
  timestamp: string;
}

/** One owner's memories at a service. */
export interface MemoryProvider {
  /** Returns the remote id, or `undefined` if the service only queued the entry. */
  add(entry: MemoryEntry): Promise<string | undefined>;
  search(query: string, limit: number): Promise<RemoteMemory[]>;
  /** Returns a list that includes the memory with local `id`, if the service has it. */
  listCandidates(id: string): Promise<RemoteMemory[]>;
  remove(remoteId: string): Promise<void>;
}

type Row = Partial<Record<'id' | 'uuid' | 'memory' | 'content' | 'created_at', unknown>> & {
  metadata?: { memory_id?: unknown } | null;
};

export function createMemoryProvider(service: Service, owner: string): MemoryProvider {
  return service.faculty.provider === 'zep' ? createZepProvider(service, owner) : createMem0Provider(service, owner);
}

function createMem0Provider(service: Service, owner: string): MemoryProvider {
  const post = async (path: string, body: object): Promise<Row[] | undefined> =>
    (await requestJson<{ results?: Row[] }>(service, `/v3/memories/${path}`, { body })).results;
  return {
    async add({ id, content }) {
      // With `infer: false`, Mem0 stores the text verbatim and returns its id.
      const body = { messages: [{ role: 'user', content }], user_id: owner, infer: false, metadata: { memory_id: id } };
      return asString((await post('add/', body))?.[0]?.id);
    },
    search: async (query, limit) =>
      parseRemoteMemories(service, await post('search/', { query, filters: { user_id: owner }, top_k: limit })),
    listCandidates: async (id) =>
      parseRemoteMemories(
        service,
        await post('', { filters: { AND: [{ user_id: owner }, { metadata: { memory_id: id } }] } }),
      ),
    remove: (remoteId) => deleteResource(service, `/v1/memories/${encodeURIComponent(remoteId)}/`),
  };
}

/** Each owner has a graph, and each memory is an episode of it. */
function createZepProvider(service: Service, owner: string): MemoryProvider {
  const callGraphApi = <T>(path: string, body?: object): Promise<T> =>
    requestJson(service, `/api/v2/graph${path}`, { body });
  const fetchEpisodes = async (path: string, body?: object): Promise<RemoteMemory[]> =>
    parseRemoteMemories(
      service,
      (await callGraphApi<{ episodes?: Row[] }>(path, body).catch(ignoreNotFound))?.episodes ?? [],
    );
  let hasGraph = false;
  return {
    async add({ id, content, timestamp }) {
      if (!hasGraph && !(await callGraphApi(`/${encodeURIComponent(owner)}`).catch(ignoreNotFound))) {
        await callGraphApi('/create', { graph_id: owner });
      }
      hasGraph = true;
      const body = { graph_id: owner, type: 'text', data: content, created_at: timestamp, metadata: { memory_id: id } };
      return asString((await callGraphApi<Row>('', body)).uuid);
    },
    search: (query, limit) =>
      fetchEpisodes('/search', {
        graph_id: owner,
        query: query.slice(0, 400),
        scope: 'episodes',
        limit: Math.min(limit, 50),
      }),
    listCandidates: () => fetchEpisodes(`/episodes/graph/${encodeURIComponent(owner)}?lastn=100`),
    remove: (remoteId) => deleteResource(service, `/api/v2/graph/episodes/${encodeURIComponent(remoteId)}`),
  };
}

function parseRemoteMemories(service: Service, rows: Row[] | undefined): RemoteMemory[] {
  if (!Array.isArray(rows)) throw new ServiceError(service, 'answered with no list of memories');
  return rows.flatMap((row) => {
    const [remoteId, content] = [asString(row?.id ?? row?.uuid), asString(row?.memory ?? row?.content)];
    if (!remoteId || !content) return [];
    return { remoteId, content, id: asString(row.metadata?.memory_id), timestamp: asString(row.created_at) ?? '' };
  });
}

async function deleteResource(service: Service, path: string): Promise<void> {
  await requestBytes(service, path, { method: 'DELETE' }).catch(ignoreNotFound);
}

function ignoreNotFound(error: ServiceError): undefined {
  if (error.status !== 404) throw error;
}

function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
