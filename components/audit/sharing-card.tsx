import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { sharingAction } from '@/app/actions';
import type { Team } from '@/lib/audit/sharing/team';
import { keyLabel } from '@/messages/audit';
import { useAction } from '../hooks/use-action';
import { useEarlyImport } from '../hooks/use-early-import';
import { useExplain } from '../hooks/use-explain';
import { callTask } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { useRefusal } from '../hooks/use-viewer';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Card } from '../ui/page';
import { Switch } from '../ui/switch';
import { Time } from '../ui/time';
import { useProjectNames } from './use-filter';

export const loadTeamDialogs = (): Promise<typeof import('./team-dialogs')> => import('./team-dialogs');

/** Sharing for the project in the address, on the Audit page and in Settings alike. */
export function SharingCard(): ReactNode {
  const t = useTranslations('audit');
  const explain = useExplain();
  const name = useProjectNames().get(useProjectId()) ?? '';
  const { value: team, error, retry } = useView('team', {}, { refresh: 'survey' });
  const unavailable = team?.unavailable && explain(team.unavailable);
  return (
    <Card title={t('sharing.title', { project: name })}>
      {error && <Failure notice={error} onRetry={retry} />}
      {!team && !error && <Loading label={t('loading')} />}
      {unavailable && (
        <p className="wrap-anywhere p-3 text-muted">{[unavailable.message, unavailable.hint].join(' ')}</p>
      )}
      {team && !unavailable && <Controls team={team} />}
    </Card>
  );
}

function Controls({ team: { sharing, remotes, coverage } }: { team: Team }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const refusal = useRefusal('admin');
  const [asking, setAsking] = useState(false);
  const dialogs = useEarlyImport(loadTeamDialogs, asking);
  const remote = [sharing?.remote, 'origin', ...remotes].find((each) => each && remotes.includes(each)) ?? '';
  const sync = useAction((named: string) => callTask(project, 'sync', named));
  const set = useAction(
    (change: Parameters<typeof sharingAction>[1]) => sharingAction(project, change),
    (_, change) => {
      setAsking(false);
      if (change.kind === 'start') sync.run(change.remote);
    },
  );
  const problem = set.error ?? (sync.pending ? null : (sharing?.problem ?? sync.error));
  const key = coverage.find(({ own }) => own)?.key;
  const synced = sync.result?.value;
  return (
    <>
      <div className="flex flex-col gap-3 p-3">
        <Switch
          label={t('audit.sharing.publish')}
          text={t('audit.sharing.publishText', { remote })}
          checked={sharing?.publishing ?? false}
          disabled={set.pending || !!refusal}
          onChange={(on) => (on ? setAsking(true) : set.run({ kind: 'stop' }))}
        />
        {sharing?.publishing && key && (
          <p className="text-muted">
            {t('audit.share.key')} <span className="ml-1 font-mono text-ink text-xs">{keyLabel(key)}</span>
          </p>
        )}
        {sharing && !sharing.publishing && (
          <Switch
            label={t('audit.sharing.fetch')}
            text={t('audit.sharing.fetchText')}
            checked={sharing.fetching}
            disabled={set.pending || !!refusal}
            onChange={(on) => set.run({ kind: 'fetch', on })}
          />
        )}
        {refusal && <p className="text-muted text-xs">{refusal}</p>}
        {problem && <NoticeCallout tone="warn" notice={problem} />}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-2 border-t bg-subtle px-3 py-2">
        <output className="text-muted">
          {synced && `${t('common.synced', { ...synced, sent: synced.sent ?? 'none' })} `}
          {sharing?.fetchedAt ? (
            <>
              {t('audit.sharing.fetched')} <Time value={sharing.fetchedAt} />
            </>
          ) : (
            t('audit.sharing.neverFetched')
          )}
          {sharing?.publishing && sharing.waiting > 0 && ` · ${t('audit.sharing.waiting', { count: sharing.waiting })}`}
        </output>
        <Button need="admin" size="small" icon={RefreshCw} pending={sync.pending} onClick={() => sync.run(remote)}>
          {t('audit.sharing.sync')}
        </Button>
      </div>
      {asking && dialogs && (
        <dialogs.ShareDialog
          remotes={remotes}
          first={remote}
          pending={set.pending}
          onShare={(chosen) => set.run({ kind: 'start', remote: chosen })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
