import { basename, dirname, resolve } from 'node:path';
import { parseJsonLine } from '../journal.js';
import { linesFromEnd, logsChangedSince } from '../log-files.js';
import type { Spending, Usage } from '../outcome.js';
import type { LogSearch } from '../spending.js';

/** The line that Codex writes for each response. A subagent's has the `session_id` of the conversation that it serves. */
interface UsageRecord {
  type: string;
  timestamp: string;
  payload: { session_id: string; thread_id: string; model?: string; usage?: Record<string, number> };
}

/** Logs lie in `sessions/<year>/<month>/<day>`. A subagent has its own, which is no older than its conversation's. */
export function readCodexLogs({ logs, since }: LogSearch): Spending[] {
  const paths = [...logs.values()].flatMap((path) => {
    const isFiled = /\/\d{4}\/\d\d\/\d\d$/.test(dirname(path));
    return isFiled ? logsChangedSince(resolve(path, '../../../..'), since, dirname(path)) : path;
  });
  return [...new Set(paths)].flatMap((path) => [...responsesIn(path, { logs, since })]);
}

/** Codex counts the cached tokens among the input. */
export function codexUsage(counts: Record<string, number>): Usage {
  const { input_tokens = 0, cached_input_tokens = 0, cache_write_input_tokens = 0, output_tokens = 0 } = counts;
  return {
    inputTokens: Math.max(0, input_tokens - cached_input_tokens - cache_write_input_tokens),
    outputTokens: output_tokens,
    cacheReadTokens: cached_input_tokens,
    cacheWriteTokens: cache_write_input_tokens,
  };
}

function* responsesIn(path: string, { logs, since }: LogSearch): Generator<Spending> {
  for (const bytes of linesFromEnd(path)) {
    if (!bytes.includes('"type":"token_usage_record"')) continue;
    const line = parseJsonLine<UsageRecord>(bytes.toString());
    if (line?.type !== 'token_usage_record') continue;
    const { session_id, thread_id, model, usage } = line.payload;
    // A fork opens with a copy of another thread's lines.
    if (Date.parse(line.timestamp) < since || !logs.has(session_id) || !basename(path).includes(thread_id)) return;
    if (usage) yield { model, usage: codexUsage(usage), costUsd: null };
  }
}
