import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, WithView } from '@/app/_server/with-view';
import { FilesScreen } from '@/components/files/files-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.files.tab.files') };

export default async function FilesPage({ params }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="files">
      <FilesScreen />
    </WithView>
  );
}
