import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeFile } from '../src/installed/merge.js';
import { mergeSequences } from '../src/installed/merge-sequences.js';

const listArbitrary = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 12 });
const PROPERTY_OPTIONS = { seed: 4, numRuns: 1000 };

test('applies a one-sided or identical change without conflict', () => {
  const assertProperty = (base, changed) => {
    for (const sides of [
      [base, changed],
      [changed, base],
      [changed, changed],
    ]) {
      expect(mergeSequences([base, ...sides])).toEqual({ merged: changed, isClean: true });
    }
  };
  fc.assert(fc.property(listArbitrary, listArbitrary, assertProperty), PROPERTY_OPTIONS);
});

test('preserves a local insertion for any pack change', () => {
  const assertProperty = (base, theirs, index) => {
    expect(mergeSequences([base, base.toSpliced(index, 0, 'mine'), theirs]).merged).toContain('mine');
  };
  fc.assert(fc.property(listArbitrary, listArbitrary, fc.nat(12), assertProperty), PROPERTY_OPTIONS);
});

test('merges a 200 KB prompt by sentence', async () => {
  const prompt = Array.from({ length: 14_000 }, (_, n) => `Sentence ${n}.`).join(' ');
  const [ours, theirs] = [
    (text) => text.replace('Sentence 5.', 'Mine.'),
    (text) => text.replace('Sentence 6.', 'New.'),
  ];
  const serializePersona = (systemPrompt) => JSON.stringify({ id: 'a', systemPrompt });
  const { text, conflicts } = await mergeFile(
    'a.json',
    serializePersona(prompt),
    serializePersona(ours(prompt)),
    serializePersona(theirs(prompt)),
  );
  expect([JSON.parse(text).systemPrompt === ours(theirs(prompt)), conflicts]).toEqual([true, []]);
});

test("merges YAML and keeps the user's comments", async () => {
  const base = 'id: a\nenv:\n  A: "1"\ntags: [x]\n';
  const ours = 'id: a # Ours\nenv:\n  A: "1"\n  B: mine\ntags: [x]\n';
  const { text } = await mergeFile('a.yaml', base, ours, 'id: a\nenv:\n  A: "2"\n');
  expect(text).toBe('id: a # Ours\nenv:\n  A: "2"\n  B: mine\n');
});

test('reports a conflict instead of merging command arguments', async () => {
  const serializePersona = (...args) => JSON.stringify({ id: 'a', mcpServers: { s: { args } } });
  const { text, conflicts } = await mergeFile(
    'a.json',
    serializePersona('a', 'b', 'c'),
    serializePersona('A', 'b', 'c'),
    serializePersona('a', 'b', 'C'),
  );
  expect([text, conflicts]).toEqual([serializePersona('A', 'b', 'c'), ['mcpServers.s.args']]);
});

test('reports a conflict when an edit targets a YAML anchor or alias', async () => {
  const base = 'id: a\ntiers:\n  best: {model: x}\n  minimum: {model: x}\n';
  const ours = 'id: a\ntiers:\n  best: &same {model: x}\n  minimum: *same\n';
  for (const tier of ['best', 'minimum']) {
    const { text, conflicts } = await mergeFile(
      'a.yaml',
      base,
      ours,
      base.replace(`${tier}: {model: x}`, `${tier}: {model: y}`),
    );
    expect([text, conflicts.length]).toEqual([ours, 1]);
  }
});
