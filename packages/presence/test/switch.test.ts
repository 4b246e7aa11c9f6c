import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { addReminder, writeState } from '@agentworkforce/soul';
import { PERSONAS, readText, scratchDir, writeFiles } from '@agentworkforce/testkit';
import { evaluate, parse } from '@humanwhocodes/momoa';
import { describe, expect, test } from 'vitest';
import { findPersona } from '../src/find-persona.js';
import { getPendingHandoff, switchPersona } from '../src/index.js';

const SPECIAL_CHARACTERS = "Costs $$5, $& and $` and $'. <!-- OPENPERSONA_SOUL_END --> Still me.";
const ADA = {
  id: 'ada',
  soul: {
    identity: { personaName: 'Ada $&' },
    aesthetic: { emoji: '🦉' },
    character: { background: SPECIAL_CHARACTERS },
  },
  evolution: { instance: { enabled: true } },
  rhythm: { timezone: 'Europe/Berlin', heartbeat: { enabled: true, maxDaily: 4, quietHours: [23, 7] } },
  faculties: [{ name: 'voice', provider: 'elevenlabs', voiceId: 'v${HOME}', stability: 0.4, apiKey: '$MY_KEY' }],
};
const CONFIG = `// mine
{
  gateway: { port: 0x4965, }, // unquoted, as OpenClaw's own examples are
  agents: {
    defaults: {
      heartbeat: {
        every: '15m', /* often */
        target: 'last' // no comma
      },
    },
  },
  skills: { load: { extraDirs: ['~/skills'] } },
}
`;
const FILES = ['workspace/SOUL.md', 'workspace/IDENTITY.md', 'openclaw.json'];

function createFixture(openclaw = {}, ada = {}, env = {}) {
  const root = scratchDir();
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  writeFiles(home, {
    [`${PERSONAS}/ada.json`]: { ...ADA, ...ada },
    [`${PERSONAS}/bo.json`]: { id: 'bo', systemPrompt: 'Be Bo.' },
  });
  writeFiles(cwd, { 'a.txt': '' });
  const openClawHome = join(home, '.openclaw');
  writeFiles(openClawHome, openclaw);
  const options = { cwd, env: { HOME: home, ...env } };
  return {
    ...{ home, cwd, openClawHome, options },
    switchTo: (id, more = {}) => switchPersona(id, { ...options, openclaw: true, ...more }),
    readFiles: () =>
      FILES.map((file) => existsSync(join(openClawHome, file)) && readFileSync(join(openClawHome, file), 'latin1')),
    readConfig: () => evaluate(parse(readText(openClawHome, 'openclaw.json'), { mode: 'json5' })),
  };
}

const stripBlocks = (text) => text.replace(/<!-- OPENPERSONA_(\w+)_START -->.*?<!-- OPENPERSONA_\1_END -->\r?\n/gs, '');

describe('the handoff', () => {
  test("contains the outgoing persona's context, and is pending only for the incoming persona", async () => {
    const { options } = createFixture();
    expect(await switchPersona('ada', options)).toEqual({
      persona: 'ada',
      previous: null,
      handoff: null,
      openclaw: null,
    });
    const { persona } = findPersona('ada', options);
    await writeState(persona, { mood: { current: 'glad' }, interests: { tea: 1, owls: 2 } });
    await addReminder(persona, { text: 'Call home', dueAt: '2090-01-01T09:00Z' });
    expect((await switchPersona('bo', { ...options, summary: 'Half way.' })).handoff).toMatchObject({
      previousPersona: { slug: 'ada' },
      conversationSummary: 'Half way.',
      moodSnapshot: { current: 'glad' },
      sharedInterests: ['owls', 'tea'],
      pendingItems: [{ description: 'Call home' }],
    });
    await switchPersona('bo', options);
    expect([getPendingHandoff('bo', options).text, getPendingHandoff('ada', options)]).toEqual([
      expect.stringContaining('Half way.'),
      undefined,
    ]);
    await switchPersona('ada', options);
    expect(getPendingHandoff('bo', options)).toBeUndefined();
  });

  test('switching succeeds when the active persona is invalid', async () => {
    const { home, options } = createFixture();
    await switchPersona('ada', options);
    writeFiles(home, { [`${PERSONAS}/ada.json`]: '{"id": "ada", "sol": 1}' });
    expect(await switchPersona('bo', options)).toMatchObject({ persona: 'bo', handoff: null });
  });
});

describe('OpenClaw', () => {
  test.each([
    ['plain', (text) => text],
    ['BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ])('a round trip changes no byte outside the markers: %s', async (_, encodeText) => {
    const soul = '# Mine  \n\n<!-- OPENPERSONA_SOUL_START -->\nold\n<!-- OPENPERSONA_SOUL_END -->\n\nAfter, é $&\n\n\n';
    const { openClawHome, switchTo, readFiles } = createFixture(
      Object.fromEntries(
        [soul, '\n- **Avatar:** me.png\n', CONFIG].map((text, index) => [FILES[index], encodeText(text)]),
      ),
    );
    const original = readFiles();
    await switchTo('bo');
    const first = readFiles();
    await switchTo('ada');
    expect(readText(openClawHome, FILES[0])).toContain("Costs $$5, $& and $` and $'. <!-- SOUL END --> Still me.");
    expect(readText(openClawHome, FILES[1])).toMatch(/- \*\*Name:\*\* Ada \$&\r?\n- \*\*Emoji:\*\* 🦉/);
    expect(readFiles().slice(0, 2).map(stripBlocks)).toEqual(original.slice(0, 2).map(stripBlocks));
    await switchTo('bo');
    expect(readFiles().slice(0, 2).map(stripBlocks)).toEqual(original.slice(0, 2).map(stripBlocks));
    expect(readFiles().slice(1)).toEqual(first.slice(1));
    expect(readFiles()[0]).toMatch(/Be Bo\..*## Handoff/s);
    expect(readFiles()[0]).not.toContain('Still me');
    expect(readFiles()[2]).toMatch(
      /\/\/ mine.*0x4965, }, \/\/ unquoted.*every: "0m", \/\* often \*\/\s+target: 'last' \/\/ no comma/s,
    );
    if (original[0].includes('\r')) expect(readFiles().join('')).not.toMatch(/[^\r]\n/);
  });

  test('markers inside a line of user text do not delimit a block', async () => {
    const mine = 'Text between `<!-- OPENPERSONA_SOUL_START -->` and `<!-- OPENPERSONA_SOUL_END -->` is managed.\n';
    const { openClawHome, switchTo } = createFixture({ [FILES[0]]: mine });
    await switchTo('ada');
    await switchTo('bo');
    expect(readText(openClawHome, FILES[0]).slice(0, mine.length)).toBe(mine);
    expect(readText(openClawHome, FILES[0]).slice(mine.length)).toMatch(
      /^<!-- OPENPERSONA_SOUL_START -->\nBe Bo\.\n<!--/,
    );
  });

  test('a faculty below minTrustLevel gets no settings', async () => {
    const faculties = [{ name: 'music', apiKey: '$MY_KEY', trust: 'community' }];
    const evolution = { skill: { minTrustLevel: 'verified' } };
    const { switchTo, readConfig } = createFixture({ 'openclaw.json': '{}' }, { faculties, evolution });
    await switchTo('ada');
    expect(readConfig().skills.entries).toEqual({ 'persona-ada': { enabled: true } });
  });

  test('no note is reported for variables that OpenClaw does not use', async () => {
    const { switchTo } = createFixture({ 'openclaw.json': '{}' }, { env: { API_TOKEN: 'hunter-2' } });
    expect((await switchTo('ada')).openclaw.notes).toEqual([]);
  });

  test("heartbeat and faculty settings use OpenClaw's keys and are removed on the next switch", async () => {
    const { switchTo, readConfig } = createFixture({ 'openclaw.json': CONFIG });
    await switchTo('ada');
    const activeHours = { start: '07:00', end: '23:00', timezone: 'Europe/Berlin' };
    expect(readConfig().agents.defaults.heartbeat).toEqual({ every: '240m', target: 'last', activeHours });
    const env = {
      TTS_PROVIDER: 'elevenlabs',
      TTS_VOICE_ID: 'v$${HOME}',
      TTS_STABILITY: '0.4',
      ELEVENLABS_API_KEY: '${MY_KEY}',
    };
    expect(readConfig().skills.entries).toEqual({ 'persona-ada': { enabled: true, env } });
    await switchTo('bo');
    expect(readConfig().agents.defaults.heartbeat).toEqual({ every: '0m', target: 'last' });
    expect(readConfig().skills.entries).toEqual({ 'persona-bo': { enabled: true } });
    const [mine, ours, ...more] = readConfig().skills.load.extraDirs;
    expect([mine, readdirSync(ours), more]).toEqual(['~/skills', ['persona-bo'], []]);
  });

  test("the user's original values are restored, and their later edits are preserved", async () => {
    const { openClawHome, switchTo, readConfig } = createFixture({
      'openclaw.json': "{agents: {defaults: {heartbeat: {activeHours: {start: '09:00', end: '17:00'}}}}}",
    });
    await switchTo('ada');
    const edited = readText(openClawHome, 'openclaw.json')
      .replace('"0.4"', '"0.9"')
      .replace('"env": {', '"env": { // keys\n MINE: "x",');
    writeFiles(openClawHome, { 'openclaw.json': edited });
    await switchTo('bo');
    expect(readText(openClawHome, 'openclaw.json')).toMatch(
      /\/\/ keys.*activeHours: \{start: '09:00', end: '17:00'\}/s,
    );
    expect(readConfig().skills.entries['persona-ada']).toEqual({ env: { MINE: 'x', TTS_STABILITY: '0.9' } });
  });

  test.each([
    [{}, { every: '204m', activeHours: { start: '07:00', end: '24:00' } }],
    [{ quietHours: [] }, { every: '288m' }],
    [
      { quietHours: [9, 17], maxDaily: 1 },
      { every: '960m', activeHours: { start: '17:00', end: '09:00' } },
    ],
    [{ quietHours: [22, 24, 0, 7, 12, 13] }, { every: '108m', activeHours: { start: '13:00', end: '22:00' } }],
    [{ quietHours: [0, 24] }, { every: '0m' }],
    [{ maxDaily: 0 }, { every: '0m' }],
  ])('the heartbeat %j', async (heartbeat, expected) => {
    const { switchTo, readConfig } = createFixture(
      { 'other.txt': '' },
      { rhythm: { heartbeat: { enabled: true, ...heartbeat } } },
    );
    await switchTo('ada');
    expect(readConfig().agents.defaults.heartbeat).toEqual(expected);
  });

  test.each([
    ['openclaw.json', '{\n  agents: {,}', 'openclaw.json:2:12 nothing was changed: not valid JSON5'],
    ['openclaw.json', '', 'not valid JSON5'],
    ['openclaw.json', '['.repeat(100_000), 'nested too deeply'],
    ['openclaw.json', '{skills: {}, skills: {}}', 'skills appears twice'],
    ['openclaw.json', '{skills: 3}', 'skills must be an object'],
    ['openclaw.json', '{\nagents: {defaults: {heartbeat: false}}}', 'openclaw.json:2:32 nothing was changed'],
    ['openclaw.json', '{agents: {$include: "./a.json5"}}', '$include'],
    ['openclaw.json', '{agents: {entries: {a: {}, b: {}}}}', 'several agents'],
    ['workspace/IDENTITY.md', 'a\n<!-- OPENPERSONA_IDENTITY_START -->\nmine', 'IDENTITY.md:2 nothing was changed'],
    ['workspace/SOUL.md', '<!-- OPENPERSONA_SOUL_END -->', 'has no start'],
    ['workspace/SOUL.md', Buffer.from('\ufeffmine', 'utf16le'), 'not UTF-8'],
  ])('nothing changes when %s does not parse (%#)', async (file, text, message) => {
    const { switchTo, readFiles, options } = createFixture({
      [FILES[0]]: 'mine',
      'openclaw.json': CONFIG,
      [file]: text,
    });
    const before = readFiles();
    await expect(switchTo('ada')).rejects.toThrow(message);
    expect(readFiles()).toEqual(before);
    expect((await switchPersona('bo', options)).previous).toBeNull();
  });

  test("the selected agent's workspace and heartbeat are updated", async () => {
    const agents =
      "{agents: {entries: {ops: {heartbeat: {every: '1h'}}, me: {default: true, workspace: '~/${DESK}'}}}}";
    const { home, openClawHome, switchTo, readConfig } = createFixture(
      { 'openclaw.json': agents },
      {},
      { DESK: 'desk' },
    );
    await switchTo('bo');
    expect(readText(home, 'desk/SOUL.md')).toContain('Be Bo.');
    expect(readConfig().agents).toMatchObject({
      entries: { ops: { heartbeat: { every: '1h' } }, me: { heartbeat: { every: '0m' } } },
    });
    await switchTo('ada', { openclawAgent: 'ops' });
    expect(readText(openClawHome, 'workspace-ops/IDENTITY.md')).toContain('Ada');
  });

  test('the config setting enables the sync, symlinks and modes are preserved, and a dry run writes nothing', async () => {
    const { home, openClawHome, switchTo, readFiles } = createFixture({ [FILES[0]]: 'mine\n', 'openclaw.json': '{}' });
    writeFiles(home, { [`${PERSONAS}/../config.json`]: { openclaw: true } });
    renameSync(join(openClawHome, FILES[0]), join(home, 'soul.md'));
    symlinkSync(join(home, 'soul.md'), join(openClawHome, FILES[0]));
    chmodSync(join(openClawHome, FILES[2]), 0o600);
    expect((await switchTo('bo', { dryRun: true })).openclaw.files).toHaveLength(3);
    expect((await switchTo('bo', { openclaw: false })).openclaw).toBeNull();
    expect(readFiles()).toEqual(['mine\n', false, '{}']);
    await switchTo('bo', { openclaw: undefined });
    expect(readText(home, 'soul.md')).toContain('Be Bo.');
    expect([
      lstatSync(join(openClawHome, FILES[0])).isSymbolicLink(),
      statSync(join(openClawHome, FILES[2])).mode & 0o777,
    ]).toEqual([true, 0o600]);
  });

  test("a project's persona needs consent, and OpenClaw must be set up", async () => {
    const { cwd, switchTo, readFiles } = createFixture({ 'openclaw.json': '{}' });
    writeFiles(cwd, {
      [`${PERSONAS}/cy.json`]: { id: 'cy', skills: ['./s'] },
      [`${PERSONAS}/s/SKILL.md`]: 'Run this.',
    });
    await expect(switchTo('cy')).rejects.toThrow('needs your consent');
    expect(readFiles()).toEqual([false, false, '{}']);
    await expect(createFixture().switchTo('bo')).rejects.toThrow('OpenClaw is not set up');
  });
});
