import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { refreshViews } from './use-action';
import { useProjectId } from './use-url-state';

/** Reads every view again when the project changes. A hidden tab lets go, since a browser allows few connections to one server. */
export function useLive(): void {
  const client = useQueryClient();
  const project = useProjectId();
  useEffect(() => {
    let source: EventSource | undefined;
    let last: string | undefined;
    const connect = (): void => {
      source?.close();
      if (document.hidden) return;
      source = new EventSource(`/api/p/${project}/events`);
      source.onmessage = ({ data }: MessageEvent<string>) => {
        if (last !== undefined && last !== data) void refreshViews(client);
        last = data;
      };
    };
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      document.removeEventListener('visibilitychange', connect);
      source?.close();
    };
  }, [client, project]);
}
