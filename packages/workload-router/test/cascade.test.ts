import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PERSONAS, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { explain, findLocations, loadCatalog, resolveAll, resolveSelector } from '../src/index.js';
import { layers } from './layers.js';

const child = (base, fields, selector = 'child') =>
  layers({
    project: { 'base.json': { id: 'base', ...base }, 'child.json': { id: 'child', extends: 'base', ...fields } },
  }).select(selector);

describe('layers', () => {
  test('the project beats configured folders, which beat the user, and each extends the same id below', () => {
    const { resolve } = layers({
      project: { 'a.json': { id: 'a', env: { P: 'project' } } },
      user: { 'a.json': { id: 'a', env: { P: 'user', D: 'user', U: 'user' } } },
      files: {
        'home/.agentworkforce/workforce/config.json': { personaDirs: ['~/team'] },
        'home/team/other-name.yaml': 'id: a\nenv: { P: dir, D: dir }',
      },
    });
    expect(resolve('a').selection.env).toEqual({ P: 'project', D: 'dir', U: 'user' });
    expect(resolve('a').chain.map((link) => link.source)).toEqual(['user', 'dir:1', 'cwd']);
  });

  test('finds the project from a subfolder', () => {
    const { place } = layers({ project: { 'a.json': { id: 'a' } }, files: { 'project/src/deep/x': '' } });
    expect(resolveSelector(loadCatalog({ ...place, cwd: join(place.cwd, 'src/deep') }), 'a').source).toBe('cwd');
  });

  test("never takes the user's folder for a project's, even in a repository of dotfiles", () => {
    const { place } = layers({ user: { 'a.json': { id: 'a' } }, files: { 'home/notes/x': '', 'home/.git/HEAD': '' } });
    const notes = join(place.env.HOME, 'notes');
    expect(findLocations(notes, place.env)).toMatchObject({ projectRoot: notes, checkoutRoot: notes });
    for (const cwd of [notes, place.env.HOME]) {
      expect(resolveSelector(loadCatalog({ ...place, cwd }), 'a').chain.map((link) => link.source)).toEqual(['user']);
    }
  });

  test('AGENT_WORKFORCE_HOME moves the config and the personas', () => {
    const { place } = layers({ user: { 'a.json': { id: 'a' } } });
    const moved = scratchDir();
    writeFiles(moved, { 'personas/b.json': { id: 'b' }, 'config.json': { profile: 'quality' } });
    const { resolutions } = resolveAll(loadCatalog({ ...place, env: { ...place.env, AGENT_WORKFORCE_HOME: moved } }));
    expect(resolutions.map(({ selection }) => `${selection.personaId}@${selection.tier}`)).toEqual([
      'b@best',
      'persona-maker@best',
    ]);
  });

  test('a project inside a larger checkout keeps its own root', () => {
    const { place } = layers({});
    const app = join(place.cwd, 'apps/web');
    mkdirSync(join(app, PERSONAS), { recursive: true });
    expect(findLocations(app, place.env)).toMatchObject({ projectRoot: app, checkoutRoot: place.cwd });
  });
});

describe('failing closed', () => {
  test.each([
    ['a.json', '{ "id": "a", "mount": { "readonlyPatterns": ["*"] '],
    ['named-otherwise.json', '{ "id": "a" "mount": {} }'],
    ['a.yaml', 'mount: [unclosed'],
    ['a.json', '{ "id": "a", "permisions": {} }'],
  ])('a broken overlay in %s stops the persona below it, and no other', (name, text) => {
    const { select } = layers({
      project: { [name]: text },
      user: { 'a.json': { id: 'a', intent: 'job' }, 'b.json': { id: 'b' } },
    });
    expect(() => select('a')).toThrow(name);
    expect(() => select('job')).toThrow(name);
    expect(select('b').personaId).toBe('b');
  });

  test.each([[[]], ['other']])('extends: %j does not shed the same id below', (parents) => {
    const { select } = layers({
      user: { 'a.json': { id: 'a', permissions: { deny: ['Bash'] } } },
      project: { 'a.json': { id: 'a', extends: parents }, 'other.json': { id: 'other' } },
    });
    expect(select('a').permissions).toEqual({ deny: ['Bash'] });
  });

  test('a broken parent stops its child', () => {
    expect(() => child({ mount: 1 }, {})).toThrow('base.json');
  });

  test('two files with one id stop that id', () => {
    expect(() => layers({ project: { 'a.json': { id: 'a' }, 'a.yaml': 'id: a' } }).select('a')).toThrow(
      'is also used by',
    );
  });

  test('names a cycle, a missing parent and an endless chain', () => {
    const long = Object.fromEntries(
      Array.from({ length: 200 }, (_, n) => [`p${n}.json`, { id: `p${n}`, extends: `p${n + 1}` }]),
    );
    const { select } = layers({
      project: {
        'a.json': { id: 'a', extends: 'b' },
        'b.json': { id: 'b', extends: 'a' },
        'c.json': { id: 'c', extends: 'nobody' },
        ...long,
      },
    });
    expect(() => select('a')).toThrow('cycle: a → b → a');
    expect(() => select('c')).toThrow('"c" extends "nobody", which was not found');
    expect(() => select('p0')).toThrow('more than 100 files');
  });

  test("a user's persona cannot be given a parent by a project", () => {
    const { select } = layers({
      project: { 'base.json': { id: 'base' } },
      user: { 'a.json': { id: 'a', extends: 'base' } },
    });
    expect(() => select('a')).toThrow('not found');
  });
});

describe('merging', () => {
  test('maps merge by key, an entry is replaced whole, and null removes one', () => {
    const stdio = { type: 'stdio', command: 'x' };
    const selection = child(
      {
        env: { A: '1', B: '2' },
        inputs: { I: { default: 'd', description: 'old' }, J: 'j' },
        mcpServers: { s: { ...stdio, args: ['old'] }, t: stdio },
      },
      { env: { B: null, C: '3' }, inputs: { I: { optional: true }, J: null }, mcpServers: { s: stdio, t: null } },
    );
    expect([selection.env, selection.inputs, selection.mcpServers]).toEqual([
      { A: '1', C: '3' },
      { I: { optional: true } },
      { s: stdio },
    ]);
  });

  test('rules and patterns add up; skills, only and mode are replaced', () => {
    const selection = child(
      {
        permissions: { deny: ['Edit'], only: ['Read', 'Grep'], mode: 'plan' },
        mount: { readonlyPatterns: ['*'] },
        skills: ['acme/one'],
      },
      {
        permissions: { deny: ['Edit', 'Bash'], only: ['Read'], mode: 'default' },
        mount: { readonlyPatterns: ['!docs', '*'] },
        skills: [],
      },
    );
    expect(selection.permissions).toEqual({ deny: ['Edit', 'Bash'], only: ['Read'], mode: 'default' });
    expect([selection.mount, selection.skills]).toEqual([{ readonlyPatterns: ['*', '!docs', '*'] }, []]);
  });

  const tiered = {
    tiers: {
      best: {
        harness: 'codex',
        model: 'm',
        systemPrompt: 'deep',
        harnessSettings: { reasoning: 'high', sandboxMode: 'workspace-write' },
      },
    },
  };

  test("a child's top-level field beats a parent's tier field, and its own tier beats that", () => {
    const fields = {
      systemPrompt: 'top',
      model: 'top',
      harnessSettings: { timeoutSeconds: 5 },
      tiers: { best: { model: 'own', systemPrompt: '' } },
    };
    expect(child(tiered, fields, 'child@best').runtime).toEqual({
      harness: 'codex',
      model: 'own',
      systemPrompt: 'top',
      harnessSettings: { reasoning: 'high', sandboxMode: 'workspace-write', timeoutSeconds: 5 },
    });
  });

  test("changing the harness drops the inherited model and the old harness's settings", () => {
    expect(child(tiered, { harness: 'claude' }, 'child@best').runtime).toEqual({
      harness: 'claude',
      model: 'opus',
      systemPrompt: 'deep',
      harnessSettings: { reasoning: 'high' },
    });
  });

  test('systemPromptAppend adds to the prompt of each tier', () => {
    const fields = { systemPromptAppend: 'all', tiers: { best: { systemPromptAppend: 'best' } } };
    expect(child(tiered, fields, 'child@best').runtime.systemPrompt).toBe('deep\n\nall\n\nbest');
    expect(child(tiered, fields, 'child@minimum').runtime.systemPrompt).toBe('all');
  });

  test('a sidecar path starts from the file that names it, and inline content displaces it', () => {
    const { select, place } = layers({
      user: { 'base.json': { id: 'base', claudeMd: 'notes.md', claudeMdMode: 'extend' }, 'notes.md': 'x' },
      project: { 'a.json': { id: 'a', extends: 'base', tiers: { best: { claudeMdContent: 'inline' } } } },
    });
    expect(select('a')).toMatchObject({ claudeMd: join(place.env.HOME, PERSONAS, 'notes.md'), claudeMdMode: 'extend' });
    expect(select('a@best')).toMatchObject({ claudeMdContent: 'inline', claudeMdMode: 'extend' });
    expect(select('a@best')).not.toHaveProperty('claudeMd');
  });

  test('later parents win, and a shared grandparent counts once', () => {
    const { select } = layers({
      project: {
        'root.json': { id: 'root', intent: 'job', systemPrompt: 'root', env: { A: 'root' } },
        'left.json': { id: 'left', extends: 'job', systemPromptAppend: 'left', env: { A: 'left', B: 'left' } },
        'right.json': { id: 'right', extends: 'root', systemPromptAppend: 'right', env: { B: 'right' } },
        'both.json': { id: 'both', extends: ['left', 'right'] },
      },
    });
    expect(select('both')).toMatchObject({
      runtime: { systemPrompt: 'root\n\nleft\n\nright' },
      env: { A: 'left', B: 'right' },
    });
  });
});

test('traces each value to the file that set it', () => {
  const { resolve } = layers({
    user: {
      'base.json': {
        id: 'base',
        intent: 'review',
        systemPrompt: 'one',
        permissions: { deny: ['Edit'] },
        env: { SAME: 'x' },
      },
    },
    project: {
      'a.json': {
        id: 'a',
        extends: 'base',
        systemPromptAppend: 'two',
        permissions: { deny: ['Bash'] },
        env: { SAME: 'x' },
      },
    },
  });
  const origins = explain(resolve('a'), ['best']).map(({ field, from }) => [
    field,
    from.map((path) => path.split('/').at(-1)).join(' + '),
  ]);
  expect(Object.fromEntries(origins)).toEqual({
    id: 'a.json',
    intent: 'base.json',
    'env.SAME': 'a.json',
    'permissions.deny[0]': 'base.json',
    'permissions.deny[1]': 'a.json',
    'tiers.best.harness': 'profile balanced-default',
    'tiers.best.model': 'profile balanced-default',
    'tiers.best.systemPrompt': 'base.json + a.json',
  });
});
