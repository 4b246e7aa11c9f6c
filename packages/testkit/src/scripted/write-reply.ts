import { randomUUID } from 'node:crypto';
import type { Reply } from './steps.js';

/** The tokens that every scripted reply reports. */
export const SCRIPTED_USAGE = { inputTokens: 80, outputTokens: 10, cacheReadTokens: 20, cacheWriteTokens: 0 };

/** The tokens of so many replies. */
export function scriptedUsage(replies: number): Record<string, number> {
  return Object.fromEntries(Object.entries(SCRIPTED_USAGE).map(([kind, count]) => [kind, count * replies]));
}

const { inputTokens, outputTokens, cacheReadTokens } = SCRIPTED_USAGE;
const promptTokens = inputTokens + cacheReadTokens;

/** The event stream of a reply, by the last part of the API's path. */
export const STREAMS: Record<string, (reply: Reply, model: string) => string> = {
  messages: (reply, model) => named(messagesEvents(reply, model)),
  responses: (reply, model) => named(responsesEvents(reply, model)),
  completions: (reply, model) =>
    [...chatChunks(reply, model).map((chunk) => JSON.stringify(chunk)), '[DONE]']
      .map((data) => `data: ${data}\n\n`)
      .join(''),
};

type Event = { type: string; [field: string]: unknown };

function named(events: Event[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

function messagesEvents(reply: Reply, model: string): Event[] {
  const usage = { input_tokens: inputTokens, cache_read_input_tokens: cacheReadTokens, output_tokens: outputTokens };
  const [block, delta, stop] =
    'text' in reply
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply.text }, 'end_turn']
      : [
          { type: 'tool_use', id: reply.id, name: reply.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
          'tool_use',
        ];
  const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: stop }, usage },
    { type: 'message_stop' },
  ];
}

function responsesEvents(reply: Reply, model: string): Event[] {
  const id = randomUUID();
  const item = { id: `item_${id}`, status: 'completed', ...responsesItem(reply) };
  const usage = {
    input_tokens: promptTokens,
    input_tokens_details: { cached_tokens: cacheReadTokens },
    output_tokens: outputTokens,
    total_tokens: promptTokens + outputTokens,
  };
  return [
    { type: 'response.created', response: { id, model, created_at: 0 } },
    { type: 'response.output_item.added', output_index: 0, item: { ...item, ...('text' in reply && { content: [] }) } },
    ...('text' in reply ? [{ type: 'response.output_text.delta', item_id: item.id, delta: reply.text }] : []),
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

function responsesItem(reply: Reply): object {
  if ('text' in reply) {
    return {
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text: reply.text, annotations: [] }],
    };
  }
  const { id: call_id, name, namespace, input } = reply;
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id, name, input };
  return { type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(input) };
}

function chatChunks(reply: Reply, model: string): object[] {
  const chunk = { id: randomUUID(), object: 'chat.completion.chunk', created: 0, model };
  const delta =
    'text' in reply
      ? { content: reply.text }
      : {
          tool_calls: [
            {
              index: 0,
              id: reply.id,
              type: 'function',
              function: { name: reply.name, arguments: JSON.stringify(reply.input) },
            },
          ],
        };
  const usage = {
    prompt_tokens: promptTokens,
    prompt_tokens_details: { cached_tokens: cacheReadTokens },
    completion_tokens: outputTokens,
    total_tokens: promptTokens + outputTokens,
  };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'text' in reply ? 'stop' : 'tool_calls' }], usage },
  ];
}
