import type { Points } from '@/lib/checkpoints/compare';
import { setUrlState } from '../hooks/use-url-state';

// A comparison is part of the address: `?from=POINT&to=POINT`. Without `from`, it shows what `to` changed.

/** Something on the timeline that can be compared. */
export interface Point {
  revision: string;
  label: string;
  /** Of its commit. Ties keep the order of the list, which has the newest first. */
  time: number;
  place: number;
}

/** Long enough to stay unambiguous in the largest repositories. */
export function revisionOf(commit: string): string {
  return commit.slice(0, 12);
}

export function openPoints({ from, to }: Points): void {
  setUrlState({ from: from ?? null, to });
}

export function closePoints(): void {
  setUrlState({ from: null, to: null });
}
