import type { Transcript } from '../adapter.js';
import type { HarnessPlan } from '../plan.js';
import { type ModelUsage, riseOf } from './logs.js';
import { claudeCall } from './tool-calls.js';

type Input = Record<string, unknown>;

interface Block {
  type: string;
  id?: string;
  text?: string;
  name?: string;
  input?: Input;
  tool_use_id?: string;
  content?: unknown;
}

interface ClaudeEvent {
  type: string;
  session_id?: string;
  parent_tool_use_id?: string | null;
  error?: string;
  mcp_servers?: { name: string; status: string }[];
  message?: { content?: Block[] | string };
  result?: string;
  is_error?: boolean;
  errors?: string[];
  subtype?: string;
  api_error_status?: number | null;
  modelUsage?: ModelUsage;
  permission_denials?: { tool_name: string; tool_use_id: string; tool_input: Input }[];
}

const REFUSED = /^<tool_use_error>(Error: No such tool available|.*denied by your permission settings)/;

export function readClaudeEvent(line: unknown, transcript: Transcript, plan: HarnessPlan): void {
  const event = line as ClaudeEvent;
  transcript.conversationId = event.session_id ?? transcript.conversationId;
  for (const { name, status } of event.mcp_servers ?? []) {
    if (status === 'failed' || status === 'needs-auth') {
      transcript.warnings.push(`the MCP server "${name}" did not start (${status})`);
    }
  }
  if (event.type === 'assistant' && !event.error) readMessage(event, transcript);
  if (event.type === 'user') readToolResults(event, transcript);
  if (event.type === 'result') readResult(event, transcript, plan);
}

function readMessage(event: ClaudeEvent, transcript: Transcript): void {
  for (const { type, id = '', text, name = '', input = {} } of blocksOf(event)) {
    if (type === 'tool_use') {
      const { tool, subject } = claudeCall(name, input);
      transcript.pending.set(id, { tool, input: subject });
      transcript.emit({ type: 'tool', tool, input: subject });
    } else if (text && !event.parent_tool_use_id) transcript.emit({ type: 'text', text });
  }
}

/** Claude Code's own list of denials leaves out the tools that a rule removed and the paths that a rule hides. */
function readToolResults(event: ClaudeEvent, { pending, denials }: Transcript): void {
  for (const { tool_use_id: id = '', content } of blocksOf(event)) {
    const call = pending.get(id);
    pending.delete(id);
    if (call && typeof content === 'string' && REFUSED.test(content)) denials.set(id, call);
  }
}

function blocksOf({ message }: ClaudeEvent): Block[] {
  return Array.isArray(message?.content) ? message.content : [];
}

function readResult(event: ClaudeEvent, transcript: Transcript, { resumed }: HarnessPlan): void {
  transcript.finished = true;
  if (event.is_error) transcript.error = event.result || event.errors?.join('\n') || event.subtype;
  else transcript.output = event.result ?? '';
  transcript.unknownModel = event.api_error_status === 404;
  for (const denial of event.permission_denials ?? []) {
    const { tool, subject } = claudeCall(denial.tool_name, denial.tool_input);
    transcript.denials.set(denial.tool_use_id, { tool, input: subject });
  }
  // The totals of a resumed conversation include its earlier runs.
  if (!resumed) for (const rise of riseOf(event.modelUsage ?? {})) transcript.spending.set(rise.model ?? '', rise);
}
