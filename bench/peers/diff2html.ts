import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../browser';
import { median } from '../measure';
import { npmPackage } from './install';

export const GIVE_UP_MS = 60_000;

declare const Diff2Html: { html: (patch: string, options: object) => string };

/** From a patch that the page already holds until its rows are laid out. It is `GIVE_UP_MS` if that takes longer. */
export async function measureDiff2html(folder: string, patch: string): Promise<number> {
  const bundles = path.join(npmPackage(folder, 'diff2html'), 'bundles');
  const draw = async (): Promise<number> => {
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.addStyleTag({ path: path.join(bundles, 'css/diff2html.min.css') });
      await page.addScriptTag({ path: path.join(bundles, 'js/diff2html.min.js') });
      const drawn = page.evaluate((text) => {
        const start = performance.now();
        document.body.innerHTML = Diff2Html.html(text, { outputFormat: 'side-by-side', drawFileList: false });
        return document.body.scrollHeight && performance.now() - start;
      }, patch);
      return await Promise.race([drawn, sleep(GIVE_UP_MS, GIVE_UP_MS, { ref: false })]);
    } finally {
      await browser.close();
    }
  };
  const first = await draw();
  return first > GIVE_UP_MS / 4 ? first : median(draw, 3);
}
