import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { type PageProps, WithView } from '@/app/_server/with-view';
import { FilesScreen } from '@/components/files/files-screen';

export const generateMetadata = titled('web.files.tab.files');

export default async function FilesPage({ params }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="files">
      <FilesScreen />
    </WithView>
  );
}
