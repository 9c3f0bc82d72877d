import path from 'node:path';
import { CHECKOUT } from '../support/scratch';
import { seeded } from './campaign/random';
import { openSite } from './campaign/site';

export const PROGRAMS = path.join(CHECKOUT, '.cache/tests');

export const newSite = () => openSite(seeded(1), PROGRAMS);
