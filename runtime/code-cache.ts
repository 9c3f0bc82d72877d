import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';

// Compiling is a third of a command's time and of the server's start. Node's `enableCompileCache` saves a file before it has run,
// and so without the functions that V8 compiles on first use: with it, the server takes a quarter longer to start.

/** Beside the code, where only someone who could change the code can write, and gone with it at an upgrade. */
const FOLDER = path.join(import.meta.dirname, 'compiled');
const DIGEST_BYTES = 20;

type Compile = (this: Module, source: string, file: string, format?: string) => unknown;

const loader = Module.prototype as Module & { _compile: Compile };
const plain = loader._compile;
const loaded = new Map<string, Script>();
let anyNew = false;

/** V8 would run damaged bytes, so each entry begins with its digest. */
function read(entry: string): Buffer | undefined {
  try {
    const bytes = readFileSync(entry);
    const code = bytes.subarray(DIGEST_BYTES);
    return hash('sha1', code, 'buffer').equals(bytes.subarray(0, DIGEST_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** From here on, what is required is loaded as V8 compiled it in an earlier run. */
export function openCodeCache(): void {
  loader._compile = function (source, file, format) {
    if (format === 'module') return plain.call(this, source, file, format);
    const entry = path.join(FOLDER, hash('sha1', `${process.version} ${statSync(file).ctimeMs} ${file}`));
    const script = new Script(Module.wrap(source), { filename: file, cachedData: read(entry) });
    loaded.set(entry, script);
    anyNew ||= script.cachedDataRejected !== false;
    const run = script.runInThisContext();
    return run.call(this.exports, this.exports, createRequire(file), this, file, path.dirname(file));
  };
  process.on('exit', closeCodeCache);
}

/** A new file means a new kind of work, which has also run more of the known files, so all are saved again. */
export function closeCodeCache(): void {
  loader._compile = plain;
  try {
    for (const [entry, script] of anyNew ? loaded : []) {
      mkdirSync(FOLDER, { recursive: true });
      const code = script.createCachedData();
      writeFileSync(entry, Buffer.concat([hash('sha1', code, 'buffer'), code]));
    }
  } catch {
    // An installation that cannot be written to compiles on each run.
  }
  loaded.clear();
}
