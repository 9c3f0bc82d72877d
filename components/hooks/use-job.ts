import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Result } from '@/app/_server/access';
import type { TaskInput, TaskName, TaskOutput } from '@/app/_server/tasks';
import { BackstepError, type Notice, noticeOf } from '@/lib/errors';
import { refreshViews } from './use-action';
import { useProjectId } from './use-url-state';
import { readResult, UNREACHABLE } from './use-view';

export async function callTask<N extends TaskName>(
  project: string,
  name: N,
  input: TaskInput<N>,
  signal?: AbortSignal,
): Promise<Result<TaskOutput<N>>> {
  return fetch(`/api/p/${project}/tasks/${name}`, { method: 'POST', body: JSON.stringify(input), signal }).then(
    readResult<TaskOutput<N>>,
    () => ({ error: UNREACHABLE }),
  );
}

/** Runs one task of a job, saying meanwhile what it is doing. A failure ends the job. */
export type Step = <N extends TaskName>(label: string, name: N, input: TaskInput<N>) => Promise<TaskOutput<N>>;

export interface Job {
  start: (work: (step: Step) => Promise<void>) => void;
  cancel: () => void;
  /** What is being done, and since when; null while nothing is. */
  progress: { label: string; since: number } | null;
  error: Notice | null;
}

/** Slow work that the user can watch and cancel. Leaving the page cancels it too. */
export function useJob(): Job {
  const project = useProjectId();
  const client = useQueryClient();
  const running = useRef<AbortController>(null);
  const [progress, setProgress] = useState<Job['progress']>(null);
  const [error, setError] = useState<Notice | null>(null);
  useEffect(() => () => running.current?.abort(), []);

  const start = async (work: (step: Step) => Promise<void>): Promise<void> => {
    running.current = new AbortController();
    const [{ signal }, since] = [running.current, Date.now()];
    setError(null);
    try {
      await work(async (label, name, input) => {
        setProgress({ label, since });
        const result = await callTask(project, name, input, signal);
        if (result.error) throw new BackstepError(result.error.code, result.error.params);
        return result.value as never;
      });
      await refreshViews(client);
    } catch (failure) {
      if (!signal.aborted) setError(noticeOf(failure));
    }
    setProgress(null);
  };
  return { start: (work) => void start(work), cancel: () => running.current?.abort(), progress, error };
}
