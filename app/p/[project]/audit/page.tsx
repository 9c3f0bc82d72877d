import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WithView } from '@/app/_server/with-view';
import { AuditScreen } from '@/components/audit/audit-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.audit') };

interface Props {
  params: Promise<{ project: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export default async function AuditPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { q, before } = await searchParams;
  return (
    <WithView project={(await params).project} name="audit" params={{ q: [q].flat()[0], before: [before].flat()[0] }}>
      <AuditScreen />
    </WithView>
  );
}
