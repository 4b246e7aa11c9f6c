import { git, readText } from '@agentworkforce/testkit';
import { describe, expect, test } from 'vitest';
import { restoreRelease } from './restore.js';

describe('data stored by 0.1.0', () => {
  const { cli, readJson } = restoreRelease('0.1.0');

  test('personas and config are valid', async () => {
    expect(await readJson('validate')).toMatchObject({ valid: true });
    const { personas } = await readJson('list');
    expect(personas.map(({ persona }) => persona)).toEqual(
      expect.arrayContaining(['life-assistant', 'mentor', 'team', 'worker']),
    );
  });

  test('consent holds for the locked, cached skill', async () => {
    expect(await readJson('agent', 'team', '--dry-run', '--frozen')).toMatchObject({
      consent: { given: true },
      fetches: [],
    });
  });

  test('the pack lock identifies the installed persona', async () => {
    // The built-in pack has changed since, so the exit code is 1.
    expect(JSON.parse((await cli(['update', '--check', '--json'])).stdout).packs).toMatchObject([
      { pack: 'souls', files: [{ file: 'life-assistant.json', outcome: 'updated' }] },
    ]);
  });

  test('state opens', async () => {
    expect(JSON.stringify(await readJson('state', 'read', 'mentor'))).toContain('"current":"glad"');
  });

  test.each([
    ['mentor', 'The user drinks green tea.'],
    ['life-assistant', 'The user owns a bicycle.'],
  ])('the memories of %s open', async (id, content) => {
    expect((await cli(['memory', 'search', id, 'user'])).stdout).toContain(content);
  });

  test('reminders open', async () => {
    expect((await cli(['reminders', 'list', 'mentor'])).stdout).toContain('Renew the certificate');
  });

  test('the active persona opens', async () => {
    expect((await cli(['switch'])).stdout).toContain('worker');
  });

  test('the ledger has every launch', async () => {
    expect(await readJson('usage')).toMatchObject({ total: { launches: 3, costUsd: 0.75 }, damagedLines: 0 });
  });

  test.each([
    ['worker', '19.25'],
    ['team', '7.00'],
  ])('the account of %s has its balance', async (id, balance) => {
    expect((await cli(['economy', 'show', id])).stdout).toContain(balance);
  });

  test('eval results open', async () => {
    expect((await cli(['eval', 'report'])).stdout).toMatch(/worker.*minimum.*1\/1/);
  });

  test('sessions are listed with their states', async () => {
    const { sessions } = await readJson('sessions', 'list');
    expect(sessions.map(({ state }) => state)).toEqual(['interrupted', 'held', 'settled']);
    expect(readText(sessions[2].settlement.setAside[0].keptAt)).toBe('rejected\n');
  });

  test('a settled session can be shown and undone', async () => {
    const { project, readJson } = restoreRelease('0.1.0');
    const { id } = (await readJson('sessions', 'list')).sessions[2];
    expect((await readJson('sessions', 'diff', id)).patch).toContain('-original\n+agent\n');
    await readJson('sessions', 'undo', id);
    expect([readText(project, 'settled.txt'), git(project, 'log', '--format=%s')]).toEqual(['original\n', 'Start']);
  });

  test('a held session can be applied', async () => {
    const { project, readJson } = restoreRelease('0.1.0');
    expect(await readJson('sessions', 'apply')).toMatchObject({ changedFiles: ['held.txt'], commits: 1, setAside: [] });
    expect([readText(project, 'held.txt'), git(project, 'log', '-1', '--format=%s%d')]).toEqual([
      'agent\n',
      'held (HEAD -> review)',
    ]);
  });

  test('the next launch recovers an interrupted session', async () => {
    const { project, cli, fakeHarness } = restoreRelease('0.1.0');
    fakeHarness('cat interrupted.txt node_modules/library/index.js; ls secret.txt');
    expect((await cli(['agent', 'worker', '--no-guard'])).stdout).toBe('agent\nmodule.exports = 1;');
    expect([readText(project, 'interrupted.txt'), git(project, 'tag')]).toEqual(['agent\n', 'interrupted']);
  });
});
