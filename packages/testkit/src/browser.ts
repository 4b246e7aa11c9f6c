import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';

/** Text that would run, load something or break out of its element if a page took it for markup. */
export const HOSTILE = `"'></title></style></pre><script>alert(1)</script><img src=x onerror=alert(2)>&amp;`;

const SCREENS = { desktop: { width: 1200, height: 800 }, phone: { width: 360, height: 740 } };
const SMALLEST_TEXT_PX = 12;

/** Runs in the page, and lists what makes it unsafe or hard to read. Text in a drawing is as large as it is drawn. */
const FAULTS = `[
  ...[...document.querySelectorAll('script, img, iframe, link, object, [onerror]')].map((node) => 'holds ' + node.outerHTML),
  ...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ['is wider than the screen'] : []),
  ...[...document.querySelectorAll('main *')]
    .filter((node) => node.children.length === 0 && node.textContent.trim() && node.checkVisibility())
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1) < ${SMALLEST_TEXT_PX})
    .map((node) => 'has small text: ' + node.textContent),
]`;

export interface View {
  screen?: keyof typeof SCREENS;
  colorScheme?: 'light' | 'dark';
}

export interface Viewed {
  page: Page;
  /** What a reader sees. */
  text: string;
  /** Requests, dialogs, console errors, active elements, sideways scrolling and small text. A good page has none. */
  faults: string[];
}

/** The Chromium on PATH, or the browser that `CHROME_BIN` names, headless. The caller closes it. */
export function startBrowser(): Promise<Browser> {
  const executablePath = execFileSync('sh', ['-c', 'command -v "${CHROME_BIN:-chromium}"'], {
    encoding: 'utf8',
  }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Opens a file with the network off. `SCREENSHOTS` names a folder for a picture of each view. */
export async function viewPage(browser: Browser, file: string, view: View = {}): Promise<Viewed> {
  const { screen = 'desktop', colorScheme = 'light' } = view;
  const page = await browser.newPage({
    viewport: SCREENS[screen],
    isMobile: screen === 'phone',
    colorScheme,
    offline: true,
  });
  const url = pathToFileURL(file).href;
  const faults: string[] = [];
  page.on('request', (request) => request.url() !== url && faults.push(`asks for ${request.url()}`));
  page.on('console', (message) => faults.push(`logs ${message.text()}`));
  page.on('dialog', (dialog) => {
    faults.push(`opens a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(url);
  faults.push(...(await page.evaluate<string[]>(FAULTS)));
  if (process.env.SCREENSHOTS) {
    const path = join(process.env.SCREENSHOTS, `${basename(file, '.html')}-${screen}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: true });
  }
  return { page, text: await page.innerText('body'), faults };
}
