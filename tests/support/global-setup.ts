import { bundle } from '../../scripts/bundle.js';

export default async function setup() {
  await bundle(['tests/support/confirm-and-die.ts', 'tests/faults/campaign/moment.ts', 'cli/main.ts'], '.cache/tests');
}
