import path from 'node:path';
import { bundle } from '../../scripts/bundle.js';

export default async function setup() {
  for (const entry of ['tests/support/confirm-and-die.ts', 'tests/faults/campaign/moment.ts', 'cli/main.ts'])
    await bundle([entry], `.cache/tests/${path.dirname(entry)}`);
}
