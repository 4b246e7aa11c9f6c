import { mergeOverlays } from '@agentworkforce/workload-router';
import { expect, test } from 'vitest';
import { listLoosenings } from '../src/consent/loosenings.js';

const createPersona = (fields) => mergeOverlays([{ id: 'a', unused: [], ...fields }]);
const listFields = (before, after) =>
  listLoosenings(createPersona(before), createPersona(after), '/pack').map(({ field }) => field);
const withBoundaries = (boundaries) => ({ evolution: { instance: { boundaries } } });

test.each([
  ['permissions.deny', { permissions: { deny: ['Edit'] } }, {}],
  ['permissions.ask', { permissions: { ask: ['Edit'] } }, {}],
  ['projectConfig', { projectConfig: ['skills'] }, { projectConfig: ['skills', 'hooks'] }],
  ['permissions.allow', {}, { permissions: { allow: ['Bash'] } }],
  ['permissions.only', { permissions: { only: [] } }, {}],
  ['permissions.only', { permissions: { only: ['Read'] } }, { permissions: { only: ['Read', 'Bash'] } }],
  ['permissions.mode', { permissions: { mode: 'plan' } }, {}],
  ['mount.ignoredPatterns', { mount: { ignoredPatterns: ['.env'] } }, {}],
  ['mount.ignoredPatterns', {}, { mount: { ignoredPatterns: ['!.claude'] } }],
  ['mount.readonlyPatterns', { mount: { readonlyPatterns: ['*'] } }, {}],
  ['mount.enabled', {}, { mount: { enabled: false } }],
  ['harnessSettings.sandboxMode', { harnessSettings: { sandboxMode: 'read-only' } }, {}],
  ['mcpServers.s', {}, { mcpServers: { s: { type: 'stdio', command: 'serve' } } }],
  ['skills', {}, { skills: [{ id: 'lint', source: 'acme/lint' }] }],
  ['memory.scope', {}, { memory: { scope: 'global' } }],
  ['evolution.instance.boundaries.immutableTraits', withBoundaries({ immutableTraits: ['honest'] }), {}],
  ['evolution.instance.boundaries.maxFormality', withBoundaries({ maxFormality: 2 }), {}],
  [
    'evolution.instance.boundaries.minFormality',
    withBoundaries({ minFormality: 0 }),
    withBoundaries({ minFormality: -5 }),
  ],
  [
    'evolution.instance.influenceBoundary',
    {},
    { evolution: { instance: { influenceBoundary: { defaultPolicy: 'accept' } } } },
  ],
  [
    'evolution.skill.allowUpgrade',
    { evolution: { skill: { allowUpgrade: false } } },
    { evolution: { skill: { allowUpgrade: true } } },
  ],
  ['social.a2a.enabled', { social: { a2a: { enabled: false } } }, {}],
])('%s is a loosening from %j to %j, and not in reverse', (field, before, after) => {
  expect([listFields(before, after), listFields(after, before)]).toEqual([[field], []]);
});

test('a loosening shows no secret', () => {
  const after = createPersona({ mcpServers: { s: { type: 'stdio', command: 'serve', args: ['--token', 'opaque'] } } });
  expect(listLoosenings(createPersona({}), after, '/pack')).toEqual([
    { field: 'mcpServers.s', effect: 'runs serve --token <secret>' },
  ]);
});
