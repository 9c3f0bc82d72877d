import * as fc from 'fast-check';
import { afterEach } from 'vitest';
import { removeScratches } from './scratch';

fc.configureGlobal({ seed: 20_270_102 });
afterEach(removeScratches);
