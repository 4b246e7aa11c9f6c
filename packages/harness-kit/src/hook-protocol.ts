import type { ToolCall } from './permissions/actions.js';
import type { Policy } from './permissions/policy.js';

/** The variable in which the harness gets the token of the launcher's endpoint. */
export const ENDPOINT_TOKEN = 'AGENTWORKFORCE_ENDPOINT_TOKEN';

/** What a hook posts. Claude Code and Codex send the first three events; the OpenCode plugin adds the others. */
export interface HookInput {
  hook_event_name: 'UserPromptSubmit' | 'Stop' | 'SessionStart' | 'Text' | 'Compacted';
  session_id: string;
  source?: string;
  last_assistant_message?: string | null;
}

export interface HookOutput {
  hookSpecificOutput?: { hookEventName: string; additionalContext: string };
}

/** The input of a command hook. */
export interface CommandHookInput {
  hook_event_name: string;
  session_id: string;
  /** Present in a subagent. */
  agent_id?: string;
  cwd: string;
  source?: string;
  permission_mode?: string;
  tool_name: string;
  tool_input?: Record<string, unknown>;
  tool_use_id: string;
  tool_response?: unknown;
  last_assistant_message?: string | null;
}

/** How a harness that runs command hooks differs from the others. */
export interface HookDialect {
  toCalls(input: CommandHookInput, policy: Policy): { tool: string; subject: string }[];
  /** A reason to refuse every call of this conversation. */
  checkSession?(input: CommandHookInput, policy: Policy): string | undefined;
  /** The `hookSpecificOutput` fields that refuse a call. Without it, a refusal is exit status 2. */
  formatDenial?(reason: string): object;
  /** The `hookSpecificOutput` fields that make the harness prompt the user, or undefined when it cannot. */
  formatPrompt(call: ToolCall, reason: string, input: CommandHookInput, policy: Policy): object | undefined;
}

/** Follows conversations in terms that every harness shares. */
export interface ConversationListener {
  /** The final text of a turn. */
  replied(conversation: string, reply: string): Promise<void>;
  compacted(conversation: string): void;
  /** Text for the conversation's next request. */
  takeInjection(conversation: string): string | undefined;
}

export interface HookAnswerer {
  answer(input: unknown): Promise<HookOutput>;
  /** Ends the turns that the harness did not report before it exited. */
  finish(): Promise<void>;
}

/** Turns the hooks of a launch into calls of a listener, one at a time and in their order. */
export function answerHooks(listener: ConversationListener): HookAnswerer {
  const latestTexts = new Map<string, string>();
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(job: () => Promise<T>): Promise<T> => {
    const result = queue.then(job);
    queue = result.catch(() => {});
    return result;
  };

  async function endTurn(conversation: string): Promise<void> {
    const reply = latestTexts.get(conversation);
    latestTexts.delete(conversation);
    if (reply?.trim()) await listener.replied(conversation, reply);
  }

  async function answer(input: Partial<HookInput>): Promise<HookOutput> {
    const { hook_event_name: event, session_id: conversation, source, last_assistant_message: text } = input;
    if (typeof conversation !== 'string') return {};
    if (typeof text === 'string') latestTexts.set(conversation, text);
    if (event === 'Stop' || event === 'UserPromptSubmit') await endTurn(conversation);
    if (event === 'Compacted' || source === 'compact') listener.compacted(conversation);
    // Context from a Stop hook would cost another call of the model.
    if (event !== 'UserPromptSubmit' && !(event === 'SessionStart' && source === 'compact')) return {};
    const additionalContext = listener.takeInjection(conversation);
    return additionalContext ? { hookSpecificOutput: { hookEventName: event, additionalContext } } : {};
  }

  return {
    answer: (input) => inTurn(() => answer(input ?? {})),
    finish: () =>
      inTurn(async () => {
        for (const conversation of [...latestTexts.keys()]) await endTurn(conversation);
      }),
  };
}
