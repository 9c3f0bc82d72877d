import type { RepositoryDetails } from '@/lib/checkpoints/details';
import type { Preview } from '@/lib/operations/preview';

export function detailsOf({ details }: Preview): Partial<RepositoryDetails> {
  return details?.kind === 'repository' ? details : {};
}
