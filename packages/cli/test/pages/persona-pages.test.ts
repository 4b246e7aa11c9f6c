import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { getDriftLogPaths, soulPersona } from '@agentworkforce/soul';
import { machine, PERSONAS, readText, writeFiles } from '@agentworkforce/testkit';
import { HOSTILE, startBrowser, viewPage } from '@agentworkforce/testkit/browser';
import { accountPath, appendLines, loadCatalog, resolveSelector } from '@agentworkforce/workload-router';
import { afterAll, expect, test } from 'vitest';
import { html } from '../../src/pages/html.js';
import { renderPage } from '../../src/pages/page.js';

const browser = await startBrowser();
afterAll(() => browser.close());

const VIEWS = [{ screen: 'desktop' }, { screen: 'phone', colorScheme: 'dark' }] as const;
const getTimeDaysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** Creates a persona with account, drift and state history, and an HTML injection payload in its text fields. */
async function createPersonaWithHistory() {
  const persona = {
    id: 'sage',
    description: `A guide. ${HOSTILE}`,
    tags: ['review', '<b>bold</b>'],
    defaultTier: 'best',
    systemPrompt: 'A private prompt.',
    env: { KEY: 'A private value.' },
    economy: { survivalPolicy: true },
    soul: {
      identity: { personaName: 'Sage <i>', role: 'mentor', bio: `A patient guide. ${HOSTILE}` },
      character: { personality: 'calm, curious', speakingStyle: HOSTILE, boundaries: 'x'.repeat(200) },
    },
    evolution: { instance: { enabled: true } },
    drift: { enabled: true, rules: { maxWords: 50 } },
  };
  const fixture = machine({ home: { [`${PERSONAS}/sage.json`]: persona } });
  const catalog = loadCatalog({ cwd: fixture.project, env: fixture.env });
  const resolution = resolveSelector(catalog, 'sage');
  const costs = [3, 5, 2, 8, null, 4, 6].map((usd, n) => ({
    type: 'cost',
    at: getTimeDaysAgo(8 - n),
    usd,
    estimated: n === 1,
    durationMs: 6 * 3_600_000,
    model: 'sonnet',
  }));
  appendLines(accountPath('sage', resolution.chain, catalog.locations), [
    { type: 'deposit', at: getTimeDaysAgo(9), usd: 200, note: 'y'.repeat(120) },
    ...costs,
  ]);
  const { scores, observations } = getDriftLogPaths(soulPersona(resolution, catalog.locations));
  const createScoreRecord = (syncScore, n) => ({
    event: 'reply',
    conversation: `c${n}`,
    timestamp: getTimeDaysAgo(5 - n),
    turn: 1,
    rawScore: 1,
    syncScore,
  });
  appendLines(scores, [1, 0.8, 0.35, 0.9].map(createScoreRecord));
  appendLines(observations, [{ conversation: 'c2', expected: `match ${HOSTILE}`, evidence: 'A private reply.' }]);
  const change = {
    relationship: { stage: 'acquaintance' },
    mood: { current: 'glad', intensity: 0.8 },
    addTraits: ['wry <u>'],
    interests: { parsers: 3 },
    milestones: [{ description: `First review. ${HOSTILE}` }],
  };
  expect((await fixture.cli(['state', 'write', 'sage', JSON.stringify(change)])).exitCode).toBe(0);
  await fixture.cli(['economy', 'income', 'sage', '12.5', '--note', HOSTILE]);
  return fixture;
}

const fixture = await createPersonaWithHistory();

test.each([
  [
    ['vitality', 'report'],
    ['Vitality of Sage <i>', 'optimizing', '~$184.50', '9.9 days', 'sage@best-value', '1 unknown cost', '~ -$5.00'],
    { hostile: 2, dots: 9 },
  ],
  [
    ['canvas'],
    [
      'Sage <i>',
      '<b>bold</b>',
      'a trait was added: wry <u>',
      'stranger → acquaintance',
      'parsers 3',
      '0.90',
      '~$184.50',
    ],
    { hostile: 4, dots: 6 },
  ],
])('%j renders offline on desktop and phone', async (command, expectedTexts, { hostile, dots }) => {
  const { path } = JSON.parse((await fixture.cli([...command, 'sage', '--json'])).stdout);
  expect(readText(path)).not.toContain('private');
  for (const view of VIEWS) {
    const { page, text, faults } = await viewPage(browser, path, view);
    expect(faults).toEqual([]);
    expect(expectedTexts.filter((expectedText) => !text.includes(expectedText))).toEqual([]);
    expect(text.split(HOSTILE).length - 1).toBe(hostile);
    expect(await page.locator('circle').count()).toBe(dots);
    expect(await page.$$eval('.scroll', (all) => all.some((box) => box.scrollWidth > box.clientWidth))).toBe(false);
  }
});

test('writes a canvas for a persona with no history, without following a symlink at the output path', async () => {
  const { cli, project } = machine({
    project: { [`${PERSONAS}/a.json`]: { id: 'a', systemPrompt: 'Work.' }, kept: 'kept' },
  });
  symlinkSync('kept', join(project, 'a-canvas.html'));
  const { text, faults } = await viewPage(browser, (await cli(['canvas', 'a'])).stdout, VIEWS[1]);

  expect([faults, readText(project, 'kept')]).toEqual([[], 'kept']);
  expect(text).toContain('Drift is off.');
});

test("escapes a page's title and attributes, and its CSP blocks inline scripts", async () => {
  const body = html`<p title="${HOSTILE}"></p><script>document.title = 'Ran'</script>`;
  writeFiles(fixture.root, { 'base.html': renderPage({ title: HOSTILE, body }) });
  const { page, faults } = await viewPage(browser, join(fixture.root, 'base.html'));

  expect([await page.title(), await page.getAttribute('p', 'title')]).toEqual([HOSTILE, HOSTILE]);
  expect(faults.join()).toContain('Content Security Policy');
});
