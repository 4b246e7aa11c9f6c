import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { ENDPOINT_TOKEN } from './hook-protocol.js';

const TIMEOUT_MS = 10_000;

/** Posts a hook's input to the launcher. A failure gives an empty answer, so that it never stops a conversation. */
export function postHook(url: string, body: string | Buffer): Promise<string> {
  const headers = { authorization: `Bearer ${process.env[ENDPOINT_TOKEN]}`, 'content-type': 'application/json' };
  return new Promise<string>((resolve, reject) => {
    request(url, { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) }, (response) => {
      resolve(text(response).then((answer) => (response.statusCode === 200 ? answer : '{}')));
    })
      .on('error', reject)
      .end(body);
  }).catch(() => '{}');
}
