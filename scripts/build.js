// Builds dist/: the dashboard as a standalone Next server, and the command line as one bundle.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundle } from './bundle.js';
import { licenceNotices } from './licences.js';
import { root, run } from './shell.js';

/** Native code stays out, so that one tarball serves every platform. */
const NATIVE_PACKAGES = /[\\/]node_modules[\\/](sharp|@img)$/;

/** @param {string} from @param {string} to */
function copy(from, to) {
  /** @param {string} file */
  const filter = (file) => {
    if (file.endsWith('.node')) throw new Error(`A native file would be packed: ${file}`);
    return !NATIVE_PACKAGES.test(file);
  };
  cpSync(path.join(root, from), path.join(root, to), { recursive: true, dereference: true, filter });
}

run(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
});
rmSync(path.join(root, 'dist'), { recursive: true, force: true });
// Named parts only: Next traces whatever a dynamic file call might read, which can be the whole checkout.
for (const part of ['.next', 'node_modules', 'package.json']) copy(`.next/standalone/${part}`, `dist/web/${part}`);
copy('public', 'dist/web/public');
const assets = 'dist/web/public/_next/static';
copy('.next/static', assets);
for (const name of readdirSync(path.join(root, assets), { recursive: true, encoding: 'utf8' })) {
  const file = path.join(root, assets, name);
  if (/\.(js|css)$/.test(name)) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
}
await bundle(['cli/main.ts', 'cli/hook-main.ts', 'cli/deliver-main.ts', 'cli/watch-main.ts'], 'dist/cli');
writeFileSync(path.join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'), licenceNotices());
