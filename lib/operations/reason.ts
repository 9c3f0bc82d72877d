import type { Run } from './steps/kind';

// A reason is given at confirm, after the texts that quote it were planned. They hold a placeholder until then.

export const NO_REASON = 'not given';

/** It names the operation, so that no text of the user's can pass for it. */
export function reasonPlaceholder(operationId: string): string {
  return `<the reason for ${operationId.slice(0, 8)}>`;
}

/** The reason goes in as one line, so that it cannot pass for a field of the text around it. */
export function withReason(run: Run, text: string): string {
  const reason = run.reason?.replace(/\p{Cc}+/gu, ' ') ?? NO_REASON;
  return text.replaceAll(reasonPlaceholder(run.operationId), () => reason);
}
