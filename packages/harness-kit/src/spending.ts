import type { Spending, Usage } from './outcome.js';

/** What a launch knows when it looks for its conversations in the harness's logs. */
export interface LogSearch {
  /** The conversations that the harness began or reopened, each with the path of its log. */
  logs: Map<string, string>;
  /** When the harness started, in milliseconds since 1970. */
  since: number;
}

const USAGE_KINDS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const;

export function usageBy(count: (kind: keyof Usage) => number | undefined): Usage {
  return Object.fromEntries(USAGE_KINDS.map((kind) => [kind, count(kind) ?? 0])) as Record<keyof Usage, number>;
}

/** The cost is known only if that of every part is. */
export function totalOf(spending: Spending[]): { usage: Usage | null; costUsd: number | null } {
  if (spending.length === 0) return { usage: null, costUsd: null };
  const sum = (value: (part: Spending) => number): number => spending.reduce((all, part) => all + value(part), 0);
  return {
    usage: usageBy((kind) => sum(({ usage }) => usage[kind])),
    costUsd: spending.some(({ costUsd }) => costUsd === null) ? null : sum(({ costUsd }) => costUsd ?? 0),
  };
}
