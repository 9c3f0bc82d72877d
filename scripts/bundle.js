import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { root } from './shell.js';

/** Each file costs Node time to load, so what nearly every command needs goes into one. */
const SHARED =
  /[\\/](cli[\\/](failure|flags|invocation|table)|lib[\\/]skills[\\/](find|timeline)|messages[\\/]labels)\.ts$/;

/**
 * Bundles TypeScript for Node, each entry point apart.  The command line
 * becomes CommonJS, which `runtime/code-cache.ts` needs.
 * @param {string[]} entryPoints
 * @param {string} dir
 * @param {string[]} [external]
 */
export async function bundle(entryPoints, dir, external = []) {
  for (const input of entryPoints) {
    const type = input.startsWith('cli/') ? 'commonjs' : 'module';
    await build({
      cwd: root,
      input,
      platform: 'node',
      external,
      resolve: { alias: { '@': root }, mainFields: ['module', 'main'] },
      transform: { target: 'node26', define: { 'process.env.NODE_ENV': '"production"' } },
      // English is always loaded, and also stands in the list of languages to load.
      checks: { ineffectiveDynamicImport: false },
      // An entry point awaits what it imports, so nothing may import from it.
      preserveEntrySignatures: 'strict',
      output: {
        dir,
        format: type,
        strict: true,
        dynamicImportInCjs: false,
        minify: true,
        codeSplitting: { groups: input === 'cli/main.ts' ? [{ name: 'shared', test: SHARED }] : [] },
      },
    });
    writeFileSync(path.resolve(root, dir, 'package.json'), JSON.stringify({ type }));
  }
}
