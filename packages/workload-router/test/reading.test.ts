import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS } from '@agentworkforce/testkit';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { personaSchema } from '../src/index.js';
import { layers } from './layers.js';

const persona = { id: 'a', description: 'Café: "one"', systemPrompt: 'one\ntwo', env: { A: '1' } };
const clean = JSON.stringify(persona, null, 2);

test.each([
  ['a byte order mark', 'a.json', `\ufeff${clean}`],
  ['CRLF', 'a.json', clean.replaceAll('\n', '\r\n')],
  ['comments', 'a.jsonc', `// first\n${clean.replace('{', '{ /* inner */')}`],
  ['a trailing comma', 'a.json', clean.replace(/\n}$/, ',\n}')],
  ['YAML', 'a.yaml', dump(persona)],
  [
    'YAML with a byte order mark, CRLF and a comment',
    'A.YML',
    `\ufeff# first\n---\n${dump(persona)}`.replaceAll('\n', '\r\n'),
  ],
])('reads a file with %s as it reads a clean one', (_, name, text) => {
  expect(layers({ project: { [name]: text } }).select('a')).toEqual(
    layers({ project: { 'a.json': clean } }).select('a'),
  );
});

test('reads any text alike from JSON and YAML', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const fields = { systemPrompt: text, env: { A: text } };
      const { select } = layers({
        project: { 'a.json': { id: 'a', ...fields }, 'b.yaml': dump({ id: 'b', ...fields }) },
      });
      expect(select('a').runtime.systemPrompt).toBe(text);
      expect({ ...select('b@best'), personaId: 'a' }).toEqual(select('a@best'));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [{ permisions: {} }, 'unknown field "permisions"', 'Did you mean "permissions"?'],
  [{ mcpServer: {} }, 'unknown field "mcpServer"', 'Did you mean "mcpServers"?'],
  [
    { mount: { readOnlyPatterns: [] } },
    'unknown field "readOnlyPatterns" in mount',
    'Did you mean "readonlyPatterns"?',
  ],
  [{ mount: { ignorePatterns: [] } }, 'unknown field "ignorePatterns" in mount', 'Did you mean "ignoredPatterns"?'],
  [{ tiers: { 'best-valu': {} } }, 'unknown field "best-valu" in tiers', 'Did you mean "best-value"?'],
  [
    { permissions: { mode: 'yolo' } },
    'permissions.mode must be one of default, acceptEdits, auto, bypassPermissions, plan, not "yolo"',
  ],
  [{ permissions: { deny: ['Bash(rm'] } }, 'permissions.deny[0] must be a rule such as'],
  [{ harness: 'cluade' }, 'harness must be one of claude, codex, opencode', 'Did you mean "claude"?'],
  [{ model: '--yolo' }, "model must be a model's name"],
  [{ projectConfig: 'skills' }, 'projectConfig must be a list of components, or "all", not "skills"'],
  [{ harnessSettings: { timeoutSeconds: 0 } }, 'harnessSettings.timeoutSeconds must be > 0'],
  [{ mcpServers: { s: { command: 'x' } } }, 'missing field "type" in mcpServers.s'],
  [{ mcpServers: { s: { type: 'ws', url: 'x' } } }, 'mcpServers.s.type must be one of stdio, http, sse'],
  [{ mcpServers: { s: { type: 'http' } } }, 'missing field "url" in mcpServers.s'],
  [{ env: { PORT: 80 } }, 'env.PORT must be text or null, not a number', 'Put the value in quotes.'],
  [{ inputs: { lower: 'x' } }, 'the name "lower" in inputs must be upper-case'],
  [{ inputs: { A: { optional: true, default: 'x' } } }, 'inputs.A has a default, so it cannot be optional'],
  [{ id: 'a.b' }, 'id must be letters, digits, _ and -, not "a.b"'],
  [{ skills: ['ftp://example.invalid/x'] }, 'unknown skill source'],
  [{ skills: ['./gone'] }, 'no skill at ./gone'],
  [{ claudeMd: 'gone.md' }, 'claudeMd names gone.md, which does not exist'],
  [{ agentsMd: '../up.md' }, 'agentsMd must be a relative path'],
])('names the one fault in %j', (fields, message, hint = undefined) => {
  const problems = layers({ project: { 'a.json': { id: 'a', ...fields } } }).problems();
  expect(problems).toMatchObject([
    { severity: 'error', message: expect.stringContaining(message), ...(hint && { hint }) },
  ]);
});

test.each([
  [
    'a.json',
    '{\n  "id": "a",\n  "harness": "x",\n  "mount": {\n    "readOnly": []\n  },\n  "tags": ["a", 1]\n}',
    [
      [3, 3],
      [5, 5],
      [7, 17],
    ],
  ],
  [
    'a.yaml',
    'id: a\nharness: x\nmount:\n  readOnly: []\ntags:\n  - a\n  - 1\n',
    [
      [2, 1],
      [4, 3],
      [7, 5],
    ],
  ],
  ['a.json', '{\r\n  "id": "a"\r\n  "tags": []\r\n}', [[3, 3]]],
  ['a.json', '{\n  "id": "a",\n  "mount": {},\n  "mount": {}\n}', [[4, 3]]],
  ['a.yaml', 'id: a\nmount: {}\nmount: {}\n', [[3, 1]]],
])('gives every problem in %s its line and column', (name, text, places) => {
  const problems = layers({ project: { [name]: text } }).problems();
  expect(problems.map(({ line, column }) => [line, column])).toEqual(places);
});

const aliasBomb = Array.from({ length: 12 }, (_, n) => `  a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join(
  '\n',
);

test.each([
  ['oversized', 'a.json', JSON.stringify({ id: 'a', systemPrompt: 'x'.repeat(5e6) }), 'too large'],
  ['deeply nested JSON', 'a.json', `{"id":"a","cloud":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, 'nested more than 32'],
  ['deeply nested YAML', 'a.yaml', `id: a\ncloud: ${'['.repeat(1e5)}${']'.repeat(1e5)}`, 'nesting'],
  ['self-multiplying YAML', 'a.yaml', `id: a\ncloud:\n  a0: &a0 [x]\n${aliasBomb}`, 'aliases expand'],
  ['overfull', 'a.json', JSON.stringify({ id: 'a', tags: Array(1e6).fill(1) }), 'too many values'],
  ['empty', 'a.json', '\n', 'the file is empty'],
  ['UTF-16', 'a.json', Buffer.from(`\ufeff${clean}`, 'utf16le'), 'save it as UTF-8'],
  ['list', 'a.json', '[]', 'must be an object'],
])('refuses to launch from an %s file', (_, name, text, message) => {
  expect(() => layers({ project: { [name]: text } }).select('a')).toThrow(message);
});

test('does not read a device that is named like a persona', () => {
  const { place, problems } = layers({ project: { 'a.json': persona } });
  symlinkSync('/dev/zero', join(place.cwd, PERSONAS, 'b.json'));
  expect(problems()).toMatchObject([{ message: 'not a regular file' }]);
});

test('loads fields for hosted agents and reports them as unused', () => {
  const { select, problems } = layers({
    project: { 'a.json': { id: 'a', cloud: true, integrations: {}, inputs: { A: { picker: {} } } } },
  });
  expect(select('a').inputs).toEqual({ A: {} });
  expect(problems().map(({ severity, message }) => `${severity} ${message.split(':')[0]}`)).toEqual([
    'warning cloud is unused',
    'warning integrations is unused',
    'warning inputs.A.picker is unused',
  ]);
});

test('the editor schema accepts and refuses what the reader does', () => {
  const accepts = new Ajv({ strict: false }).compile(personaSchema);
  expect(accepts({ ...persona, mcpServers: { s: { type: 'sse', url: 'u' }, gone: null } })).toBe(true);
  expect(accepts({ ...persona, mount: { readOnlyPatterns: [] } })).toBe(false);
});
