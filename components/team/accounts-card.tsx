import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { issueResetAction, removePersonAction, setServerAdminAction } from '@/app/team-actions';
import type { Person } from '@/lib/team/people';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Card } from '../ui/page';
import { IssuedLink, PersonRow } from './person-row';

export function AccountsCard(): ReactNode {
  const t = useTranslations('team.people');
  const { value } = useView('people');
  return (
    <Card title={t('accounts')}>
      <p className="p-3 text-muted">{t('accountsText')}</p>
      <ul className="divide-y border-t empty:hidden">
        {value?.people.map((person) => (
          <Account key={person.id} person={person} />
        ))}
      </ul>
    </Card>
  );
}

function Account({ person: { id, name, email, serverAdmin } }: { person: Person }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [asking, setAsking] = useState(false);
  const promote = useAction((on: boolean) => setServerAdminAction(project, { email, on }));
  const reset = useAction(() => issueResetAction(project, email));
  const remove = useAction(() => removePersonAction(project, email));
  const more = asking ? (
    <Callout tone="warn" title={t('team.people.removeText', { name })}>
      <div className="flex gap-2">
        <Button size="small" onClick={() => setAsking(false)}>
          {t('team.people.cancel')}
        </Button>
        <Button size="small" variant="danger" pending={remove.pending} onClick={remove.run}>
          {t('team.people.remove')}
        </Button>
      </div>
    </Callout>
  ) : (
    reset.result?.value && <IssuedLink email={email} link={reset.result.value} />
  );
  return (
    <PersonRow id={id} name={name} text={email} error={promote.error ?? reset.error ?? remove.error} more={more}>
      <label className="mr-2 flex items-center gap-2 text-xs">
        <input
          type="checkbox"
          aria-label={t('team.people.serverAdminNamed', { name })}
          checked={serverAdmin}
          onChange={({ target }) => promote.run(target.checked)}
          className="size-4 accent-action"
        />
        {t('common.role.server')}
      </label>
      <Button
        size="small"
        aria-label={t('team.people.resetNamed', { name })}
        pending={reset.pending}
        onClick={reset.run}
      >
        {t('team.people.reset')}
      </Button>
      <Button size="small" aria-label={t('team.people.removeNamed', { name })} onClick={() => setAsking(true)}>
        {t('team.people.remove')}
      </Button>
    </PersonRow>
  );
}
