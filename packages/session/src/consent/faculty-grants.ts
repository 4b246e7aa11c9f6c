import {
  type Faculty,
  facultyVariables,
  keyVariable,
  type MergedPersona,
  shellLine,
} from '@agentworkforce/workload-router';
import type { Grant } from './grants.js';

const ACTS = {
  voice: 'orders speech from',
  music: 'orders music from',
  selfie: 'orders pictures from',
  avatar: 'sends text and audio to',
  memory: 'sends its memories to',
};
const USUAL = {
  voice: 'your voice service',
  music: 'ElevenLabs',
  selfie: 'fal.ai',
  avatar: 'your avatar runtime',
  memory: 'the service that MEMORY_PROVIDER names',
};

/** What the faculties would spend, send and run. How a voice sounds is no part of it. */
export function* facultyGrants({ faculties = [] }: MergedPersona): Generator<Grant> {
  for (const faculty of faculties) {
    const { name, provider, baseUrl, command, basePath, userId, maxPerLaunch, model } = faculty;
    const field = `faculties.${name}`;
    if (name !== 'reminder' && provider !== 'local') {
      const limit = maxPerLaunch ? `, up to ${maxPerLaunch} times a launch` : '';
      const effect = `${ACTS[name]} ${baseUrl ?? provider ?? USUAL[name]}${keyUse(faculty)}${limit}`;
      yield { field, effect, fingerprint: [provider, userId, model] };
    }
    if (basePath) yield { field, effect: `keeps its memories below ${basePath}` };
    if (command) yield { field, effect: `runs ${shellLine(command)} with each file`, fingerprint: command };
  }
}

function keyUse(faculty: Faculty): string {
  if (faculty.apiKey) return `, with ${keyVariable(faculty.apiKey)} from your environment`;
  const usual = facultyVariables(faculty).apiKey;
  return usual ? `, with your key, such as ${usual}` : '';
}
