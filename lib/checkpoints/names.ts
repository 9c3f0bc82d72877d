// Autopilot's names for tags and branches.

export const TAGS = 'refs/tags/';
export const CHECKPOINT_TAGS = `${TAGS}autopilot/`;
export const SUPERSEDED = 'refs/backstep/superseded/';
export const BACKUP_PREFIX = 'autopilot-backup-';

/** The point that stands for the files as they are now, untracked ones included. No ref can have this name. */
export const WORK_TREE = ':work';

export type CheckpointKind = 'phase' | 'build' | 'manual' | 'other';

export function phaseTag(phase: number): string {
  return `autopilot/phase-${paddedPhase(phase)}-complete`;
}

export function paddedPhase(phase: number): string {
  return String(phase).padStart(3, '0');
}

export function kindOfTag(tag: string): { kind: CheckpointKind; phase: number | null } {
  const phase = /^autopilot\/phase-(\d+)-complete$/.exec(tag)?.[1];
  if (phase) return { kind: 'phase', phase: Number(phase) };
  if (/^autopilot\/build-complete(-|$)/.test(tag)) return { kind: 'build', phase: null };
  return { kind: tag.startsWith('autopilot/checkpoint-') ? 'manual' : 'other', phase: null };
}

/** `YYYYMMDD-HHMM`, in local time. */
export function minuteStamp(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString();
  return local.slice(0, 16).replace(/[-:]/g, '').replace('T', '-');
}

/** Where a tag's object stays reachable once an operation has taken its name. */
export function supersededRef(operationId: string, tagRef: string): string {
  return `${SUPERSEDED}${operationId.slice(0, 8)}/${tagRef.slice(TAGS.length)}`;
}

export function shortCommit(id: string): string {
  return id.slice(0, 7);
}

/** The task that a commit's subject ends in, such as `3.2` for `[003.2]`. */
export function taskOfSubject(subject: string): string | null {
  return taskId(/\[(\d+\.\d+)\]\s*$/.exec(subject)?.[1] ?? '');
}

/** Two integers, so `003.2` is `3.2` and `3.10` is not `3.1`. */
export function taskId(text: string): string | null {
  return /^\d+\.\d+$/.test(text) ? text.split('.').map(Number).join('.') : null;
}
