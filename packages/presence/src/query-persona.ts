import { consult, type LaunchOptions } from '@agentworkforce/session';
import { WorkforceError } from '@agentworkforce/workload-router';

export { findPersona, type PersonaLookup } from './find-persona.js';

/** Runs `prompt` without tools and returns the output. Throws if the run fails or the output is empty. */
export async function queryPersona(selector: string, prompt: string, options: LaunchOptions): Promise<string> {
  const { status, output, error } = await consult(selector, prompt, options);
  if (status === 'completed' && output.trim()) return output.trim();
  const cause = status === 'completed' ? 'the reply was empty' : (error ?? status);
  throw new WorkforceError('no-answer', `"${selector}" returned no output: ${cause}`);
}
