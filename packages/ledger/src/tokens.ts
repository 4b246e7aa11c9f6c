export interface TokenCounts {
  /** Uncached input tokens: excludes cache reads and cache writes. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export function addTokens(sum: TokenCounts, addend: TokenCounts): void {
  sum.inputTokens += addend.inputTokens;
  sum.outputTokens += addend.outputTokens;
  sum.cacheReadTokens += addend.cacheReadTokens;
  sum.cacheWriteTokens += addend.cacheWriteTokens;
}
