import { setTimeout as pause } from 'node:timers/promises';
import { redactSecrets, SECRET_MASK, WorkforceError } from '@agentworkforce/workload-router';
import type { Dispatcher, Response } from 'undici';
import { collapseWhitespace } from '../prompt/lines.js';
import type { Service } from './service.js';

export interface RequestOptions {
  /** The default is POST with a body, and GET without. */
  method?: 'DELETE';
  body?: object;
  signal?: AbortSignal;
}

/** A failed service request. `status` is undefined if there was no response. */
export class ServiceError extends WorkforceError {
  readonly status: number | undefined;

  constructor(service: Service, description: string, status?: number) {
    const message = `${service.title} ${description}`;
    super('service-failed', redactKey(service, message));
    this.status = status;
  }
}

const MAX_RESPONSE_BYTES = 64 * 2 ** 20;
const MAX_RETRIES = 2;
const MAX_RETRY_DELAY_SECONDS = 10;

/** Requests `path` under the service's `baseUrl` and returns the body of a successful response. */
export function requestBytes(service: Service, path: string, options: RequestOptions = {}): Promise<Buffer> {
  return fetchWithRetry(service, service.baseUrl + path, service.headers, options);
}

/** The response is not validated against `T`, so every field of `T` should be optional. */
export async function requestJson<T>(service: Service, path: string, options?: RequestOptions): Promise<T> {
  const bytes = await requestBytes(service, path, options);
  const value = parseJson(bytes);
  if (typeof value === 'object' && value !== null) return value as T;
  throw new ServiceError(service, `answered with something other than JSON: ${formatExcerpt(service, bytes)}`);
}

/** Downloads a `url` returned by the service, without sending the API key. */
export function downloadFile(service: Service, url: string, signal?: AbortSignal): Promise<Buffer> {
  if (/^(https|data):/.test(url) || url.startsWith(`${service.baseUrl}/`))
    return fetchWithRetry(service, url, {}, { signal });
  throw new ServiceError(service, 'named a file at an address that is not https');
}

/** Extracts a short message from a response body. Services use different keys for it. */
export function formatExcerpt(service: Service, bytes: Buffer): string {
  const extractMessage = (value: unknown): string | undefined => {
    if (typeof value === 'string') return value;
    if (Array.isArray(value)) return value.map(extractMessage).filter(Boolean).join('; ');
    const { message, msg, detail, error } = (value ?? {}) as Record<string, unknown>;
    const inner = message ?? msg ?? detail ?? error;
    return inner ? extractMessage(inner) : undefined;
  };
  const start = bytes.subarray(0, 10_000);
  const text = extractMessage(parseJson(start)) || start.toString();
  // Redact before truncating, which could leave part of the key.
  const safe = redactKey(service, text);
  return collapseWhitespace(safe.replace(/\p{Cc}/gu, ' ')).slice(0, 300) || 'an empty body';
}

/** Retries only on 429: after any other failure the request may have been processed and billed. */
async function fetchWithRetry(
  service: Service,
  url: string,
  headers: Record<string, string>,
  { body, method, signal: abortSignal }: RequestOptions,
): Promise<Buffer> {
  // Node's built-in `fetch` ignores proxy variables and has a five-minute response timeout.
  const { fetch, EnvHttpProxyAgent } = await import('undici');
  let dispatcher: Dispatcher | undefined;
  let hasResponded = false;
  const timeout = AbortSignal.timeout(Math.ceil(service.timeoutSeconds * 1000));
  const signal = abortSignal ? AbortSignal.any([timeout, abortSignal]) : timeout;
  try {
    dispatcher = new EnvHttpProxyAgent({ ...service.proxy, headersTimeout: 0, bodyTimeout: 0 });
    for (let attempt = 0; ; attempt++) {
      const response = await fetch(url, {
        method: method ?? (body ? 'POST' : 'GET'),
        headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
        // Following a redirect would send the API key to another host.
        redirect: Object.keys(headers).length > 0 || body ? 'manual' : 'follow',
        signal,
        dispatcher,
      });
      const { status } = response;
      hasResponded = status !== 429;
      const bytes = await readBody(response, service);
      if (response.ok) return bytes;
      const reason = `(${status}): ${formatExcerpt(service, bytes)}`;
      if (status !== 429) {
        const summary = status === 401 || status === 403 ? 'refused the key' : 'failed';
        throw new ServiceError(service, `${summary} ${reason}`, status);
      }
      const seconds = parseRetryAfter(response.headers.get('retry-after')) ?? 2 ** attempt;
      if (attempt === MAX_RETRIES || seconds > Math.min(MAX_RETRY_DELAY_SECONDS, service.timeoutSeconds)) {
        throw new ServiceError(service, `limits the rate ${reason}. Try again in ${Math.ceil(seconds)} s`, status);
      }
      await pause(seconds * 1000, undefined, { signal });
    }
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    if (timeout.aborted) throw new ServiceError(service, `gave no answer in ${service.timeoutSeconds} s`);
    if (signal.aborted) throw new ServiceError(service, 'request cancelled: the launch was aborted');
    const { message, code } = getRootCause(error as Error);
    const description = hasResponded ? 'broke off its answer' : `cannot be reached at ${service.baseUrl}`;
    throw new ServiceError(service, `${description}: ${message || code}`);
  } finally {
    await dispatcher?.destroy();
  }
}

function redactKey({ key }: Service, text: string): string {
  return redactSecrets(text, key ? [['key', key]] : [], SECRET_MASK);
}

function getRootCause(error: Error): NodeJS.ErrnoException {
  return error.cause ? getRootCause(error.cause as Error) : error;
}

async function readBody({ body }: Response, service: Service): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw new ServiceError(service, `sent more than ${MAX_RESPONSE_BYTES / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `Retry-After` is a number of seconds or an HTTP date. */
function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
