import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Result } from '@/app/_server/access';
import { previewAction } from '@/app/actions';
import type { Notice } from '@/lib/errors';
import type { Preview } from '@/lib/operations/preview';
import type { PlanRequest } from '@/lib/plans';
import { useProjectId } from '../hooks/use-url-state';
import { fetchView, UNREACHABLE } from '../hooks/use-view';
import type { ChangeRequest } from './request';

const TYPING_PAUSE_MS = 300;

/** A request that the user can still amend, and its preview. */
export interface Draft {
  request: ChangeRequest;
  /** Previews another request in its place; while the user is `typing`, after a pause. */
  amend: (request: PlanRequest, how?: 'typing') => void;
  /** The latest that there is. It may be confirmed only while it is `current`. */
  preview: Preview | undefined;
  current: boolean;
  failure: Notice | undefined;
  previewAgain: () => void;
}

function fetchPreview(project: string, request: ChangeRequest): Promise<Result<Preview>> {
  if (request.kind === 'recover') return fetchView(project, 'plan', { plan: request.operation });
  if (request.kind === 'proposal') return fetchView(project, 'proposal', { plan: request.plan });
  return previewAction(project, request);
}

export function useDraft(opened: ChangeRequest): Draft {
  const project = useProjectId();
  const [request, setRequest] = useState(opened);
  const [asked, setAsked] = useState(opened);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(request), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [request]);

  // Pinned: what is confirmed must be what was read, so the preview changes only when the user asks.
  const query = useQuery({
    queryKey: ['preview', project, asked],
    queryFn: () => fetchPreview(project, asked),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
    meta: { pinned: true },
  });
  const [preview, setPreview] = useState<Preview>();
  const answer = query.data?.value;
  if (answer && answer !== preview) setPreview(answer);
  const settled = request === asked && !query.isFetching;
  const failure = settled ? (query.isError ? UNREACHABLE : query.data?.error) : undefined;
  return {
    request,
    amend(next, how) {
      setRequest(next);
      if (!how) setAsked(next);
    },
    preview,
    current: settled && !failure && answer === preview,
    failure,
    previewAgain: () => void query.refetch(),
  };
}
