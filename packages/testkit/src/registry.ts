import { once } from 'node:events';
import type { Server } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Machine } from './machine.js';
import { scratchDir, writeFiles } from './scratch.js';

export interface Registry {
  url: string;
  /** Points a machine's npm at the registry, logged in. */
  logIn(machine: Machine): void;
  close(): void;
}

/** A real npm registry on loopback, with no uplink. Only a user who is logged in reads or publishes. */
export async function registry(): Promise<Registry> {
  const dir = scratchDir();
  const { runServer } = createRequire(import.meta.url)('verdaccio');
  const server: Server = await runServer({
    self_path: dir,
    storage: join(dir, 'storage'),
    auth: { htpasswd: { file: join(dir, 'htpasswd') } },
    uplinks: {},
    packages: { '**': { access: '$authenticated', publish: '$authenticated' } },
    web: { enable: false },
    logs: { type: 'stdout', level: 'fatal' },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://${host}/`;
  const response = await fetch(`${url}-/user/org.couchdb.user:author`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'author', password: 'made-up-password' }),
  });
  const { token } = (await response.json()) as { token: string };
  return {
    url,
    logIn: ({ home }) => writeFiles(home, { '.npmrc': `registry=${url}\n//${host}/:_authToken=${token}\n` }),
    close: () => server.close().closeAllConnections(),
  };
}
