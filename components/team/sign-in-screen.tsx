'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction } from '../hooks/use-action';
import { callAccount } from './account';
import { AccountForm, Doorway, Field } from './account-form';

/** Only ever to a project's page on this server. */
function goOn(): void {
  const next = new URLSearchParams(window.location.search).get('next');
  window.location.replace(next?.startsWith('/p/') ? window.location.origin + next : '/');
}

export function SignInScreen(): ReactNode {
  const t = useTranslations('team');
  const signIn = useAction((fields: object) => callAccount('signIn', fields), goOn);
  return (
    <Doorway>
      <AccountForm title={t('signIn.title')} text={t('signIn.text')} submit={t('signIn.submit')} action={signIn}>
        <Field label={t('email')} name="email" type="email" autoComplete="username" />
        <Field label={t('password')} name="password" type="password" autoComplete="current-password" />
      </AccountForm>
    </Doorway>
  );
}
