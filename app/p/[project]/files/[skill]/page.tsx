import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { WithView } from '@/app/_server/with-view';
import { FileScreen } from '@/components/files/file-screen';

export const generateMetadata = titled('web.timeline.title');

export default async function FilePage({
  params,
}: {
  params: Promise<{ project: string; skill: string }>;
}): Promise<ReactNode> {
  const { project, skill } = await params;
  return (
    <WithView project={project} name="skill" params={{ skill }}>
      <FileScreen id={skill} />
    </WithView>
  );
}
