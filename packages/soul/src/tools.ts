import { WorkforceError } from '@agentworkforce/workload-router';
import { checkInput } from './check-input.js';
import type { FacultyOptions } from './faculties/tool-handlers.js';
import { TOOL_SCHEMAS } from './generated/tool-schemas.js';
import { createMemoryStore, type MemoryStore } from './memory/memory-store.js';
import { addReminder, readReminders, removeReminder } from './rhythm/reminders.js';
import type { SoulPersona } from './soul-persona.js';
import { changeState } from './state/change.js';
import { sendSignal, takeResponses } from './state/signals.js';
import { readState, summarizeState } from './state/state.js';
import type { PendingCommand } from './state/state-file.js';
import { omitOrigins } from './storage/origin.js';
import { EXTERNAL_EFFECT_TOOLS, type ToolHandlers, type ToolName } from './tool-names.js';

/** A persona tool. `call` throws a `WorkforceError` for invalid input. */
export interface PersonaTool {
  name: string;
  description: string;
  inputSchema: object;
  call(input: unknown): Promise<object>;
}

export interface ToolOptions extends FacultyOptions {
  /** The subset of the persona's tools that the launch allows. */
  names: ToolName[];
  /** The pending commands included in the launch's prompt. */
  shown: PendingCommand[];
}

const MAX_RESULTS = 50;

/** Creates the tools of one launch. `finish` waits for pending media jobs. */
export async function createPersonaTools(
  persona: SoulPersona,
  options: ToolOptions,
): Promise<{ tools: PersonaTool[]; finish?(): Promise<void> }> {
  const externalTools = options.names.filter((name) => name in EXTERNAL_EFFECT_TOOLS);
  const faculties =
    externalTools.length > 0
      ? (await import('./faculties/tool-handlers.js')).createFacultyCalls(persona, options)
      : undefined;
  const calls: ToolHandlers = {
    ...createStateHandlers(persona, options.shown),
    ...createMemoryHandlers(createMemoryStore(persona, options.env)),
    ...createReminderHandlers(persona),
    ...faculties?.calls,
  };
  const names: ToolName[] = externalTools.some((name) => name !== 'avatar_say')
    ? [...options.names, 'media_wait']
    : options.names;
  const tools = names.flatMap((name): PersonaTool[] => {
    const { description = '', ...inputSchema } = TOOL_SCHEMAS[name] ?? {};
    const call = calls[name];
    if (!call) return [];
    const schema = { properties: {}, ...inputSchema };
    return [{ name, description, inputSchema: schema, call: async (input) => omitOrigins(await call(input)) }];
  });
  return { tools, finish: faculties?.finish };
}

function createStateHandlers(persona: SoulPersona, shown: PendingCommand[]): ToolHandlers {
  let seen = shown;
  return {
    state_read() {
      const summary = summarizeState(readState(persona));
      seen = summary.pendingCommands;
      return summary;
    },
    async commands_done() {
      // Remove only the commands that the agent has read. Commands queued later have not been executed.
      const { state } = await changeState(persona, 'agent', (state) => {
        for (const done of seen) {
          const index = state.pendingCommands.findIndex((command) => JSON.stringify(command) === JSON.stringify(done));
          if (index >= 0) state.pendingCommands.splice(index, 1);
        }
        return {};
      });
      seen = state.pendingCommands;
      return { pendingCommands: seen };
    },
    state_write: createStateWriter(persona),
    signal_send: (input) => sendSignal(persona, input),
    signal_responses: async () => ({ responses: await takeResponses(persona) }),
  };
}

/** Limits the agent to one stage per launch. Otherwise four calls would advance from `stranger` to `intimate`. */
function createStateWriter(persona: SoulPersona): (input: unknown) => Promise<object> {
  let hasAdvanced = false;
  return async (input) => {
    const patch = checkInput('state_write', input);
    let stageBefore = '';
    const { state, ...patchResult } = await changeState(persona, 'agent', ({ relationship }, validator) => {
      stageBefore = relationship.stage;
      const { stage = stageBefore, ...rest } = patch.relationship ?? {};
      if (!hasAdvanced || stage === stageBefore) return patch;
      validator.reject('relationship.stage', 'it has advanced in this conversation already', stage);
      return { ...patch, relationship: rest };
    });
    hasAdvanced ||= state.relationship.stage !== stageBefore;
    return patchResult;
  };
}

function createMemoryHandlers(memories: MemoryStore): ToolHandlers {
  return {
    memory_store: memories.store,
    memory_search(input) {
      const { query, limit = 10 } = checkInput('memory_search', input);
      if (limit > MAX_RESULTS) throw new WorkforceError('invalid-input', `limit must be at most ${MAX_RESULTS}`);
      return memories.search(query, limit);
    },
    memory_supersede: memories.supersede,
    memory_forget: memories.forget,
  };
}

function createReminderHandlers(persona: SoulPersona): ToolHandlers {
  return {
    reminder_add: (input) => addReminder(persona, input),
    reminder_list: () => ({ reminders: readReminders(persona) }),
    reminder_remove: async (input) => ({
      removed: await removeReminder(persona, checkInput('reminder_remove', input).id),
    }),
  };
}
