import type { HarnessName, ModelRequest } from './steps.js';

/** A message, a part of one, or a tool, in any of the three APIs. */
interface Item {
  type?: string;
  role?: string;
  name?: string;
  text?: string;
  encrypted_content?: string;
  content?: Content;
  output?: Content;
  call_id?: string;
  tool_call_id?: string;
  tool_use_id?: string;
  function?: { name: string };
  tools?: Item[];
}

type Content = string | Item[] | null | undefined;

interface Body {
  model: string;
  system?: Content;
  instructions?: string;
  messages?: Item[];
  input?: Item[];
  tools?: Item[];
  output_config?: { effort?: string };
  reasoning?: { effort?: string };
  reasoning_effort?: string;
}

/** Reads a request to the Messages, Responses or Chat Completions API. */
export function readRequest(harness: HarnessName, raw: string, headers: ModelRequest['headers']): ModelRequest {
  const body: Body = JSON.parse(raw);
  const items = body.messages ?? body.input ?? [];
  const isInstruction = ({ role }: Item): boolean => role === 'system' || role === 'developer';
  const results = new Map<string, string>();
  for (const item of items.flatMap((message) => [
    message,
    ...(Array.isArray(message.content) ? message.content : []),
  ])) {
    const id = item.tool_use_id ?? item.tool_call_id ?? (item.output === undefined ? undefined : item.call_id);
    if (id) results.set(id, textOf(item.output ?? item.content));
  }
  return {
    harness,
    model: body.model,
    effort: body.output_config?.effort ?? body.reasoning?.effort ?? body.reasoning_effort,
    instructions: [body.system, body.instructions, ...items.filter(isInstruction).map((item) => item.content)]
      .map(textOf)
      .join('\n'),
    conversation: items
      .filter((item) => !isInstruction(item) && item.role !== 'tool')
      .map((item) => textOf(item.content))
      .join('\n'),
    tools: toolNames([...(body.tools ?? []), ...items.flatMap((item) => item.tools ?? [])]),
    results,
    headers,
    raw,
  };
}

function textOf(content: Content): string {
  if (typeof content === 'string') return content;
  return (content ?? []).map((part) => part.text ?? part.encrypted_content ?? '').join('\n');
}

function toolNames(tools: Item[]): string[] {
  return tools.flatMap((tool) => [tool.function?.name ?? tool.name ?? tool.type ?? '', ...toolNames(tool.tools ?? [])]);
}
