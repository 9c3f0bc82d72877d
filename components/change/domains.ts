import type { ComponentType } from 'react';
import type { Preview } from '@/lib/operations/preview';
import type { PlanDetails } from '@/lib/plans';
import { REPOSITORY_PARTS } from '../checkpoints/dialog/parts';
import type { Draft } from './use-draft';

export interface PartProps extends Pick<Draft, 'request' | 'amend'> {
  preview: Preview;
}

/** What a domain adds to the dialog. Each part is optional. */
export interface Parts {
  /** Under the title. It stays in place, and keeps the focus, while the preview is replaced. */
  Options?: ComponentType<PartProps>;
  /** In place of the two cards that show from and to. */
  Sides?: ComponentType<PartProps>;
  /** Between the warnings and the checks that passed. */
  Details?: ComponentType<PartProps>;
  /** After the checks that passed. */
  Notes?: ComponentType<PartProps>;
  /** Under the confirmation. */
  Afterwards?: ComponentType<Pick<PartProps, 'preview'>>;
}

const PARTS: Record<PlanDetails['kind'], Parts> = { repository: REPOSITORY_PARTS };

export function partsOf({ details }: Preview): Parts {
  return details ? PARTS[details.kind] : {};
}
