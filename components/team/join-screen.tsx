'use client';

import { useQuery } from '@tanstack/react-query';
import { Link2Off } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { LIMITS } from '@/lib/limits';
import type { Offer } from '@/lib/team/join';
import { routes } from '@/runtime/routes';
import { useAction } from '../hooks/use-action';
import { useExplain } from '../hooks/use-explain';
import { UNREACHABLE } from '../hooks/use-view';
import { EmptyState } from '../ui/empty-state';
import { LinkButton } from '../ui/link-button';
import { Loading } from '../ui/loading';
import { callAccount } from './account';
import { AccountForm, Doorway, Field } from './account-form';

function onHashChange(changed: () => void): () => void {
  window.addEventListener('hashchange', changed);
  return () => window.removeEventListener('hashchange', changed);
}

/** Where the setup link, an invitation and a reset link lead. */
export function JoinScreen(): ReactNode {
  const t = useTranslations('team');
  const explain = useExplain();
  const token = useSyncExternalStore(
    onHashChange,
    () => window.location.hash.slice(1),
    () => null,
  );
  const { data, isError } = useQuery({
    queryKey: ['offer', token],
    queryFn: () => callAccount('offer', token),
    enabled: token !== null,
    staleTime: Number.POSITIVE_INFINITY,
    meta: { pinned: true },
  });
  const error = isError ? UNREACHABLE : data?.error;
  return (
    <Doorway>
      {error && (
        <EmptyState icon={Link2Off} heading="h1" title={explain(error).message} text={explain(error).hint}>
          <LinkButton href={routes.signIn()}>{t('signIn.title')}</LinkButton>
        </EmptyState>
      )}
      {!error && !data && <Loading label={t('loading')} />}
      {token && data?.value && <JoinForm key={token} token={token} offer={data.value} />}
    </Doorway>
  );
}

function JoinForm({ token, offer: { kind, email, project, role } }: { token: string; offer: Offer }): ReactNode {
  const t = useTranslations();
  const { least } = LIMITS.passwordLength;
  const join = useAction(
    (fields: object) => callAccount('join', { name: '', ...fields, token }),
    () => window.location.replace('/'),
  );
  return (
    <AccountForm
      title={t(`team.join.${kind}.title`, { project })}
      text={t(`team.join.${kind}.text`, { role: t(`common.role.${role}`) })}
      submit={t(`team.join.${kind}.submit`)}
      action={join}
    >
      <Field
        label={t('team.email')}
        name="email"
        type="email"
        autoComplete="username"
        defaultValue={email ?? ''}
        readOnly={email !== null}
      />
      {(kind === 'setup' || kind === 'invitation') && (
        <Field label={t('team.name')} text={t('team.nameText')} name="name" autoComplete="name" />
      )}
      {kind === 'known' ? (
        <Field label={t('team.password')} name="password" type="password" autoComplete="current-password" />
      ) : (
        <Field
          label={t('team.newPassword')}
          text={t('team.passwordText', { least })}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={least}
        />
      )}
    </AccountForm>
  );
}
