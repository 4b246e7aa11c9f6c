import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { createPersonaTools, listToolNames } from '../../src/index.js';
import { createHome } from '../fixtures.js';
import { KEY, startMockVendors } from './vendors.js';

export const KEYS = { ELEVENLABS_API_KEY: KEY, TTS_API_KEY: KEY, FAL_KEY: KEY, MEMORY_API_KEY: KEY };

/** Creates a persona whose faculties use the mock server, and exposes its tools as functions. */
export async function createFacultyFixture(list, { fields = {}, files = {}, env = KEYS, vendors, ...options } = {}) {
  vendors ??= await startMockVendors();
  const faculties = list.map((each) => ({
    baseUrl: vendors.url + (each.provider === 'qwen3' ? '/qwen' : ''),
    ...each,
  }));
  const home = createHome({ sage: { faculties, ...fields }, ...files });
  const persona = home.load('sage');
  const agentFolder = join(realpathSync(home.home), 'stage', 'media');
  const { tools, finish } = await createPersonaTools(persona, {
    names: listToolNames(persona),
    shown: [],
    env,
    commandEnv: {},
    agentFolder,
    ...options,
  });
  return {
    ...home,
    vendors,
    persona,
    agentFolder,
    finish,
    ...Object.fromEntries(tools.map(({ name, call }) => [name, call])),
  };
}
