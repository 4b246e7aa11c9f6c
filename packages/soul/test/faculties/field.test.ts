import { facultyEnv } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';
import { createHome } from '../fixtures.js';

test("settings map to OpenPersona's variables, and a key only as a reference", () => {
  const faculties = [
    { name: 'voice', provider: 'elevenlabs', voiceId: 'V1', stability: 0, similarity_boost: 0.8 },
    { name: 'memory', provider: 'zep', apiKey: '${MY_ZEP}', basePath: '~/memories' },
    { name: 'avatar', baseUrl: 'http://127.0.0.1:9' },
    { name: 'selfie' },
  ];
  const home = createHome({ parent: { faculties }, child: { extends: 'parent' } });
  expect(facultyEnv(home.load('child').faculties)).toEqual({
    TTS_PROVIDER: 'elevenlabs',
    TTS_VOICE_ID: 'V1',
    TTS_STABILITY: '0',
    TTS_SIMILARITY: '0.8',
    MEMORY_PROVIDER: 'zep',
    MEMORY_API_KEY: '${MY_ZEP}',
    MEMORY_BASE_PATH: '~/memories',
    AVATAR_RUNTIME_URL: 'http://127.0.0.1:9',
  });
});

test.each([
  [[{ name: 'voice', apiKey: 'sk-secret' }], 'must name a variable'],
  [[{ name: 'voice', baseUrl: 'https://me:sk-secret@example.invalid' }], 'no password'],
  [[{ name: 'voice', baseUrl: 'file:///tmp' }], 'http or https'],
  [[{ name: 'voice', provider: 'zep' }], 'one of elevenlabs, openai, qwen3'],
  [[{ name: 'voice', stability: 2 }], 'stability must be <= 1'],
  [[{ name: 'music', voiceId: 'V1' }], 'not a setting of music'],
  [[{ name: 'music' }, { name: 'music' }], 'repeats music'],
  [[{ name: 'memory', basePath: 'here' }], 'must begin with'],
  [[{ name: 'vioce' }], 'must be one of voice'],
])('%j is rejected without echoing the API key', (faculties, message) => {
  const problems = createHome({ sage: { faculties } }).problems().join('\n');
  expect(problems).toContain(message);
  expect(problems).not.toContain('sk-secret');
});
