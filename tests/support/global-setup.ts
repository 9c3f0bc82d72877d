import fs from 'node:fs';
import path from 'node:path';
import { bundle } from '../../scripts/bundle.js';

export default async function setup() {
  fs.rmSync('.cache/tests', { recursive: true, force: true });
  for (const entry of ['tests/support/confirm-and-die.ts', 'tests/faults/campaign/moment.ts', 'cli/main.ts'])
    await bundle([entry], `.cache/tests/${path.dirname(entry)}`);
}
