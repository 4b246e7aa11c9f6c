import { appendFileSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@agentworkforce/testkit';
import { expect, test } from 'vitest';
import {
  compilePrompt,
  forgetMemory,
  readMemories,
  rebuildMemoryIndexes,
  searchMemories,
  selectScope,
  storeMemory,
  supersedeMemory,
} from '../src/index.js';
import { createHome, createPersona } from './fixtures.js';

const searchContents = (persona, query) => searchMemories(readMemories(persona), query).map(({ content }) => content);

test('search matches words in any order, case or script, and ranks the best match first', async () => {
  const persona = createPersona({ memory: {} });
  for (const content of [
    'likes green tea',
    'has a green bike',
    'leads the team',
    'met Zoë at the café',
    '緑茶が好きです',
  ]) {
    await storeMemory(persona, { content });
  }
  await storeMemory(persona, { content: 'gets up at six', tags: ['routine'] });
  expect(searchContents(persona, 'TEA green')).toEqual(['likes green tea', 'has a green bike']);
  expect(searchContents(persona, 'what is my cafe?')).toEqual(['met Zoë at the café']);
  expect(searchContents(persona, '緑茶')).toEqual(['緑茶が好きです']);
  expect(searchContents(persona, 'routines')).toEqual(['gets up at six']);
  expect(searchContents(persona, '(.*')).toEqual([]);
});

test('each persona has its own memories', async () => {
  const { load } = createHome({ a: { soul: {} }, b: { extends: 'a' } });
  await storeMemory(load('a'), { content: 'likes green tea' });
  expect(searchContents(load('b'), 'tea')).toEqual([]);
});

test('a superseded memory is hidden, and forgetting erases every version of it', async () => {
  const persona = createPersona({ memory: {} });
  const old = await storeMemory(persona, { content: 'lives in Oslo', importance: 0.9 });
  const next = await supersedeMemory(persona, { id: old.id, content: 'lives in Turin' });
  expect([next.importance, searchContents(persona, 'lives')]).toEqual([0.9, ['lives in Turin']]);
  await expect(supersedeMemory(persona, { id: old.id, content: 'x' })).rejects.toThrow('superseded');
  expect(await forgetMemory(persona, { id: next.id })).toEqual([next.id, old.id]);
  expect(readText(persona.folder, 'memories.jsonl')).toBe('');
});

test('a truncated line does not affect other lines and survives a rewrite', async () => {
  const { load, warnings } = createHome({ a: { memory: {} } });
  const persona = load('a');
  const { id } = await storeMemory(persona, { content: 'first' });
  appendFileSync(join(persona.folder, 'memories.jsonl'), '{"id":"mem_1","content":"cut');
  await storeMemory(persona, { content: 'second' });
  await forgetMemory(persona, { id });
  expect(readMemories(persona).map(({ content }) => content)).toEqual(['second']);
  expect(readText(persona.folder, 'memories.jsonl')).toContain('"cut\n');
  expect(warnings.at(-1)).toContain('1 of 2 lines');
});

test('the prompt takes the most relevant memories that fit its budget', async () => {
  const persona = createPersona({ memory: { promptBudget: 130 } });
  await storeMemory(persona, { content: 'allergic to nuts', importance: 1 });
  await storeMemory(persona, { content: 'plays the oboe', importance: 0.1 });
  for (let n = 0; n < 5; n++) await storeMemory(persona, { content: `ordinary day ${n}` });
  const listPromptMemories = async (topic) =>
    (await compilePrompt(persona, { env: {}, topic })).text.match(/(?<=^- )[^(]+(?= \()/gm);
  expect(await listPromptMemories()).toEqual(['allergic to nuts', 'ordinary day 4']);
  expect(await listPromptMemories('Which oboe reed should I buy?')).toEqual(['plays the oboe', 'allergic to nuts']);
});

test('a duplicate memory is stored once, so forgetting it leaves no copy', async () => {
  const persona = createPersona({ memory: {} });
  const first = await storeMemory(persona, { content: 'Likes tea', tags: ['drinks'] });
  expect((await storeMemory(persona, { content: 'likes  tea ' })).id).toBe(first.id);
  const last = await storeMemory(persona, { content: 'Likes tea', importance: 1 });
  expect(readMemories(persona)).toMatchObject([{ tags: ['drinks'], importance: 1 }]);
  await forgetMemory(persona, { id: last.id });
  expect(readText(persona.folder, 'memories.jsonl')).toBe('');
});

test('the memory index yields the same prompt, is ignored when stale or truncated, and drops forgotten memories', async () => {
  const persona = createPersona({ memory: {} });
  const createLine = (
    n,
    content = `day ${n}\twith ${['tea', 'Zoë', 'rain', '緑茶'][n % 4]}\nand ${n % 7 ? 'chess' : 'oboe'}`,
  ) =>
    `${JSON.stringify({ id: `m${n}`, content, tags: [], importance: (n % 11) / 10, timestamp: new Date(Date.now() - n * 1e7) })}\n`;
  writeFiles(persona.folder, { 'memories.jsonl': Array.from({ length: 1000 }, (_, n) => createLine(n)).join('') });
  const { id } = await storeMemory(persona, { content: 'a secret', importance: 1 });
  const compilePrompts = () =>
    Promise.all(['', 'oboe zoe', '緑茶'].map((topic) => compilePrompt(persona, { env: {}, topic })));
  const indexed = await compilePrompts();
  truncateSync(join(persona.folder, 'memories.index'), 50_000);
  expect(await compilePrompts()).toEqual(indexed.map((prompt) => ({ ...prompt, needsIndex: true })));
  expect(indexed[0].needsIndex).toBeUndefined();
  await forgetMemory(persona, { id });
  expect(readdirSync(persona.folder).filter((name) => readText(persona.folder, name).includes('secret'))).toEqual([]);
  appendFileSync(join(persona.folder, 'memories.jsonl'), createLine(10, 'by hand').replace('m10', 'new'));
  expect((await compilePrompts())[0].text).toContain('by hand');
});

test('a large global store and the repository store are ranked together', async () => {
  const persona = createPersona({ memory: { promptBudget: 130 } });
  const createLine = (n) =>
    `${JSON.stringify({ id: `m${n}`, content: `day ${n}`, tags: [], importance: n / 2000, timestamp: new Date() })}\n`;
  const lines = Array.from({ length: 2000 }, (_, n) => createLine(n));
  writeFiles(selectScope(persona, 'global').folder, { 'memories.jsonl': lines.join('') });
  await supersedeMemory(persona, { id: 'm1999', content: 'plays the oboe', importance: 0.1 });
  await rebuildMemoryIndexes(persona);
  const { text, needsIndex } = await compilePrompt(persona, { env: {}, topic: 'oboe' });
  expect(text.match(/(?<=^- )[^(]+(?= \()/gm)).toEqual(['plays the oboe', 'day 1998', 'day 1997']);
  expect([needsIndex, text]).toEqual([false, expect.stringContaining('finds 1997 more')]);
});
