import { join } from 'node:path';
import { parseJsonLine } from '../journal.js';
import { linesFromEnd, logsChangedSince } from '../log-files.js';
import type { Spending } from '../outcome.js';
import { type LogSearch, usageBy } from '../spending.js';

/** Claude Code's running totals by model. They cover subagents and side requests, and go on across resumes. */
export type ModelUsage = Record<string, Record<string, number>>;

/** The line that Claude Code writes when it leaves a conversation. */
interface CostState {
  /** When its totals began. */
  startTime: number;
  modelUsage: ModelUsage;
  /** The cost of a model that Claude Code does not know is a guess. */
  hasUnknownModelCost?: boolean;
}

interface LogLine extends Partial<CostState> {
  type?: string;
  timestamp?: string;
  message?: { id: string; model: string; usage?: Record<string, number> };
}

const COUNTERS = {
  inputTokens: ['inputTokens', 'input_tokens'],
  outputTokens: ['outputTokens', 'output_tokens'],
  cacheReadTokens: ['cacheReadInputTokens', 'cache_read_input_tokens'],
  cacheWriteTokens: ['cacheCreationInputTokens', 'cache_creation_input_tokens'],
} as const;
const [COST_STATE, REPLY] = ['"type":"cost-state"', '"type":"assistant"'];

/** How far the totals rose. Where a harness that was killed left none, its replies are added up. */
export function readClaudeLogs({ logs, since }: LogSearch): Spending[] {
  const read = [...logs.values()].map((path) => ({ path, ...statesOf(path, since) }));
  const replies = new Map<string, Spending>();
  const rises = new Map<number, Spending[]>();
  for (const { path, after } of read) {
    // A conversation that was branched off may carry on the totals of another.
    const before = read.find((log) => log.before && log.before.startTime === after?.startTime)?.before;
    if (after && (before || after.startTime >= since)) {
      const rise = riseOf(after.modelUsage, before?.modelUsage);
      rises.set(after.startTime, after.hasUnknownModelCost ? rise.map((part) => ({ ...part, costUsd: null })) : rise);
    } else {
      const subagents = logsChangedSince(join(path.replace(/\.jsonl$/, ''), 'subagents'), since);
      for (const log of [path, ...subagents]) addReplies(log, since, replies);
    }
  }
  return [...[...rises.values()].flat(), ...replies.values()];
}

export function riseOf(after: ModelUsage, before: ModelUsage = {}): Spending[] {
  return Object.entries(after).flatMap(([model, now]) => {
    const rise = (name: string): number => Math.max(0, (now[name] ?? 0) - (before[model]?.[name] ?? 0));
    const usage = usageBy((kind) => rise(COUNTERS[kind][0]));
    const costUsd = now.costUSD === undefined ? null : rise('costUSD');
    return costUsd || Object.values(usage).some(Boolean) ? { model, usage, costUsd, isSum: true } : [];
  });
}

/** The totals that close this launch's part of a log, and the last from before it. A line before each dates it. */
function statesOf(path: string, since: number): { before?: CostState; after?: CostState } {
  let after: CostState | undefined;
  let undated: CostState | undefined;
  for (const bytes of linesFromEnd(path)) {
    if (!undated && !bytes.includes(COST_STATE) && (after || !bytes.includes(REPLY))) continue;
    const { type, timestamp, startTime, modelUsage, hasUnknownModelCost } =
      parseJsonLine<LogLine>(bytes.toString()) ?? {};
    if (type === 'cost-state' && startTime && modelUsage) {
      undated ??= { startTime, modelUsage, hasUnknownModelCost };
      if (!after && undated.startTime >= since) return { after: undated };
    } else if (timestamp && undated) {
      if (Date.parse(timestamp) < since) return { after, before: undated };
      [after, undated] = [after ?? undated, undefined];
    } else if (type === 'assistant' && !after) return {};
  }
  return { after };
}

/** A reply takes a line for each of its blocks, and the last has its final counts. */
function addReplies(path: string, since: number, replies: Map<string, Spending>): void {
  for (const bytes of linesFromEnd(path)) {
    const { type, timestamp = '', message } = (bytes.includes(REPLY) && parseJsonLine<LogLine>(bytes.toString())) || {};
    if (type !== 'assistant' || !message?.usage || replies.has(message.id)) continue;
    if (Date.parse(timestamp) < since) return;
    const usage = usageBy((kind) => message.usage?.[COUNTERS[kind][1]]);
    // An error is logged as a reply of no tokens.
    if (Object.values(usage).some(Boolean)) replies.set(message.id, { model: message.model, usage, costUsd: null });
  }
}
