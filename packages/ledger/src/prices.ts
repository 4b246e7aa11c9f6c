import type { TokenPrices } from '@agentworkforce/workload-router';
import { PRICE_TABLE } from './price-table.js';
import type { TokenCounts } from './tokens.js';

export type UserPrices = Record<string, TokenPrices>;

/** Returns `null` if `model` has no price. `promptTokens` is one request's prompt size, and selects the price band. */
export function estimateCost(
  model: string,
  tokens: TokenCounts,
  userPrices: UserPrices = {},
  promptTokens = 0,
): number | null {
  const names = listPriceLookupNames(model);
  const findPrice = <T>(table: Record<string, T>): T | undefined =>
    names.flatMap((name) => (Object.hasOwn(table, name) ? [table[name]] : []))[0];
  const userPrice = findPrice(userPrices);
  if (userPrice) return computeTokenCost(userPrice, tokens);
  const band = findPrice(PRICE_TABLE)?.findLast(([above]) => above === 0 || promptTokens > above);
  if (!band) return null;
  const [, input, output, cacheRead, cacheWrite] = band;
  return computeTokenCost({ input, output, cacheRead, cacheWrite }, tokens);
}

export function computeTokenCost(
  { input, output, cacheRead = input, cacheWrite = input }: TokenPrices,
  tokens: TokenCounts,
): number {
  const cached = tokens.cacheReadTokens * cacheRead + tokens.cacheWriteTokens * cacheWrite;
  return (tokens.inputTokens * input + tokens.outputTokens * output + cached) / 1e6;
}

/** Lookup order: the full name, without the provider prefix, then without a date or Claude Code's `[1m]` suffix. */
function listPriceLookupNames(model: string): string[] {
  const baseName = model.slice(model.lastIndexOf('/') + 1);
  return [model, baseName, baseName.replace(/(-\d{8}|-\d{4}-\d\d-\d\d)?(\[1m\])?$/, '')];
}
