/** How a harness's run ended, alike for every harness. */
export interface HarnessOutcome {
  status: 'completed' | 'failed' | 'cancelled' | 'timeout';
  /** The harness's exit code, or 128 plus the signal that ended it. */
  exitCode: number;
  /** The final answer of a headless run. */
  output: string;
  /** Why the run did not complete. */
  error?: string;
  /** What this run used, subagents included and earlier runs of its conversation left out. null when unknown. */
  usage: Usage | null;
  costUsd: number | null;
  /** The parts that `usage` and `costUsd` add up. */
  spending?: Spending[];
  /** The harness's own id of the conversation. */
  conversationId: string | null;
  denials: Denial[];
  /** What turned out to have no effect, such as an MCP server that did not start. */
  warnings?: string[];
}

/** What a headless run reports while it works. */
export type HarnessEvent = { type: 'text' | 'stderr'; text: string } | { type: 'tool'; tool: string; input: string };

export interface Usage {
  /** Input tokens that were neither read from nor written to the cache. */
  inputTokens: number;
  /** Output tokens, reasoning included. */
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

/** What a request to a model used. */
export interface Spending {
  /** Absent when the harness did not name it. */
  model?: string;
  usage: Usage;
  /** The harness's own figure. */
  costUsd: number | null;
  /** It stands for any number of requests. */
  isSum?: boolean;
}

/** A tool call that was refused. */
export interface Denial {
  /** The tool's name in a persona's rules, such as `Bash`. */
  tool: string;
  /** The command, path or other subject of the call. */
  input: string;
}
