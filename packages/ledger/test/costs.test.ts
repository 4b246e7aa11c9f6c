import { routingProfiles } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';
import { computeLaunchCost, computeModelCosts } from '../src/index.js';
import { PRICE_TABLE } from '../src/price-table.js';

const createTokens = (inputTokens, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
});
const createReport = (model, usage = createTokens(1000), overrides = {}) => ({
  model,
  usage,
  costUsd: null,
  ...overrides,
});
const computeCost = (requests, userPrices?) => computeLaunchCost(computeModelCosts(requests, userPrices));

test('the table has a price for each default model of Codex, which reports no cost', () => {
  for (const model of Object.values(routingProfiles.default.models.codex)) {
    expect(computeCost([createReport(model)])).toEqual({
      costUsd: expect.toSatisfy((usd) => usd > 0),
      costEstimated: true,
    });
  }
});

test('applies the long-prompt price band to one request, but not to a sum of requests', () => {
  const [model, [[, short], [above, long]]] = Object.entries(PRICE_TABLE).find(([, bands]) => bands.length === 2);
  expect(computeCost([createReport(model, createTokens(above))]).costUsd).toBeCloseTo((above * short) / 1e6, 9);
  expect(computeCost([createReport(model, createTokens(above * 2))]).costUsd).toBeCloseTo((above * 2 * long) / 1e6, 9);
  expect(computeCost([createReport(model, createTokens(above * 2), { isSum: true })]).costUsd).toBeCloseTo(
    (above * 2 * short) / 1e6,
    9,
  );
});

test.each(['gpt-5.5', 'openai/gpt-5.5', 'gpt-5.5-2030-01-31', 'gpt-5.5-20300131[1m]'])(
  'a user price overrides the price table for %s',
  (model) => {
    const userPrices = { 'gpt-5.5': { input: 1, output: 10, cacheRead: 0.1 } };
    expect(computeCost([createReport(model, createTokens(1e6, 2e6, 3e6, 4e6))], userPrices)).toEqual({
      costUsd: 25.3,
      costEstimated: true,
    });
  },
);

test('prefers reported costs, and marks the total as estimated if any part is', () => {
  const userPrices = { a: { input: 1000, output: 0 } };
  const reported = createReport('a', createTokens(1000), { costUsd: 5 });
  expect(computeCost([reported, reported], userPrices)).toEqual({ costUsd: 10, costEstimated: false });
  expect(computeCost([reported, createReport('a'), createReport('a')], userPrices)).toEqual({
    costUsd: 7,
    costEstimated: true,
  });
});

test('an unknown cost is null, not zero', () => {
  for (const requests of [
    [],
    [createReport('constructor')],
    [createReport('gpt-5.5'), createReport('gpt-5.5-unheard-of')],
  ]) {
    expect(computeCost(requests)).toEqual({ costUsd: null, costEstimated: false });
  }
});
