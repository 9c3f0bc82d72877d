import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { CHECKOUT, removeScratches, scratch } from '../tests/support/scratch';

export const BIN = path.join(CHECKOUT, 'bin/backstep.js');

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  async space({}, use) {
    const space = scratch();
    delete space.env.BACKSTEP_INSTALL_ROOT;
    const cli = (...args) =>
      JSON.parse(
        spawnSync(process.execPath, [BIN, ...args, '--json'], { cwd: space.root, env: space.env, encoding: 'utf8' })
          .stdout,
      );
    await use(Object.assign(space, { cli }));
    removeScratches();
  },

  /** Starts a server in the scratch home, and returns its printed link. */
  async serve({ space }, use) {
    const stops = [];
    await use(
      async ({
        command = [process.execPath, BIN],
        args = ['serve', '--port', '0'],
        env = {},
        cwd = space.root,
        ready = /(http:\S+token=\S+)\s/,
      } = {}) => {
        // A process group of its own, so that a wrapper such as npm is stopped together with its server.
        const child = spawn(command[0], [...command.slice(1), ...args, '--no-open'], {
          cwd,
          env: { ...space.env, ...env },
          detached: true,
        });
        const closed = once(child, 'close');
        const stop = async () => {
          if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
          await closed;
        };
        stops.push(stop);
        let output = '';
        const url = await new Promise((resolve, reject) => {
          for (const stream of [child.stdout, child.stderr]) {
            stream.on('data', (chunk) => {
              output += chunk;
              const link = ready.exec(output)?.[1];
              if (link) resolve(new URL(link));
            });
          }
          closed.then(() => reject(new Error(output)));
        });
        return {
          url: url.href,
          origin: url.origin,
          port: Number(url.port),
          token: url.searchParams.get('token'),
          stop,
        };
      },
    );
    await Promise.all(stops.map((stop) => stop()));
  },

  /** No test passes with an error thrown in the page. */
  async page({ page }, use) {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Goes to an address, and waits until the page answers to clicks and keys. */
export async function open(page, url) {
  await page.goto(url);
  await page.waitForFunction(() =>
    Object.keys(document.querySelector('main h1') ?? {}).some((key) => key.startsWith('__reactProps')),
  );
  // React marks an element as it hydrates it, but runs the effects that listen for keys in later tasks.
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
}

/** The ways in which every screen is checked. */
export const LOOKS = {
  light: { reducedMotion: 'reduce' },
  dark: { reducedMotion: 'reduce', colorScheme: 'dark' },
  narrow: { reducedMotion: 'reduce', viewport: { width: 360, height: 740 } },
};

export async function expectAccessible(page) {
  // After a click on a link, the title can arrive later than the page.
  await expect(page).toHaveTitle(/\S/);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBeLessThanOrEqual(0);
}

export { expect };
