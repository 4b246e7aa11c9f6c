import type { Message } from '@a2a-js/sdk';
import { WorkforceError } from '@agentworkforce/workload-router';

/** Parses a message into a task prompt or an influence message. */
export function readMessage({ parts }: Message): { prompt: string } | { influence: unknown } {
  const texts = parts.map(({ content }) => {
    if (content?.$case === 'text') return content.value;
    if (content?.$case === 'data') return JSON.stringify(content.value);
    throw new WorkforceError('invalid-input', 'expected text or data parts: no file parts are supported');
  });
  const influence = texts.map(parseInfluence).find(Boolean);
  if (influence && parts.length > 1)
    throw new WorkforceError('invalid-input', "a persona_influence message must be its message's only part");
  if (influence) return { influence };
  const text = texts.join('\n\n').trim();
  if (!text) throw new WorkforceError('invalid-input', 'the message is empty');
  // The prefix also prevents a harness from interpreting the caller's text as a slash command.
  return { prompt: `Another agent sends you this task. Your reply goes to it.\n\n${text}` };
}

function parseInfluence(text: string): unknown {
  try {
    const value = JSON.parse(text);
    return value?.type === 'persona_influence' ? value : undefined;
  } catch {
    return undefined;
  }
}
