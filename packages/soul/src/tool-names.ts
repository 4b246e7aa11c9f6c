import type { FacultyName } from '@agentworkforce/workload-router';
import { findTrustedFaculty } from './faculties/readiness.js';
import type { ToolInputs } from './inputs.js';
import { hasMemory, hasState, isEvolutionEnabled, type SoulPersona } from './soul-persona.js';

export type ToolName = keyof ToolInputs;
export type ToolHandlers = { [Name in ToolName]?: (input: unknown) => object | Promise<object> };

/** Tools with effects outside the persona's stores: they incur costs or display output. */
export const EXTERNAL_EFFECT_TOOLS: Partial<Record<ToolName, FacultyName>> = {
  voice_speak: 'voice',
  music_compose: 'music',
  selfie_take: 'selfie',
  avatar_say: 'avatar',
};

/** Lists the tools that the persona's fields enable. `media_wait` is added separately, with the media tools. */
export function listToolNames(persona: SoulPersona): ToolName[] {
  const includeIf = (condition: unknown, ...names: ToolName[]): ToolName[] => (condition ? names : []);
  return [
    ...includeIf(hasState(persona), 'state_read', 'commands_done'),
    ...includeIf(
      hasState(persona) && persona.body?.interface?.signals?.enabled !== false,
      'signal_send',
      'signal_responses',
    ),
    ...includeIf(isEvolutionEnabled(persona), 'state_write'),
    ...includeIf(hasMemory(persona), 'memory_store', 'memory_search', 'memory_supersede', 'memory_forget'),
    ...includeIf(persona.rhythm?.heartbeat?.enabled, 'reminder_add', 'reminder_list', 'reminder_remove'),
    ...Object.entries(EXTERNAL_EFFECT_TOOLS).flatMap(([tool, name]) =>
      includeIf(findTrustedFaculty(persona, name), tool as ToolName),
    ),
  ];
}
