import { type Browser, chromium, type Page } from '@playwright/test';
import { accessToken, cookieName } from '@/runtime/access';
import { launchOptions } from '../scripts/browser.js';
import type { Bench } from './bench';
import { median } from './measure';

export function launch(): Promise<Browser> {
  return chromium.launch(launchOptions());
}

/** A signed-in page with an empty cache, whose requests for `blocked` addresses get an empty answer and go nowhere. */
export async function newPage(browser: Browser, { env }: Bench, blocked?: string[]): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
  const token = accessToken(env);
  await context.addCookies([{ name: cookieName(token), value: token, domain: '127.0.0.1', path: '/' }]);
  const page = await context.newPage();
  if (blocked) {
    // Playwright's own routing would turn the cache off.
    const session = await context.newCDPSession(page);
    session.on('Fetch.requestPaused', ({ requestId }) => {
      session.send('Fetch.fulfillRequest', { requestId, responseCode: 200, body: btoa('{}') }).catch(() => undefined);
    });
    await session.send('Fetch.enable', { patterns: blocked.map((urlPattern) => ({ urlPattern })) });
  }
  return page;
}

/**
 * Runs in the page: its clock when `wanted` first matches, from the click if there is one, else from the navigation.
 * Each selector is CSS, or XPath if it begins with a slash.
 */
function watchFor([wanted, clicked]: readonly [string, string | undefined]): Promise<number> {
  return new Promise<number>((resolve, reject) => {
    setTimeout(() => reject(new Error(`Nothing matched ${wanted} in a minute`)), 60_000);
    const find = (what: string): Node | null =>
      what.startsWith('/') ? document.evaluate(what, document).iterateNext() : document.querySelector(what);
    const start = clicked ? performance.now() : 0;
    const observer = new MutationObserver(look);
    function look(): void {
      if (!find(wanted)) return;
      observer.disconnect();
      resolve(performance.now() - start);
    }
    observer.observe(document, { childList: true, subtree: true });
    if (clicked) find(clicked)?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }));
    look();
  });
}

export function untilInDom(page: Page, selector: string, click?: string): Promise<number> {
  return page.evaluate(watchFor, [selector, click] as const);
}

/** The watch begins with the document. One sent afterwards would have to wait for the page's scripts. */
export async function visible(page: Page, url: string, selector: string): Promise<number> {
  await page.goto('about:blank');
  const script = await page.addInitScript(`globalThis.seen = (${watchFor})(${JSON.stringify([selector])})`);
  await page.goto(url, { waitUntil: 'commit' });
  const time = await page.evaluate<number>('seen');
  await script.dispose();
  // The next run should not share the processor with the rest of this one.
  await page.waitForLoadState();
  await page.waitForTimeout(300);
  return time;
}

/** Loads a page and lets it settle, so that a click is timed alone. */
export async function settled(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'networkidle' });
  // A hand reaches for the mouse before it clicks.
  await page.mouse.move(600, 20, { steps: 2 });
  await page.waitForTimeout(300);
}

export function emptyCache(
  browser: Browser,
  bench: Bench,
  url: string,
  selector: string,
  blocked?: string[],
): Promise<number> {
  return median(async () => {
    const fresh = await newPage(browser, bench, blocked);
    return visible(fresh, url, selector).finally(() => fresh.context().close());
  });
}

export function byClick(page: Page, url: string, click: string, selector: string): Promise<number> {
  return median(() => settled(page, url).then(() => untilInDom(page, selector, click)));
}

export function scriptKilobytes(page: Page): Promise<number> {
  return page.evaluate(() => {
    const scripts = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(({ name }) =>
      name.includes('.js'),
    );
    return scripts.reduce((total, { encodedBodySize }) => total + encodedBodySize, 0) / 1000;
  });
}
