import { build } from 'rolldown';
import { root } from './shell.js';

/** Node spends about 2 ms on each file that it imports, so what nearly every command needs goes into one. */
const SHARED =
  /[\\/](cli[\\/](failure|flags|invocation|table)|lib[\\/]skills[\\/](find|timeline)|messages[\\/]labels)\.ts$/;

/**
 * Bundles TypeScript for Node, each entry point apart. Only libsql, which is native, stays outside.
 * @param {string[]} entryPoints
 * @param {string} dir
 * @param {string[]} [external]
 */
export async function bundle(entryPoints, dir, external = []) {
  for (const input of entryPoints)
    await build({
      cwd: root,
      input,
      platform: 'node',
      external: ['libsql', ...external],
      resolve: { alias: { '@': root }, mainFields: ['module', 'main'] },
      transform: { target: 'node20', define: { 'process.env.NODE_ENV': '"production"' } },
      // An entry point awaits what it imports, so nothing may import from it.
      preserveEntrySignatures: 'strict',
      output: {
        dir,
        minify: true,
        codeSplitting: { groups: input === 'cli/main.ts' ? [{ name: 'shared', test: SHARED }] : [] },
      },
    });
}
