// Codex cannot speak MCP over SSE, so it starts this as a stdio server.
// Arguments: the variable that holds the URL, then pairs of a header's name and the variable that holds its value.
import { createInterface } from 'node:readline';
import { parseServerSentEvents } from 'parse-sse';

const [urlVariable = '', ...pairs] = process.argv.slice(2);
const headers: Record<string, string> = {};
for (let at = 0; at < pairs.length; at += 2) headers[pairs[at] ?? ''] = process.env[pairs[at + 1] ?? ''] ?? '';

receive().catch(fail);

async function receive(): Promise<void> {
  const url = new URL(process.env[urlVariable] ?? '');
  const response = await fetch(url, { headers: { ...headers, accept: 'text/event-stream' } });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  for await (const { type, data } of parseServerSentEvents(response)) {
    if (type === 'message') process.stdout.write(`${data.replaceAll('\n', ' ')}\n`);
    if (type !== 'endpoint') continue;
    const endpoint = new URL(data, url);
    if (endpoint.origin !== url.origin) throw new Error('the server named an endpoint on another origin');
    send(endpoint).catch(fail);
  }
  throw new Error('the server closed the stream');
}

async function send(endpoint: URL): Promise<void> {
  for await (const body of createInterface({ input: process.stdin })) {
    const request = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body };
    const response = await fetch(endpoint, request);
    await response.body?.cancel();
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
  }
  process.exit(0);
}

function fail(error: Error): never {
  process.stderr.write(`MCP over SSE: ${error.message}\n`);
  process.exit(1);
}
