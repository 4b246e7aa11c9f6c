import { statSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS, readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { serveOnLoopback } from '@agentworkforce/testkit/loopback';
import { expect, test } from 'vitest';
import { registerWithAcn } from '../src/index.js';

const endpoint = 'https://ada.example/a2a';
const sendJson = (response, status, body, headers = {}) =>
  response.writeHead(status, headers).end(JSON.stringify(body));

/** Mocks the routes and validation of ACN's registry. `injectFailure` overrides every response. */
async function startMockGateway(injectFailure = undefined) {
  const requests = [];
  const { url } = await serveOnLoopback((request, text, response) => {
    const body = text && JSON.parse(text);
    const count = requests.push({ path: request.url, key: request.headers.authorization, body });
    if (injectFailure) return injectFailure(response);
    if (request.url === '/api/v1/agents/join') {
      const short = { loc: ['body', 'description'], msg: 'String should have at least 10 characters' };
      if (body.description.length < 10) return sendJson(response, 422, { detail: [short] });
      return sendJson(response, 200, {
        agent_id: 'id-1',
        api_key: `acn_secret${count}`,
        claim_url: 'https://acn.example/claim?token=secret',
      });
    }
    const subnet = /^\/api\/v1\/agents\/id-1\/subnets\/([^/]+)$/.exec(request.url)?.[1];
    if (subnet === 'open') return sendJson(response, 200, { status: 'joined' });
    sendJson(response, 404, { message: `No subnet for ${request.headers.authorization}` });
  });
  return { url, requests };
}

function createRegisterFunction(url, { social = {}, description = 'Teaches mathematics' } = {}, layer = 'home') {
  const root = scratchDir();
  writeFiles(root, {
    [`${layer}/${PERSONAS}/samantha.json`]: {
      id: 'samantha',
      description,
      social: { acn: { gateway: url }, ...social },
    },
    'project/a': '',
    'home/a': '',
  });
  return (options = {}) =>
    registerWithAcn('samantha', {
      cwd: join(root, 'project'),
      env: { HOME: join(root, 'home') },
      endpoint,
      ...options,
    });
}

test("registration sends the dry run's body, joins the subnets, and stores the API key only in a private file", async () => {
  const { url, requests } = await startMockGateway();
  const register = createRegisterFunction(url, { social: { subnets: { auto_join: ['public', 'a/b', 'open'] } } });
  const planned = await register({ dryRun: true });
  expect(requests).toEqual([]);
  const result = await register();
  expect(requests[0].body).toEqual(planned.body);
  expect(planned.body).toMatchObject({
    name: 'samantha',
    a2a_endpoint: endpoint,
    agent_card: { url: endpoint, protocolVersion: '0.3.0' },
  });
  expect(result.subnets).toMatchObject([
    { id: 'a/b', status: 'failed' },
    { id: 'open', status: 'joined' },
  ]);
  expect(requests[2].key).toBe('Bearer acn_secret1');
  expect(JSON.stringify(result)).not.toMatch(/(?<!<)secret/);
  const { keyFile } = result.registration;
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);

  await expect(register()).rejects.toThrow('already');
  await register({ again: true });
  expect(readText(keyFile)).toMatch(/acn_secret1.*acn_secret4/s);
});

test('a wallet address is sent only if it is configured and not derived from the slug', async () => {
  const { url } = await startMockGateway();
  const planRegistration = async (onchain) => createRegisterFunction(url, { social: { onchain } })({ dryRun: true });
  const own = `0x${'12'.repeat(20)}`;
  expect((await planRegistration({ walletAddress: own })).body.wallet_addresses).toEqual({ base: own });
  expect(JSON.stringify(await planRegistration({ chain: 'base' }))).not.toContain('wallet');
  const derived = await planRegistration({ walletAddress: '0xff47ba8b3c415f2ea7332d8eb1223853ed2384b6' });
  expect([derived.body.wallet_addresses, derived.notes[0].message]).toEqual([
    undefined,
    expect.stringContaining('nobody holds'),
  ]);
});

test.each([
  [
    'a rate limit',
    (response) => sendJson(response, 429, { error: 'Rate limit exceeded' }, { 'retry-after': '60' }),
    { message: /429: Rate limit/, hint: /in 60 s/ },
  ],
  ['an error page', (response) => response.writeHead(502).end('<html>'), { message: /502: Bad Gateway/ }],
  ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), { message: /307/ }],
  ['a response with no API key', (response) => response.end('<html>'), { message: /no agent_id and api_key/ }],
  ['an oversized response', (response) => response.write('x'.repeat(2 ** 21)), { message: /larger than 1 MB/ }],
  ['a dropped connection', (response) => response.destroy(), { message: /failed: other side closed/ }],
  ['a timeout', () => {}, { message: /timed out after 0.5 s/ }],
])('%s causes an error message and no retry', async (name, injectFailure, expected) => {
  const { url, requests } = await startMockGateway(injectFailure);
  const error = await createRegisterFunction(url)({ timeoutSeconds: name === 'a timeout' ? 0.5 : 30 }).catch(
    (thrown) => thrown,
  );
  for (const [key, pattern] of Object.entries(expected)) expect(error[key]).toMatch(pattern);
  expect(requests.length).toBeLessThan(2);
});

test('a rejected field is named, and nothing is sent when registration is disabled, invalid or lacks consent', async () => {
  const { url, requests } = await startMockGateway();
  await expect(createRegisterFunction(url, { social: { acn: { enabled: false } } })()).rejects.toThrow(
    'social.acn.enabled',
  );
  await expect(createRegisterFunction(undefined)()).rejects.toThrow('has no ACN gateway');
  await expect(createRegisterFunction('http://acn.invalid')({ dryRun: true })).rejects.toThrow('must use https');
  await expect(createRegisterFunction(url)({ endpoint: 'https://me:pw@ada.example' })).rejects.toThrow(
    'no credentials',
  );
  await expect(createRegisterFunction(url, {}, 'project')()).rejects.toThrow('needs your consent');
  expect(requests).toEqual([]);
  await expect(createRegisterFunction(url, { description: 'Brief' }, 'project')({ trust: true })).rejects.toThrow(
    '422: description: String should',
  );
});
