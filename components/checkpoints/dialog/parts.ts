import type { Parts } from '../../change/domains';
import { Afterwards } from './afterwards';
import { Choices } from './choices';
import { Notes } from './notes';
import { Options } from './options';
import { Sides } from './sides';

export const REPOSITORY_PARTS: Parts = { Options, Sides, Details: Choices, Notes, Afterwards };
