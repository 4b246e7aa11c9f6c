import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { PERSONAS, scratchDir } from '@agentworkforce/testkit';
import { describe, expect, test, vi } from 'vitest';
import { checkFacultyReadiness, listMedia, readSignals, writeState } from '../../src/index.js';
import { createEvolutionFields, createPersona } from '../fixtures.js';
import { createFacultyFixture } from './tools.js';
import { JPEG, KEY, MP3, startMockVendors, WAV } from './vendors.js';

const HELLO = { text: 'Hello' };

describe.each([
  ['ElevenLabs', { name: 'voice', provider: 'elevenlabs' }, 'voice_speak', HELLO, MP3, 'ELEVENLABS_API_KEY'],
  ['OpenAI', { name: 'voice', provider: 'openai' }, 'voice_speak', HELLO, MP3, 'TTS_API_KEY'],
  ['Qwen3-TTS', { name: 'voice', provider: 'qwen3' }, 'voice_speak', HELLO, WAV, undefined],
  ['ElevenLabs', { name: 'music' }, 'music_compose', { description: 'A waltz' }, MP3, 'ELEVENLABS_API_KEY'],
  ['fal.ai', { name: 'selfie' }, 'selfie_take', { scene: 'In a park' }, JPEG, 'FAL_KEY'],
])('%s, for %j', (title, faculty, tool, input, bytes, variable) => {
  test('the file is saved for the user and the agent after a rate limit retry', async () => {
    const sage = await createFacultyFixture([faculty]);
    sage.vendors.next.push(({ send }) => send(429, { detail: 'busy' }, { 'retry-after': '0' }));
    const { path, yourCopy } = await sage[tool](input);
    expect([readFileSync(path), readFileSync(yourCopy)]).toEqual([bytes, bytes]);
    expect([listMedia(sage.persona), sage.vendors.requests.length]).toEqual([[path], 2]);
  });

  test.each([
    [
      'an error',
      ({ send }) => send(500, { error: { message: `no ${variable ? KEY : 'luck'}` } }),
      /failed \(500\): no (<secret>|luck)$/,
    ],
    ['an error sent as media', ({ send }) => send(200, '<html>Oops', { 'content-type': 'audio/mpeg' }), /<html>Oops/],
    ['an empty response', ({ send }) => send(200, ''), /an empty body/],
    [
      'a long rate limit',
      ({ send }) => send(429, { detail: 'busy' }, { 'retry-after': '3600' }),
      /busy. Try again in 3600 s/,
    ],
    ['a redirect', ({ send }) => send(307, '', { location: '/files/a.jpeg' }), /failed \(307\)/],
    [
      'a dropped connection',
      ({ response }) => response.writeHead(200, { 'content-length': 999 }).write(bytes, () => response.destroy()),
      /broke off its answer/,
    ],
  ])('%s is reported without a retry, and no file is saved', async (_, injectFailure, message) => {
    const sage = await createFacultyFixture([faculty]);
    sage.vendors.next.push(injectFailure);
    const error = await sage[tool](input).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).toContain(title);
    expect([listMedia(sage.persona), sage.vendors.requests.length]).toEqual([[], 1]);
  });

  test('a stalled response times out', async () => {
    const sage = await createFacultyFixture([{ ...faculty, timeoutSeconds: 0.05 }]);
    sage.vendors.next.push(({ response }) => response.writeHead(200).write(bytes));
    await expect(sage[tool](input)).rejects.toThrow(`${title} gave no answer in 0.05 s`);
    expect(listMedia(sage.persona)).toEqual([]);
  });

  if (!variable) return;
  test('a missing or invalid API key causes an error message and a capability_gap signal', async () => {
    const env = {};
    const sage = await createFacultyFixture([faculty], { env });
    await expect(sage[tool](input)).rejects.toThrow(`needs a key for ${title}: set ${variable}`);
    expect(sage.vendors.requests).toEqual([]);
    env[variable] = 'another-key';
    await expect(sage[tool](input)).rejects.toThrow(/refused the key \(401\): \w+ \w+/);
    expect(readSignals(sage.persona)).toMatchObject([
      { type: 'capability_gap', payload: { faculty: faculty.name, missing: variable } },
      { type: 'capability_gap', payload: { reason: 'key_refused' } },
    ]);
  });
});

test('stage, mood and circadian phase adjust the voice, and a setting overrides its environment variable', async () => {
  const voice = {
    name: 'voice',
    voiceId: 'a/b',
    stability: 0.9,
    voiceEmotionMap: { acquaintance: { stability: 0.4, style_exaggeration: 0.9 } },
    moodModifiers: { glad: { stability_delta: -0.1, style_exaggeration_delta: 0.3 } },
  };
  const rhythm = { circadian: [{ hours: [0, 24], label: 'always', voice: { stability_delta: 0.05 } }] };
  const env = { ELEVENLABS_API_KEY: ` ${KEY}\r\n`, TTS_VOICE_ID: 'other', TTS_STABILITY: '0', TTS_SIMILARITY: '0.2' };
  const sage = await createFacultyFixture([voice], { fields: createEvolutionFields({}, { rhythm }), env });
  await sage.voice_speak(HELLO);
  await writeState(sage.persona, { relationship: { stage: 'acquaintance' }, mood: { current: 'Glad' } });
  await sage.voice_speak(HELLO);
  expect(sage.vendors.requests[0].line).toContain('/v1/text-to-speech/a%2Fb?');
  expect(sage.vendors.requests.map(({ body }) => body.voice_settings)).toEqual([
    { stability: 0.95, similarity_boost: 0.2, style: 0 },
    { stability: 0.35, similarity_boost: 0.2, style: 1 },
  ]);
});

test.each([
  [{}, { TTS_API_KEY: KEY }, { service: 'OpenAI at https://api.openai.com' }],
  [{}, { TTS_PROVIDER: 'qwen3', QWEN3_TTS_URL: 'http://tts.invalid/' }, { service: 'Qwen3-TTS at http://tts.invalid' }],
  [{ apiKey: '${MINE}' }, { MINE: KEY }, { service: 'ElevenLabs at https://api.elevenlabs.io' }],
  [{ provider: 'openai', stability: 1 }, { TTS_API_KEY: KEY }, { idle: ['stability'] }],
  [{ provider: 'elevenlabs' }, { TTS_PROVIDER: 'openai', TTS_API_KEY: KEY }, { fault: /set ELEVENLABS_API_KEY/ }],
  [{ baseUrl: 'http://tts.invalid' }, { TTS_API_KEY: KEY }, { fault: /unencrypted/ }],
  [{}, { TTS_PROVIDER: 'zep' }, { fault: /TTS_PROVIDER must be one of/ }],
  [{}, { TTS_STABILITY: 'high' }, { fault: /TTS_STABILITY must be a number/ }],
  [{}, { ELEVENLABS_API_KEY: 'two\nlines' }, { fault: /^ELEVENLABS_API_KEY holds characters that no key has$/ }],
  [{ trust: 'community' }, { TTS_API_KEY: KEY }, { fault: /is left out/ }],
])('readiness of a voice with settings %j and environment %j', (settings, env, { fault, ...expected }) => {
  const persona = createPersona({
    faculties: [{ name: 'voice', ...settings }],
    evolution: { skill: { minTrustLevel: 'verified' } },
  });
  expect(checkFacultyReadiness(persona, env)).toMatchObject([
    { ...expected, ...(fault && { fault: expect.stringMatching(fault) }) },
  ]);
});

test('music accepts lyrics and a duration, rejects conflicting options, and enforces maxPerLaunch', async () => {
  const sage = await createFacultyFixture([{ name: 'music', maxPerLaunch: 1 }]);
  await expect(sage.music_compose({ description: 'x', lyrics: 'la', instrumental: true })).rejects.toThrow('no lyrics');
  await expect(sage.music_compose({ description: 'x', seconds: 601 })).rejects.toThrow('<= 600');
  const calls = [1, 2].map(() => sage.music_compose({ description: 'A waltz', lyrics: 'la la', seconds: 30 }));
  expect(await Promise.allSettled(calls)).toMatchObject([
    { status: 'fulfilled' },
    { reason: { code: 'limit-reached' } },
  ]);
  expect(sage.vendors.requests).toMatchObject([
    { body: { prompt: expect.stringMatching(/waltz.*la la/s), music_length_ms: 30_000 } },
  ]);
});

test('a slow job continues after its call returns, finish waits for it, and an abort cancels it', async () => {
  const [abortController, pendingResponses, onWait] = [new AbortController(), [], vi.fn()];
  const sage = await createFacultyFixture([{ name: 'music' }], {
    waitTimeoutMs: 1,
    signal: abortController.signal,
    onWait,
  });
  for (const count of [1, 2, 3]) {
    sage.vendors.next.push(({ send }) => pendingResponses.push(() => send(200, MP3)));
    expect(await sage.music_compose({ description: 'Slow' })).toHaveProperty('underWay');
    await vi.waitFor(() => expect(pendingResponses).toHaveLength(count));
  }
  pendingResponses[0]();
  await vi.waitFor(() => expect(listMedia(sage.persona)).toHaveLength(1));
  expect(await sage.media_wait({})).toMatchObject({
    media: [{ path: listMedia(sage.persona)[0] }],
    underWay: expect.any(String),
  });
  const finished = sage.finish();
  pendingResponses[1]();
  await vi.waitFor(() => expect(listMedia(sage.persona)).toHaveLength(2));
  abortController.abort();
  await finished;
  expect([onWait.mock.calls, sage.warnings]).toEqual([[[2]], [expect.stringContaining('launch was aborted')]]);
});

test('a selfie edits the reference image, and sends no file that is not an image', async () => {
  const fields = { soul: { aesthetic: { referenceImage: 'file:me.jpg' } } };
  const sage = await createFacultyFixture([{ name: 'selfie' }], { fields, files: { 'me.jpg': 'a password' } });
  await expect(sage.selfie_take({ scene: 'At the beach' })).rejects.toThrow('not a JPEG, PNG or WebP');
  writeFileSync(join(sage.home, PERSONAS, 'me.jpg'), JPEG);
  await sage.selfie_take({ scene: 'At the beach' });
  await sage.selfie_take({ scene: 'At the beach, wearing a coat' });
  const image_urls = [`data:image/jpeg;base64,${JPEG.toString('base64')}`];
  expect(sage.vendors.requests).toMatchObject([
    { line: 'POST /xai/grok-imagine-image/edit', body: { image_urls, prompt: expect.stringContaining('close') } },
    { body: { prompt: expect.stringContaining('mirror') } },
  ]);
});

test('an image URL is fetched without the API key, and a non-https URL is not fetched', async () => {
  const [sage, other] = [await createFacultyFixture([{ name: 'selfie' }]), await startMockVendors()];
  const respondWithImageUrl =
    ({ url }) =>
    ({ send }) =>
      send(200, { images: [{ url: `${url}/files/a.jpeg` }] });
  sage.vendors.next.push(respondWithImageUrl(other), respondWithImageUrl(sage.vendors));
  await expect(sage.selfie_take({ scene: 'Here' })).rejects.toThrow('not https');
  expect(readFileSync((await sage.selfie_take({ scene: 'Here' })).path)).toEqual(JPEG);
  expect([other.requests, sage.vendors.requests[2].headers.authorization]).toEqual([[], undefined]);
});

test("a symlink at the agent directory is not followed, and the user's file is still saved", async () => {
  const [sage, elsewhere] = [await createFacultyFixture([{ name: 'voice' }]), scratchDir()];
  mkdirSync(dirname(sage.agentFolder));
  symlinkSync(elsewhere, sage.agentFolder);
  expect(await sage.voice_speak(HELLO)).toEqual({ path: listMedia(sage.persona)[0] });
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("a request goes through the user's proxy, unless it is to loopback", async () => {
  const proxyRequests = [];
  const proxy = createServer((socket) =>
    socket.once('data', (data) => proxyRequests.push(String(data)) && socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')),
  );
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const env = { ELEVENLABS_API_KEY: KEY, HTTPS_PROXY: address, http_proxy: address };
  const sage = await createFacultyFixture([{ name: 'voice' }, { name: 'music', baseUrl: 'https://music.invalid' }], {
    env,
  });
  await sage.voice_speak(HELLO);
  await expect(sage.music_compose({ description: 'A waltz' })).rejects.toThrow(/cannot be reached.*502/);
  expect(proxyRequests).toEqual([expect.stringMatching(/^CONNECT music.invalid:443/)]);
});

describe('the avatar', () => {
  test('reuses one session, switches form, and plays only audio from this launch', async () => {
    const sage = await createFacultyFixture([{ name: 'avatar' }, { name: 'voice' }]);
    expect(await Promise.all([sage.avatar_say(HELLO), sage.avatar_say({ ...HELLO, form: 'face' })])).toEqual([
      { shown: true },
      { shown: true },
    ]);
    await sage.avatar_say({ ...HELLO, audio: (await sage.voice_speak(HELLO)).yourCopy });
    await expect(sage.avatar_say({ ...HELLO, audio: join(sage.home, PERSONAS, 'sage.json') })).rejects.toThrow(
      'made in this conversation',
    );
    expect(sage.vendors.requests.map(({ line }) => line.split('/').slice(2, 4).join(' ')).join()).toMatch(
      /^session start,input text,form switch,input text,text-to-speech [^,]+,input audio$/,
    );
    expect(sage.vendors.requests.at(-1).body.audioBase64).toBe(MP3.toString('base64'));
  });

  test.each([
    ['has restarted', ({ sessions }) => sessions.clear(), 'session not found'],
    [
      'limits the rate',
      ({ next }) => next.push(({ send }) => send(429, '', { 'retry-after': '99' })),
      'limits the rate',
    ],
    ['does not respond', ({ next }) => next.push(() => {}), 'no answer in 1 s'],
  ])('falls back to text when the runtime %s, and recovers', async (_, injectFailure, reason) => {
    const sage = await createFacultyFixture([{ name: 'avatar', timeoutSeconds: 1 }]);
    await vi.waitFor(async () => expect(await sage.avatar_say(HELLO)).toEqual({ shown: true }), 20_000);
    injectFailure(sage.vendors);
    expect(await sage.avatar_say(HELLO)).toMatchObject({
      shown: false,
      text: 'Hello',
      reason: expect.stringContaining(reason),
    });
    expect(readSignals(sage.persona)).toMatchObject([{ payload: { faculty: 'avatar', reason: 'unavailable' } }]);
    await vi.waitFor(async () => expect(await sage.avatar_say(HELLO)).toEqual({ shown: true }), 20_000);
  });
});

test("baseUrl may end in /v1, as in OpenAI's clients", async () => {
  const vendors = await startMockVendors();
  const sage = await createFacultyFixture([{ name: 'voice', provider: 'openai', baseUrl: `${vendors.url}/v1/` }], {
    vendors,
  });
  expect(readFileSync((await sage.voice_speak(HELLO)).path)).toEqual(MP3);
});
