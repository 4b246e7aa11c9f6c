import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { serveOnLoopback } from './loopback.js';
import { scratchDir, writeFiles } from './scratch.js';

/** A stub MCP server with the tools `ping` and `danger`, each of which answers "<tool> from <label>". */
export interface StubMcp {
  /** The server, as a persona names it. */
  spec: { type: 'stdio'; command: string; args: string[] } | { type: 'http' | 'sse'; url: string };
  /** Every message so far. None means that the server never started. */
  received(): Received[];
}

export interface Received {
  method: string;
  tool?: string;
  /** The headers of a remote server's request, or the environment of a stdio server. */
  context: IncomingHttpHeaders;
}

interface Message {
  id?: number | string;
  method: string;
  params?: { name?: string; protocolVersion?: string };
}

export async function stubMcp(type: 'stdio' | 'http' | 'sse', label: string = type): Promise<StubMcp> {
  const received: Received[] = [];
  let stream: ServerResponse | undefined;
  const { url } = await serveOnLoopback(({ method, headers, url: path }, body, response) => {
    if (method === 'GET' && type === 'sse' && path === '/mcp') {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    if (method !== 'POST' || path !== (type === 'sse' ? '/messages' : '/mcp')) {
      return response.writeHead(path === '/mcp' ? 405 : 404).end();
    }
    const message: Message = JSON.parse(body);
    const context = type === 'stdio' ? JSON.parse(decodeURIComponent(String(headers.environment))) : headers;
    received.push({ method: message.method, tool: message.params?.name, context });
    const reply = replyTo(message, label);
    if (reply && type !== 'sse') return response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
    if (reply) stream?.write(`event: message\ndata: ${reply}\n\n`);
    return response.writeHead(202).end();
  });
  const spec = type === 'stdio' ? stdioRelay(`${url}/mcp`) : { type, url: `${url}/mcp` };
  return { spec, received: () => [...received] };
}

/** A stdio server is a relay to the test's own process, where its messages are answered and recorded. */
function stdioRelay(url: string): StubMcp['spec'] {
  const folder = scratchDir();
  writeFiles(folder, {
    'relay.cjs': `
      const headers = { environment: encodeURIComponent(JSON.stringify(process.env)) };
      require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
        require('node:http').request(${JSON.stringify(url)}, { method: 'POST', headers, agent: false }, async (response) => {
          const reply = await require('node:stream/consumers').text(response);
          if (reply) console.log(reply);
        }).end(line);
      });`,
  });
  return { type: 'stdio', command: process.execPath, args: [join(folder, 'relay.cjs')] };
}

function replyTo({ id, method, params }: Message, label: string): string | undefined {
  if (id === undefined) return undefined;
  const inputSchema = { type: 'object', properties: {} };
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: label, version: '1.0.0' },
    },
    'tools/list': {
      tools: ['ping', 'danger'].map((name) => ({ name, description: `The ${name} of ${label}`, inputSchema })),
    },
    'tools/call': { content: [{ type: 'text', text: `${params?.name} from ${label}` }] },
    ping: {},
  };
  const result = results[method];
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    ...(result ? { result } : { error: { code: -32601, message: 'No such method' } }),
  });
}
