import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { inviteAction, setRoleAction, withdrawInvitationAction } from '@/app/team-actions';
import { ROLES, type Role } from '@/lib/projects/roles';
import type { People, Person } from '@/lib/team/people';
import { useProjectNames } from '../audit/use-filter';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Failure } from '../ui/failure';
import { Card } from '../ui/page';
import { Time } from '../ui/time';
import { IssuedLink, PersonRow } from './person-row';

export function PeopleCard(): ReactNode {
  const t = useTranslations('team.people');
  const project = useProjectNames().get(useProjectId()) ?? '';
  const { value, error, retry } = useView('people');
  return (
    <Card title={t('title', { project })}>
      <p className="p-3 text-muted">{t('text')}</p>
      {error && <Failure notice={error} onRetry={retry} />}
      <ul className="divide-y border-t empty:hidden">
        {value?.people.map((person) => (
          <Member key={person.id} person={person} />
        ))}
        {value?.invitations.map((invitation) => (
          <Invited key={invitation.email} invitation={invitation} />
        ))}
      </ul>
      <InviteForm />
    </Card>
  );
}

function RoleOptions(): ReactNode {
  const t = useTranslations('common.role');
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {t(role)}
    </option>
  ));
}

function Member({ person: { id, name, email, role, serverAdmin } }: { person: Person }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const set = useAction((to: Role | null) => setRoleAction(project, { email, role: to }));
  return (
    <PersonRow id={id} name={name} text={email} error={set.error}>
      {serverAdmin ? (
        <Badge tone="accent">{t('common.role.server')}</Badge>
      ) : (
        <select
          aria-label={t('team.people.roleOf', { name })}
          value={role ?? ''}
          onChange={({ target }) => set.run((target.value as Role) || null)}
          className="field w-32"
        >
          <RoleOptions />
          <option value="">{t('team.people.none')}</option>
        </select>
      )}
    </PersonRow>
  );
}

function Invited({ invitation: { email, role, expiresAt } }: { invitation: People['invitations'][0] }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const withdraw = useAction(() => withdrawInvitationAction(project, email));
  const text = (
    <>
      {t(`common.role.${role}`)} · {t('team.people.expires')} <Time value={expiresAt} />
    </>
  );
  return (
    <PersonRow name={email} text={text} error={withdraw.error}>
      <Badge tone="warn">{t('team.people.invited')}</Badge>
      <Button
        size="small"
        aria-label={t('team.people.revokeNamed', { email })}
        pending={withdraw.pending}
        onClick={withdraw.run}
      >
        {t('team.people.revoke')}
      </Button>
    </PersonRow>
  );
}

function InviteForm(): ReactNode {
  const t = useTranslations('team.people');
  const project = useProjectId();
  const [invited, setInvited] = useState('');
  const invite = useAction(
    (given: { email: string; role: Role }) => inviteAction(project, given),
    (_, { email }) => setInvited(email),
  );
  return (
    <div className="flex flex-col gap-3 border-t bg-subtle p-3">
      <form
        className="flex flex-wrap items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          invite.run(Object.fromEntries(new FormData(event.currentTarget)) as { email: string; role: Role });
        }}
      >
        <label className="min-w-0 flex-1 basis-56 font-medium">
          {t('invite')}
          <input name="email" type="email" required autoComplete="off" className="field mt-1.5 font-normal" />
        </label>
        <select name="role" aria-label={t('role')} className="field w-32">
          <RoleOptions />
        </select>
        <Button type="submit" variant="primary" pending={invite.pending}>
          {t('inviteSubmit')}
        </Button>
      </form>
      {invite.error && <NoticeCallout tone="bad" notice={invite.error} />}
      {invite.result?.value && <IssuedLink email={invited} link={invite.result.value} />}
    </div>
  );
}
