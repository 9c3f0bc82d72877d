import { type Browser, chromium, type Page } from '@playwright/test';
import { accessToken, cookieName } from '@/runtime/access';
import { launchOptions } from '../scripts/browser.js';
import type { Bench } from './bench';
import { median } from './measure';

export function launch(): Promise<Browser> {
  return chromium.launch(launchOptions());
}

/** A signed-in page with an empty cache. */
export async function newPage(browser: Browser, { env }: Bench): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
  const token = accessToken(env);
  await context.addCookies([{ name: cookieName(token), value: token, domain: '127.0.0.1', path: '/' }]);
  return context.newPage();
}

/** The page's own clock when `selector` first matches, having clicked `click` if given: from the click, else from the navigation. */
export function untilInDom(page: Page, selector: string, click?: string): Promise<number> {
  return page.evaluate(
    ([wanted, clicked]) =>
      new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`Nothing matched ${wanted} in 20 s`)), 20_000);
        const start = clicked ? performance.now() : 0;
        const look = (): void => void (document.querySelector(wanted) && resolve(performance.now() - start));
        new MutationObserver(look).observe(document, { childList: true, subtree: true });
        if (clicked) document.querySelector<HTMLElement>(clicked)?.click();
        look();
      }),
    [selector, click] as const,
  );
}

export async function visible(page: Page, url: string, selector: string): Promise<number> {
  await page.goto('about:blank');
  await page.goto(url, { waitUntil: 'commit' });
  return untilInDom(page, selector);
}

/** Loads a page and lets it settle, so that a click is timed alone. */
export async function settled(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'networkidle' });
  // A hand reaches for the mouse before it clicks.
  await page.mouse.move(600, 20, { steps: 2 });
  await page.waitForTimeout(300);
}

export function emptyCache(browser: Browser, bench: Bench, url: string, selector: string): Promise<number> {
  return median(async () => {
    const fresh = await newPage(browser, bench);
    return visible(fresh, url, selector).finally(() => fresh.context().close());
  });
}

export function byClick(page: Page, url: string, click: string, selector: string): Promise<number> {
  return median(() => settled(page, url).then(() => untilInDom(page, selector, click)));
}
