import { build } from 'esbuild';
import { root } from './shell.js';

/**
 * Bundles TypeScript for Node. Only libsql, which is native, stays outside.
 * @param {string[]} entryPoints
 * @param {string} outdir
 * @param {string[]} [external]
 */
export function bundle(entryPoints, outdir, external = []) {
  return build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['libsql', ...external],
    define: { 'process.env.NODE_ENV': '"production"' },
    minify: true,
    // The CommonJS packages in the bundle call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
}
