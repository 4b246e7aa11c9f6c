import type { Transcript } from '../adapter.js';
import type { JournalEntry } from '../journal.js';
import { opencodeCalls } from './tool-calls.js';

export interface Part {
  id?: string;
  messageID?: string;
  type?: string;
  sessionID?: string;
  text?: string;
  tool?: string;
  callID?: string;
  state?: { input?: Record<string, unknown>; error?: string };
  reason?: string;
  cost?: number;
  tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

interface OpencodeEvent {
  type: string;
  sessionID?: string;
  part?: Part;
  error?: { name?: string; data?: { message?: string } };
}

const REFUSED = /^The user (has specified a rule|rejected permission)/;

export function readOpencodeEvent(line: unknown, transcript: Transcript): void {
  const { type, sessionID, part = {}, error } = line as OpencodeEvent;
  transcript.conversationId ??= sessionID ?? null;
  if (type === 'error') transcript.error ??= error?.data?.message ?? error?.name ?? 'unknown error';
  if (type === 'step_start') transcript.output = '';
  if (type === 'text' && part.text) {
    transcript.output += part.text;
    transcript.emit({ type: 'text', text: part.text });
  }
  if (type === 'tool_use') readTool(part, transcript);
  if (type === 'step_finish') readStep(part, transcript);
}

function readTool({ tool: name = '', callID = '', state }: Part, transcript: Transcript): void {
  for (const { tool, subject: input } of opencodeCalls(name, state?.input ?? {}, [])) {
    transcript.emit({ type: 'tool', tool, input });
    if (REFUSED.test(state?.error ?? '')) transcript.denials.set(callID, { tool, input });
  }
}

function readStep(part: Part, transcript: Transcript): void {
  transcript.finished = part.reason === 'stop';
  const spent = spendingOf(part);
  if (spent) transcript.spending.set(spent.id, spent);
}

export function spendingOf({ id = '', cost, tokens }: Part, model?: string): JournalEntry['spent'] {
  if (!tokens) return undefined;
  const { input, output, reasoning, cache } = tokens;
  const usage = {
    inputTokens: input,
    outputTokens: output + reasoning,
    cacheReadTokens: cache.read,
    cacheWriteTokens: cache.write,
  };
  // A model with no price list costs 0.
  return { id, model, usage, costUsd: cost || null };
}
