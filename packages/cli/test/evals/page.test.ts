import { join } from 'node:path';
import { readText } from '@agentworkforce/testkit';
import { HOSTILE, startBrowser, viewPage } from '@agentworkforce/testkit/browser';
import { afterAll, describe, expect, test } from 'vitest';
import { createCase, createEvalFixture } from '../../../evals/test/fixture.js';

const browser = await startBrowser();
afterAll(() => browser.close());

describe.runIf(process.platform === 'linux')('the report', () => {
  test('renders offline on desktop and phone, escapes HTML, and is valid JUnit', async () => {
    const setCostScript = 'case $model in haiku) cost=0.02 ;; sonnet) cost=0.09 ;; *) cost=0.31 ;; esac';
    const wrongAnswerScript = `cat hostile > a.txt; printf '%0300d\\n' 0 >> a.txt; answer='<img src=x>'`;
    const cases = [
      createCase('easy', setCostScript),
      createCase('hard', `${setCostScript}; [ $model != haiku ] || { ${wrongAnswerScript}; }`, {
        run: `cat hostile; printf '\\0\\033\\357\\277\\277'; grep -qx one a.txt`,
      }),
      createCase('offline', `${setCostScript}; [ $model != opus ] || { cat hostile; exit 1; }`),
    ];
    const fixture = createEvalFixture(
      { name: HOSTILE, tiers: ['minimum', 'best-value', 'best'], cases },
      { project: { hostile: `${HOSTILE}\n` }, persona: { intent: HOSTILE } },
    );
    await fixture.run();
    const [file, xml] = [join(fixture.root, 'eval.html'), join(fixture.root, 'junit.xml')];
    await fixture.cli(['eval', 'report', '--html', file, '--junit', xml]);

    for (const view of [{ screen: 'desktop' }, { screen: 'phone', colorScheme: 'dark' }]) {
      const { page, text, faults } = await viewPage(browser, file, view);
      expect(faults).toEqual([]);
      expect(text).toMatch(/minimum\s+haiku on claude\s+2\/3, 67%\s+21%–94%\s+\$0\.02/);
      // The suite's name, the intent, the check's output, the diff and the error.
      expect(text.split(HOSTILE)).toHaveLength(6);
      expect(text).toContain(`-one\n+${HOSTILE}`);

      const [low, middle, high] = await page.$$eval('.mark', (marks) =>
        marks.map((mark) => mark.getBoundingClientRect().toJSON()),
      );
      expect([low.x < middle.x, middle.x < high.x, low.y > middle.y]).toEqual([true, true, true]);
      expect(await page.$eval('.scroll', (table) => table.scrollWidth - table.clientWidth)).toBe(0);
    }

    const elementCounts = await (await browser.newPage()).evaluate((text) => {
      const parsed = new DOMParser().parseFromString(text, 'application/xml');
      return ['parsererror', 'testsuite', 'testcase', 'failure', 'error'].map(
        (tag) => parsed.querySelectorAll(tag).length,
      );
    }, readText(xml));
    expect(elementCounts).toEqual([0, 3, 9, 1, 1]);
  });
});
