import { useParams, useSearchParams } from 'next/navigation';
import type { PlanRequest } from '@/lib/plans';
import { setUrlState } from '../hooks/use-url-state';

// The dialog is part of the address: `?rollback=VERSION`, `?snapshot=now`, `?improve=PROPOSAL`, `?undo=OPERATION`,
// `?recover=OPERATION`, `?plan=` and an agent's proposal, or `?change=` and any request as JSON. Away from a skill's own
// page, `skill` says whose.

const KEYS = ['rollback', 'snapshot', 'undo', 'recover', 'improve', 'change', 'plan'] as const;
const CLOSED = Object.fromEntries(KEYS.map((key) => [key, null]));

export type ChangeRequest = PlanRequest | { kind: 'recover'; operation: string } | { kind: 'proposal'; plan: string };

export function openChange(key: (typeof KEYS)[number], value = 'now', skill?: string): void {
  setUrlState({ ...CLOSED, [key]: value, ...(skill && { skill }) });
}

export function openRequest(request: PlanRequest): void {
  openChange('change', JSON.stringify(request));
}

export function closeChange(): void {
  setUrlState({ ...CLOSED, skill: null });
}

export function useChangeRequest(): ChangeRequest | null {
  const search = useSearchParams();
  const { skill = search.get('skill') } = useParams<{ skill?: string }>();
  const [to, snapshot, undo, recover, proposal, json, plan] = KEYS.map((key) => search.get(key));
  if (skill && to) return { kind: 'skill.rollback', skill, to };
  if (skill && snapshot) return { kind: 'skill.snapshot', skill };
  if (proposal) return { kind: 'skill.improve', proposal };
  if (undo) return { kind: 'undo', operation: undo };
  if (plan) return { kind: 'proposal', plan };
  if (json) return requestIn(json);
  return recover ? { kind: 'recover', operation: recover } : null;
}

/** The server checks the request, and says what is wrong with one that was cut short or mistyped. */
function requestIn(json: string): PlanRequest {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {} as PlanRequest;
  }
}

/** A way out repeats the request that was previewed, which may be some keystrokes behind. */
export function withTyped(fixed: PlanRequest, latest: ChangeRequest): PlanRequest {
  return fixed.kind === 'checkpoint.rollback' && latest.kind === fixed.kind
    ? { ...fixed, insights: latest.insights }
    : fixed;
}
