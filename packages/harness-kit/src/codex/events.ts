import type { Transcript } from '../adapter.js';
import type { HarnessPlan } from '../plan.js';
import { codexUsage } from './logs.js';

interface Item {
  type: string;
  text?: string;
  message?: string;
  command?: string;
  aggregated_output?: string;
  server?: string;
  tool?: string;
  arguments?: unknown;
  changes?: { path: string; kind: string }[];
}

interface CodexEvent {
  type: string;
  thread_id?: string;
  item?: Item;
  error?: { message: string };
  usage?: Record<string, number>;
}

/** Codex exits 0 even when its own sandbox could start no command. */
const SANDBOX_FAILURE = /^bwrap: .*|^.*socket directory must be a user-owned directory.*/;

export function readCodexEvent(line: unknown, transcript: Transcript, plan: HarnessPlan): void {
  const { type, thread_id, item, error, usage } = line as CodexEvent;
  if (type === 'thread.started') transcript.conversationId = thread_id ?? null;
  if (type === 'item.started' && item) readStart(item, transcript);
  if (type === 'item.completed' && item) readItem(item, transcript);
  if (type === 'turn.failed') transcript.error = error?.message ?? 'the turn failed';
  if (type === 'turn.completed') transcript.finished = true;
  // The counts of a resumed conversation include its earlier runs.
  if (type !== 'turn.completed' || !usage || plan.resumed) return;
  transcript.spending.set(type, { usage: codexUsage(usage), costUsd: null, isSum: true });
}

function readStart(item: Item, { emit }: Transcript): void {
  if (item.type === 'command_execution') emit({ type: 'tool', tool: 'Bash', input: item.command ?? '' });
  if (item.type === 'mcp_tool_call') {
    emit({ type: 'tool', tool: `mcp__${item.server}__${item.tool}`, input: JSON.stringify(item.arguments) });
  }
}

function readItem(item: Item, transcript: Transcript): void {
  if (item.type === 'agent_message') {
    transcript.output = item.text ?? '';
    transcript.emit({ type: 'text', text: transcript.output });
  }
  for (const { path, kind } of item.changes ?? []) {
    transcript.emit({ type: 'tool', tool: kind === 'add' ? 'Write' : 'Edit', input: path });
  }
  if (item.type === 'error' && /^Model metadata for .* not found/.test(item.message ?? '')) {
    transcript.unknownModel = true;
  }
  const failure = SANDBOX_FAILURE.exec(item.aggregated_output ?? '')?.[0];
  if (failure) transcript.error = `its own sandbox could not start: ${failure}`;
}
