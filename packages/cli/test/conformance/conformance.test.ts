import { CHECKOUT, readText } from '@agentworkforce/testkit';
import { HARNESSES } from '@agentworkforce/testkit/real-harness';
import { describe, expect, test } from 'vitest';
import { SCENARIOS } from './scenarios.js';
import { TABLE, tableAsMarkdown } from './table.js';

describe.each(HARNESSES)('%s', (harness) => {
  const runs = {};
  for (const { field, scenario, check } of TABLE) {
    test(field, async () => {
      runs[scenario] ??= SCENARIOS[scenario](harness);
      check(await runs[scenario], harness);
    });
  }
});

test('the manual shows this table', () => {
  expect(readText(CHECKOUT, 'docs/harnesses.md')).toContain(`\n\n${tableAsMarkdown()}\n`);
});
