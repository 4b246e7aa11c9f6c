import { redactSecrets, SECRET_MASK, WorkforceError } from '@agentworkforce/workload-router';

const MAX_REPLY_BYTES = 2 ** 20;

/** Posts to an ACN gateway without retries: repeating a request that was processed would register a second agent. */
export async function postToAcn(
  url: string,
  { body, key, timeoutSeconds }: { body?: object; key?: string; timeoutSeconds: number },
): Promise<{ status: number; reply: Record<string, unknown> }> {
  const { host } = new URL(url);
  const [response, text] = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
    redirect: 'manual',
    signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)),
  })
    .then(async (each) => [each, await readResponseText(each)] as const)
    .catch((error: Error) => {
      // `error.message` may include a header value, and therefore the API key.
      const cause = (error.cause as Error | undefined)?.message ?? (key ? error.name : error.message);
      const reason =
        error.name === 'TimeoutError'
          ? `timed out after ${timeoutSeconds} s; the request may have been processed`
          : cause;
      throw new WorkforceError('acn-unreachable', `the request to ${host} failed: ${reason}`);
    });
  const reply = parseJsonObject(text);
  if (response.ok) return { status: response.status, reply };
  const reason = extractErrorMessage(reply);
  const redactedReason = redactSecrets(reason, key ? [['key', key]] : [], SECRET_MASK).slice(0, 500);
  const retryAfter = /^\d+$/.exec(response.headers.get('retry-after') ?? '')?.[0];
  throw new WorkforceError(
    'acn-refused',
    `${host} responded with ${response.status}: ${redactedReason || response.statusText}`,
    {
      hint:
        response.status === 429
          ? `Rate limit exceeded: retry ${retryAfter ? `in ${retryAfter} s` : 'later'}.`
          : undefined,
    },
  );
}

async function readResponseText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the response is larger than ${MAX_REPLY_BYTES / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function parseJsonObject(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/**
 * FastAPI sets `detail` (a string or a list of field errors), ACN sets `message`, and its rate limiter sets `error`.
 */
function extractErrorMessage({ detail, message, error }: Record<string, unknown>): string {
  if (Array.isArray(detail)) return detail.map((each) => `${[each?.loc].flat().at(-1)}: ${each?.msg}`).join('; ');
  return [detail, message, error].find((each) => typeof each === 'string') ?? '';
}
