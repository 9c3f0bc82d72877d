import { useParams, useSearchParams } from 'next/navigation';
import type { PlanRequest } from '@/lib/plans';
import { setUrlState } from '../hooks/use-url-state';

// The dialog is part of the address: `?rollback=VERSION`, `?snapshot=now`, `?improve=PROPOSAL`,
// `?undo=OPERATION` or `?recover=OPERATION`. Away from a skill's own page, `skill` says whose.

const KEYS = ['rollback', 'snapshot', 'undo', 'recover', 'improve'] as const;
const CLOSED = Object.fromEntries(KEYS.map((key) => [key, null]));

export type ChangeRequest = PlanRequest | { kind: 'recover'; operation: string };

export function openChange(key: (typeof KEYS)[number], value = 'now', skill?: string): void {
  setUrlState({ ...CLOSED, [key]: value, ...(skill && { skill }) });
}

export function closeChange(): void {
  setUrlState({ ...CLOSED, skill: null });
}

export function useChangeRequest(): ChangeRequest | null {
  const search = useSearchParams();
  const { skill = search.get('skill') } = useParams<{ skill?: string }>();
  const [to, snapshot, undo, recover, proposal] = KEYS.map((key) => search.get(key));
  if (skill && to) return { kind: 'skill.rollback', skill, to };
  if (skill && snapshot) return { kind: 'skill.snapshot', skill };
  if (proposal) return { kind: 'skill.improve', proposal };
  if (undo) return { kind: 'undo', operation: undo };
  return recover ? { kind: 'recover', operation: recover } : null;
}
