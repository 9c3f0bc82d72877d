import { useParams, useSearchParams } from 'next/navigation';
import type { PlanRequest } from '@/lib/plans';
import { setUrlState } from '../hooks/use-url-state';

// The dialog is part of the address: `?rollback=VERSION`, `?snapshot=now`, `?undo=OPERATION` or `?recover=OPERATION`.

const KEYS = ['rollback', 'snapshot', 'undo', 'recover'] as const;
const CLOSED = Object.fromEntries(KEYS.map((key) => [key, null]));

export type ChangeRequest = PlanRequest | { kind: 'recover'; operation: string };

export function openChange(key: (typeof KEYS)[number], value = 'now'): void {
  setUrlState({ ...CLOSED, [key]: value });
}

export function closeChange(): void {
  setUrlState(CLOSED);
}

export function useChangeRequest(): ChangeRequest | null {
  const search = useSearchParams();
  const { skill } = useParams<{ skill?: string }>();
  const [to, snapshot, undo, recover] = KEYS.map((key) => search.get(key));
  if (skill && to) return { kind: 'skill.rollback', skill, to };
  if (skill && snapshot) return { kind: 'skill.snapshot', skill };
  if (undo) return { kind: 'undo', operation: undo };
  return recover ? { kind: 'recover', operation: recover } : null;
}
