// Mocks of the faculties' services. Paths, headers, fields and limits follow the vendors' npm clients
// (@elevenlabs/elevenlabs-js 2.77, openai 6.49, @fal-ai/client 1.10, mem0ai 3.3, @getzep/zep-cloud 3.30) and the
// contract of OpenPersona's avatar-runtime.
import { randomUUID } from 'node:crypto';
import { serveOnLoopback } from '@agentworkforce/testkit/loopback';

export const KEY = 'made-up-key-123';
export const MP3 = Buffer.from('ID3\x04\0\0 some sound');
export const WAV = Buffer.from('RIFF\0\0\0\0WAVEfmt ');
export const JPEG = Buffer.from('ffd8ffe000104a464946', 'hex');

const AUTH = {
  eleven: ['xi-api-key', KEY, { detail: { status: 'invalid_api_key', message: 'Invalid API key' } }],
  openai: ['authorization', `Bearer ${KEY}`, { error: { message: 'Incorrect API key provided' } }],
  fal: ['authorization', `Key ${KEY}`, { detail: 'Authentication is required' }],
  mem0: ['authorization', `Token ${KEY}`, { detail: 'Invalid API key' }],
  zep: ['authorization', `Api-Key ${KEY}`, { message: 'unauthorized' }],
};
const NOT_FOUND = [404, { message: 'not found' }];

/** Starts one server for all vendors. `next` is a queue of handlers that override the default for one request each. */
export async function startMockVendors() {
  const [requests, next, memories, graphs, sessions] = [[], [], new Map(), new Set(), new Set()];
  const addMemory = (owner, text, metadata) => {
    const id = randomUUID();
    memories.set(id, { owner, text, metadata, created_at: new Date().toISOString() });
    return id;
  };
  // Simulates semantic search: the query "drink" matches "tea".
  const listMemories = (owner, query = '') =>
    [...memories].filter(([, each]) => each.owner === owner && each.text.includes(query.replace('drink', 'tea')));
  const asMem0 = ([id, { text, owner, ...rest }]) => ({ id, memory: text, user_id: owner, ...rest });
  const asZep = ([uuid, { text, owner: _, ...rest }]) => ({ uuid, content: text, ...rest });
  const inGraph = (id, respond) => (graphs.has(id) ? respond() : NOT_FOUND);
  const inSession = ({ sessionId }) =>
    sessions.has(sessionId) ? [200, { sessionId }] : [400, { error: 'session not found' }];
  const handleImageRequest = ({ sync_mode }) => {
    const address = sync_mode ? `data:image/jpeg;base64,${JPEG.toString('base64')}` : `${url}/files/a.jpeg`;
    return [200, { images: [{ url: address }], revised_prompt: '' }];
  };

  /** Each route is [vendor, request pattern, required fields, optional fields, handler]. */
  const routes = [
    ['eleven', 'POST /v1/text-to-speech/[^/?]+', 'text', 'model_id voice_settings', () => [200, MP3]],
    ['eleven', 'POST /v1/music', 'prompt', 'model_id music_length_ms force_instrumental', () => [200, MP3]],
    ['openai', 'POST /v1/audio/speech', 'model input voice', 'response_format', () => [200, MP3]],
    ['', 'POST /qwen/v1/audio/speech', 'input', 'model voice', () => [200, WAV]],
    ['fal', 'POST /xai/grok-imagine-image', 'prompt', 'num_images output_format sync_mode', handleImageRequest],
    [
      'fal',
      'POST /xai/grok-imagine-image/edit',
      'prompt image_urls',
      'num_images output_format sync_mode',
      handleImageRequest,
    ],
    ['', 'GET /files/a.jpeg', '', '', () => [200, JPEG]],
    [
      '',
      'POST /v1/session/start',
      'personaId',
      'form model3Url',
      () => [200, { sessionId: [...sessions.add(randomUUID())].at(-1) }],
    ],
    ['', 'POST /v1/input/text', 'sessionId text', '', inSession],
    ['', 'POST /v1/input/audio', 'sessionId', 'audioUrl audioBase64', inSession],
    ['', 'POST /v1/form/switch', 'sessionId form', '', inSession],
    [
      'mem0',
      'POST /v3/memories/add/',
      'messages user_id',
      'infer metadata',
      ({ messages: [{ content }], user_id, metadata, infer }) => {
        const id = addMemory(user_id, content, metadata);
        return [
          200,
          infer === false
            ? { results: [{ id, data: { memory: content }, event: 'ADD' }] }
            : { status: 'PENDING', event_id: id },
        ];
      },
    ],
    [
      'mem0',
      'POST /v3/memories/search/',
      'query filters',
      'top_k',
      ({ query, filters }) => [200, { results: listMemories(filters.user_id, query).map(asMem0) }],
    ],
    [
      'mem0',
      'POST /v3/memories/',
      'filters',
      '',
      ({ filters }) => [200, { next: null, results: listMemories(filters.AND[0].user_id).map(asMem0) }],
    ],
    [
      'mem0',
      'DELETE /v1/memories/([^/?]+)/',
      '',
      '',
      (_, id) => (memories.delete(id) ? [200, { message: 'deleted' }] : NOT_FOUND),
    ],
    [
      'zep',
      'POST /api/v2/graph/create',
      'graph_id',
      '',
      ({ graph_id }) =>
        graphs.has(graph_id) ? [400, { message: 'exists' }] : graphs.add(graph_id) && [201, { graph_id }],
    ],
    ['zep', 'GET /api/v2/graph/([^/?]+)', '', '', (_, id) => inGraph(id, () => [200, { graph_id: id }])],
    [
      'zep',
      'POST /api/v2/graph',
      'graph_id type data',
      'created_at metadata',
      ({ graph_id, data, metadata }) =>
        inGraph(graph_id, () => [202, { uuid: addMemory(graph_id, data, metadata), content: data }]),
    ],
    [
      'zep',
      'POST /api/v2/graph/search',
      'graph_id query',
      'scope limit',
      ({ graph_id, query, scope }) =>
        inGraph(graph_id, () => [
          200,
          scope === 'episodes' ? { episodes: listMemories(graph_id, query).map(asZep) } : { edges: [] },
        ]),
    ],
    [
      'zep',
      'GET /api/v2/graph/episodes/graph/([^/?]+)',
      '',
      '',
      (_, id) => inGraph(id, () => [200, { episodes: listMemories(id).map(asZep) }]),
    ],
    [
      'zep',
      'DELETE /api/v2/graph/episodes/([^/?]+)',
      '',
      '',
      (_, id) => (memories.delete(id) ? [200, { message: 'deleted' }] : NOT_FOUND),
    ],
  ];

  function respond({ line, headers, body }) {
    for (const [vendor, pattern, required, optional, handle] of routes) {
      const match = new RegExp(`^${pattern}(?:\\?.*)?$`).exec(line);
      if (!match) continue;
      const [header, value, errorBody] = AUTH[vendor] ?? [];
      if (header && headers[header] !== value) return [401, errorBody];
      const invalidFields = [
        ...required.split(' ').filter((field) => field && !(field in body)),
        ...Object.keys(body).filter((field) => !`${required} ${optional}`.split(' ').includes(field)),
      ];
      if (invalidFields.length > 0)
        return [422, { detail: invalidFields.map((field) => ({ loc: ['body', field], msg: field })) }];
      return handle(body, match[1]);
    }
    return NOT_FOUND;
  }

  const { url, close } = await serveOnLoopback(({ method, url: path, headers }, text, response) => {
    const request = { line: `${method} ${path}`, headers, body: JSON.parse(text || '{}') };
    requests.push(request);
    const send = (status, body, more) =>
      response.writeHead(status, more).end(body.constructor === Object ? JSON.stringify(body) : body);
    const handleDefault = () => respond(request);
    (next.shift() ?? (() => send(...handleDefault())))({ send, handleDefault, response });
  });
  return {
    url,
    close,
    requests,
    next,
    memories,
    sessions,
    addMemory,
    listTexts: () => [...memories.values()].map(({ text }) => text),
  };
}
