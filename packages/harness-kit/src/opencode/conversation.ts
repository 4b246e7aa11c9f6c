import type { HookInput, HookOutput } from '../hook-protocol.js';
import { postHook } from '../post-hook.js';

/** The user's message on its way to the model. */
export interface Prompt {
  message: { id: string };
  parts: object[];
}

type InSession = { sessionID?: string };

export interface Follower {
  prompted(sessionID: string, prompt: Prompt): Promise<void>;
  happened(type: string, sessionID: string | undefined): Promise<void>;
  /** Plugin hooks of its own. */
  hooks: object;
}

/** Adds text to the user's message that the model sees and the terminal does not show. */
export function addSyntheticText({ message, parts }: Prompt, sessionID: string, text: string | undefined): void {
  const id = `prt_${message.id.replace(/^msg_/, '')}${parts.length}`;
  if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', synthetic: true, text });
}

/** Reports OpenCode's replies and compactions to the launcher, and puts the launcher's text into its requests. */
export function followConversations(url: string, subagents: Set<string>): Follower {
  const compacting = new Set<string>();
  /** The conversations that have a summary, each with the launcher's text once a request has needed it. */
  const summarized = new Map<string, Promise<string | undefined> | undefined>();
  const post = async (
    event: HookInput['hook_event_name'],
    id = '',
    more: Partial<HookInput> = {},
  ): Promise<string | undefined> => {
    if (subagents.has(id)) return undefined;
    const output: HookOutput = JSON.parse(
      await postHook(url, JSON.stringify({ hook_event_name: event, session_id: id, ...more })),
    );
    return output.hookSpecificOutput?.additionalContext;
  };

  return {
    async prompted(sessionID, prompt) {
      compacting.delete(sessionID);
      if (!summarized.get(sessionID)) summarized.delete(sessionID);
      addSyntheticText(prompt, sessionID, await post('UserPromptSubmit', sessionID));
    },
    async happened(type, sessionID = '') {
      if (type === 'session.compacted') compacting.delete(sessionID);
      if (type === 'session.idle') await post('Stop', sessionID);
    },
    hooks: {
      // OpenCode does not wait for an event's handler before it goes on or exits, so each text is sent as it ends.
      async 'experimental.text.complete'({ sessionID = '' }: InSession, { text }: { text: string }): Promise<void> {
        if (compacting.has(sessionID)) summarized.set(sessionID, undefined);
        else await post('Text', sessionID, { last_assistant_message: text });
      },
      async 'experimental.session.compacting'({ sessionID = '' }: InSession): Promise<void> {
        compacting.add(sessionID);
        summarized.delete(sessionID);
        await post('Compacted', sessionID);
      },
      // A turn may go on after a compaction, with no message to add to. Then the text stays in the system prompt.
      async 'experimental.chat.system.transform'(
        { sessionID = '' }: InSession,
        { system }: { system: string[] },
      ): Promise<void> {
        if (!summarized.has(sessionID)) return;
        const answer = summarized.get(sessionID) ?? post('SessionStart', sessionID, { source: 'compact' });
        summarized.set(sessionID, answer);
        const text = await answer;
        if (text) system.push(text);
      },
    },
  };
}
