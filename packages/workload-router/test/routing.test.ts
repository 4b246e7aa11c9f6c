import { expect, test } from 'vitest';
import { routingProfiles } from '../src/index.js';
import { layers } from './layers.js';

const PROJECT = 'project/.agentworkforce/workforce';
const USER = 'home/.agentworkforce/workforce';
const { models } = routingProfiles.default;
const project = {
  'plain.json': { id: 'plain', intent: 'constructor' },
  'routed.json': { id: 'routed', intent: 'debugging' },
  'pinned.json': { id: 'pinned', extends: 'routed', defaultTier: 'minimum' },
};

test.each([
  ['pinned@best-value', 'quality', 'best-value', '@best-value was asked for'],
  ['pinned', 'quality', 'best', 'quality: '],
  ['pinned', undefined, 'minimum', 'defaultTier'],
  ['routed', undefined, 'best', 'balanced-default: '],
  ['debugging', 'economy', 'best-value', 'economy: '],
  ['plain', 'economy', 'minimum', 'economy: '],
  ['plain', undefined, 'best-value', 'default tier'],
])('%s with the profile %s runs at %s', (selector, profile, tier, why) => {
  expect(layers({ project }).select(selector, { profile })).toMatchObject({
    tier,
    rationale: expect.stringContaining(why),
  });
});

test("the project's config beats the user's, and the caller beats both", () => {
  const { select } = layers({
    project,
    files: { [`${USER}/config.json`]: { profile: 'quality' }, [`${PROJECT}/config.json`]: { profile: 'economy' } },
  });
  expect([select('plain').tier, select('plain', { profile: 'default' }).tier]).toEqual(['minimum', 'best-value']);
});

test("a project's profile extends the user's, which extends a built-in one", () => {
  const { select } = layers({
    project,
    files: {
      [`${USER}/routing-profiles/mine.yaml`]: 'extends: economy\nharnesses: [codex]\nmodels: { codex: { best: big } }',
      [`${PROJECT}/routing-profiles/team.json`]: {
        id: 'team',
        extends: 'mine',
        intents: { debugging: { tier: 'best' } },
      },
    },
  });
  expect(select('routed', { profile: 'team' })).toMatchObject({
    rationale: 'team: its rule for "debugging"',
    runtime: { harness: 'codex', model: 'big' },
  });
  expect(select('plain', { profile: 'team' })).toMatchObject({
    tier: 'minimum',
    runtime: { model: models.codex.minimum },
  });
});

test('a profile named default changes the built-in one without being chosen', () => {
  const files = { [`${USER}/routing-profiles/default.json`]: { id: 'default', models: { claude: { best: 'mine' } } } };
  expect(layers({ project, files }).select('routed')).toMatchObject({ tier: 'best', runtime: { model: 'mine' } });
});

test('a profile may be a path or an object', () => {
  const profile = { id: 'p', intents: { debugging: { tier: 'minimum', rationale: 'cheap' } } };
  const { select } = layers({ project, files: { 'project/p.json': profile } });
  expect([select('routed', { profile: './p.json' }).rationale, select('routed', { profile }).rationale]).toEqual([
    'p: cheap',
    'p: cheap',
  ]);
});

test('names an unknown, broken or circular profile', () => {
  const files = {
    [`${PROJECT}/routing-profiles/bad.json`]: { id: 'bad', intents: { x: { tier: 'top' } } },
    [`${PROJECT}/routing-profiles/a.json`]: { id: 'a', extends: 'b' },
    [`${PROJECT}/routing-profiles/b.json`]: { id: 'b', extends: 'a' },
  };
  const { select } = layers({ project, files });
  expect(() => select('plain', { profile: 'econmy' })).toThrow('no routing profile is named "econmy"');
  expect(() => select('plain', { profile: 'bad' })).toThrow('intents.x.tier must be one of');
  expect(() => select('plain', { profile: 'a' })).toThrow('cycle: a → b → a');
  expect(select('plain').tier).toBe('best-value');
});

test.each([
  [{}, { installed: ['opencode', 'codex'] }, 'codex', models.codex.best],
  [{ harness: 'claude', model: 'own' }, { installed: ['codex'] }, 'claude', 'own'],
  [{ harness: 'claude', model: 'own' }, { harness: 'opencode' }, 'opencode', models.opencode.best],
  [{ harness: 'claude', model: 'own' }, { harness: 'claude' }, 'claude', 'own'],
  [{ harness: 'claude', model: 'own' }, { harness: 'codex', model: 'asked' }, 'codex', 'asked'],
  [{ model: 'gpt-5.5' }, { installed: ['claude', 'codex'] }, 'codex', 'gpt-5.5'],
  [{ model: 'sonnet' }, { harness: 'codex' }, 'codex', models.codex.best],
])('%j with %j runs on %s', (fields, options, harness, model) => {
  expect(layers({ project: { 'a.json': { id: 'a', ...fields } } }).select('a@best', options).runtime).toMatchObject({
    harness,
    model,
  });
});

test('an id beats an intent, and an intent that two personas share is an error', () => {
  const { select } = layers({
    project: {
      'a.json': { id: 'a', intent: 'b' },
      'b.json': { id: 'b', intent: 'job' },
      'c.json': { id: 'c', intent: 'job' },
    },
  });
  expect(select('b').personaId).toBe('b');
  expect(() => select('job')).toThrow('more than one persona has the intent "job": b, c');
});
