// Stateless MCP over HTTP, for tools alone. It is four methods, and a harness waits for it before its first request.
import { createPersonaTools, type PersonaTool, type SoulPersona, type ToolOptions } from '@agentworkforce/soul';
import { findSecrets, type PersonaSelection, WorkforceError } from '@agentworkforce/workload-router';
import { type Secret, secretsOf } from '../secrets.js';
import type { Route } from './endpoint.js';

export { reportGaps } from '@agentworkforce/soul';

interface Message {
  id?: string | number;
  method?: string;
  params?: { protocolVersion?: string; name?: string; arguments?: unknown };
}

/** Newest first. */
const VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26'];

export async function mcpRoute(
  persona: SoulPersona,
  selection: PersonaSelection,
  options: ToolOptions,
): Promise<Route> {
  const { tools: bare, finish } = await createPersonaTools(persona, options);
  // A password such as "postgres" is also a word that a memory may need.
  const secrets = secretsOf(options.env ?? {}, selection).filter(([, value]) => !/^[a-z]{0,15}$/i.test(value));
  const tools = bare.map((tool) => refusingSecrets(tool, secrets));
  return {
    closing: finish,
    async answer(body) {
      const { id, ...message } = (body ?? {}) as Message;
      return id === undefined ? undefined : { jsonrpc: '2.0', id, ...(await outcomeOf(message, tools)) };
    },
  };
}

/** What a tool is given is stored, shown in later prompts or sent to a service. */
function refusingSecrets(tool: PersonaTool, secrets: Secret[]): PersonaTool {
  return {
    ...tool,
    async call(input) {
      const texts = listStrings(input);
      const [name] = secrets.find(([, value]) => texts.some((text) => text.includes(value))) ?? [];
      const description = name ? `the value of ${name}` : texts.flatMap(findSecrets)[0]?.description;
      if (description) throw new WorkforceError('secret', `the input holds ${description}. Leave it out.`);
      return tool.call(input);
    },
  };
}

/** Lists the keys and the values of JSON `data` as strings. */
function listStrings(data: unknown): string[] {
  return typeof data === 'object' && data ? Object.entries(data).flat().flatMap(listStrings) : [String(data)];
}

async function outcomeOf({ method, params }: Message, tools: PersonaTool[]): Promise<object> {
  if (method === 'initialize') {
    const protocolVersion = VERSIONS.find((version) => version === params?.protocolVersion) ?? VERSIONS[0];
    return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'persona', version: '1' } } };
  }
  if (method === 'ping') return { result: {} };
  if (method === 'tools/list') return { result: { tools: tools.map(({ call: _, ...tool }) => tool) } };
  if (method !== 'tools/call') return { error: { code: -32601, message: `no method ${method}` } };
  const tool = tools.find(({ name }) => name === params?.name);
  if (!tool) return { error: { code: -32602, message: `no tool ${params?.name}` } };
  const { text, isError } = await tool.call(params?.arguments ?? {}).then(
    (value) => ({ text: JSON.stringify(value), isError: 'success' in value && !value.success }),
    ({ message }: Error) => ({ text: message, isError: true }),
  );
  return { result: { content: [{ type: 'text', text }], isError } };
}
