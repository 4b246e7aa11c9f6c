import type { MergedPersona } from '@agentworkforce/workload-router';
import type { Grant } from './grants.js';

/** It applies also when the scope is inherited from the user's persona, since the project's prompt would get the data. */
export function listMemoryGrants({ id, memory }: MergedPersona): Grant[] {
  if (memory?.scope !== 'global') return [];
  return [
    { field: 'memory.scope', effect: `reads and changes the memories and state that "${id}" has in every repository` },
  ];
}
