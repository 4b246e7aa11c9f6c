import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { LaunchOptions } from '@agentworkforce/session';
import { WorkforceError } from '@agentworkforce/workload-router';
import { findPersona } from '../find-persona.js';
import { createServedAgent, type TaskReport } from './agent.js';
import { findToken, TOKEN_VARIABLE } from './authentication.js';
import { buildAgentCards, checkEnabled, isLoopback, parsePublicUrl } from './card.js';

export interface ServeOptions
  extends Pick<
    LaunchOptions,
    'cwd' | 'env' | 'harness' | 'model' | 'profile' | 'preset' | 'inputs' | 'timeoutSeconds' | 'trust' | 'onEvent'
  > {
  /** The default is 127.0.0.1. */
  host?: string;
  /** Defaults to 41241. 0 selects a free port. */
  port?: number;
  /** The URL advertised in the agent card, for use behind a proxy. */
  url?: string;
  /** Maximum number of concurrent tasks. Defaults to 2. */
  concurrency?: number;
  /** The default is 1 MB. */
  maxRequestBytes?: number;
  /** Lets a task change the persona's state, memories and reminders. */
  learn?: boolean;
  onTask?(report: TaskReport): void;
}

export interface A2aServer {
  /** The URL advertised in the agent card. */
  url: string;
  port: number;
  /** null when the token came from the environment. */
  tokenFile: string | null;
  /** Cancels running tasks, and resolves once their changes are held for review. */
  close(): Promise<void>;
}

/** Without a timeout, a hung task would occupy a concurrency slot indefinitely. */
const DEFAULT_TIMEOUT_SECONDS = 1800;
const SHUTDOWN_GRACE_MS = 1000;

/** Serves a persona as an A2A agent. Each task is a sandboxed run whose changes are held for review. */
export async function servePersona(selector: string, options: ServeOptions = {}): Promise<A2aServer> {
  const {
    host = '127.0.0.1',
    port = 41241,
    concurrency = 2,
    maxRequestBytes = 2 ** 20,
    url,
    onTask,
    learn = false,
    ...rest
  } = options;
  const local = parseHostUrl(host);
  if (!url && ['0.0.0.0', '[::]'].includes(local.hostname))
    throw new WorkforceError('usage', `the card needs an address that callers can reach, which ${host} is not`, {
      hint: 'Pass --url.',
    });
  const advertisedUrl = url ? parsePublicUrl(url, 'the URL') : undefined;
  const lookup = findPersona(selector, rest);
  checkEnabled(lookup.persona, 'a2a');
  if (lookup.persona.mount?.enabled === false)
    throw new WorkforceError(
      'needs-sandbox',
      `"${lookup.persona.id}" sets mount.enabled to false, and a served persona works only in a sandbox`,
    );

  const { [TOKEN_VARIABLE]: _, ...env } = options.env ?? process.env;
  const timeoutSeconds =
    rest.timeoutSeconds ??
    lookup.resolution.selection.runtime.harnessSettings.timeoutSeconds ??
    DEFAULT_TIMEOUT_SECONDS;
  const agent = await createServedAgent(selector, { ...rest, env, timeoutSeconds, review: true }, learn);
  const { token, tokenFile } = await findToken(lookup, options.env ?? process.env);
  const [{ PersonaExecutor }, { createRoutes: routes }] = await Promise.all([
    import('./executor.js'),
    import('./routes.js'),
  ]);
  const executor = new PersonaExecutor({ ...agent, onTask }, concurrency);
  const server = createServer();
  await once(server.listen(port, host), 'listening').catch((cause: Error) => {
    throw new WorkforceError('cannot-listen', `cannot serve: ${cause.message}`, {
      hint: 'Try another --port or --host.',
      cause,
    });
  });
  const boundPort = (server.address() as AddressInfo).port;
  local.port = String(boundPort);
  const address = (advertisedUrl ?? local).href;
  server.on('request', routes(buildAgentCards(lookup.persona, address), executor, { token, maxRequestBytes }));
  if (!isLoopback(local))
    lookup.persona.warn({
      severity: 'warning',
      message: `${host} is not loopback, so the token is sent over unencrypted HTTP`,
    });
  return {
    url: address,
    port: boundPort,
    tokenFile,
    async close() {
      const closed = once(server.close(), 'close');
      await executor.close();
      const timer = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}

function parseHostUrl(host: string): URL {
  const text = `http://${isIPv6(host) ? `[${host}]` : host}`;
  if ((isIPv6(host) || /^[\w.-]+$/.test(host)) && URL.canParse(text)) return new URL(text);
  throw new WorkforceError('usage', 'the host must be a name or an IP address, such as localhost or ::1', {
    hint: 'Set the port with --port, and the URL in the agent card with --url.',
  });
}
