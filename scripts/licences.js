import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './shell.js';

/** Packages that only build or test Backstep. Every other one, and what it depends on, may end up in a bundle. */
const TOOLS =
  /^(@types|@biomejs|@playwright|@axe-core|@tailwindcss)\/|^(typescript|vitest|rolldown|drizzle-kit|fast-check)$/;

/** @param {string} folder */
const manifestOf = (folder) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

/** The licence texts of the packages that are bundled into `dist`. */
export function licenceNotices() {
  const names = new Set(Object.keys(manifestOf(root).devDependencies).filter((name) => !TOOLS.test(name)));
  const notices = [];
  for (const name of names) {
    const folder = path.join(root, 'node_modules', name);
    if (!existsSync(folder)) continue;
    const { version, license, dependencies = {} } = manifestOf(folder);
    for (const dependency of Object.keys(dependencies)) names.add(dependency);
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    notices.push(
      `${name} ${version} (${license})\n\n${file ? readFileSync(path.join(folder, file), 'utf8').trim() : ''}`,
    );
  }
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
