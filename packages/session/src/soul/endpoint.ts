import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Route {
  /** Answers a JSON body with another, or with nothing. */
  answer(body: unknown): Promise<object | undefined>;
  /** Called when no more requests can come, while some may be under way. */
  closing?(): Promise<void>;
  finish?(): Promise<void>;
}

const MAX_BODY_BYTES = 8 * 2 ** 20;
/** By now the harness is starting, and the launcher has nothing else to do. */
const WARM_UP_MS = 50;

/** Serves JSON routes on loopback to callers with the token. The launch does not wait for the routes to load. */
export async function listen(
  token: string,
  makers: Record<string, () => Promise<Route>>,
): Promise<{ url: string; close(): Promise<void> }> {
  const expected = Buffer.from(`Bearer ${token}`);
  const routes = new Map<string, Promise<Route>>();
  const underWay = new Set<Promise<unknown>>();

  function routeAt(url: string, make: () => Promise<Route>): Promise<Route> {
    const route = routes.get(url) ?? make();
    routes.set(url, route);
    return route;
  }

  async function respond(request: IncomingMessage): Promise<[status: number, body?: object]> {
    const { url = '', method, headers } = request;
    const given = Buffer.from(headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return [401];
    const make = makers[url];
    if (!make) return [404];
    if (method !== 'POST') return [405];
    const text = await readBody(request);
    if (text === undefined) return [413];
    let body: unknown;
    try {
      body = JSON.parse(text);
    } catch {
      return [400];
    }
    const answer = await (await routeAt(url, make)).answer(body);
    return [answer ? 200 : 202, answer];
  }

  // With no limit on idle connections, a harness never sends into one that is just closing.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const job = respond(request)
      .catch(({ message }: Error): [number, object] => [500, { error: message }])
      .then(([status, body]) => {
        response.writeHead(status, body && { 'content-type': 'application/json' }).end(body && JSON.stringify(body));
        underWay.delete(job);
      });
    underWay.add(job);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const warmUp = setTimeout(() => {
    // A route that cannot be made says so to its caller, and again at the close.
    for (const [url, make] of Object.entries(makers)) routeAt(url, make).catch(() => {});
  }, WARM_UP_MS);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      clearTimeout(warmUp);
      server.close().closeAllConnections();
      await Promise.all([...routes.values()].map(async (route) => (await route).closing?.()));
      await Promise.all(underWay);
      for (const route of routes.values()) await (await route).finish?.();
    },
  };
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
