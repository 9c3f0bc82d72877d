import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { guarded } from '@/app/_server/access';
import { WithView } from '@/app/_server/with-view';
import { Shell } from '@/components/shell/shell';

export default async function ProjectLayout({
  params,
  children,
}: {
  params: Promise<{ project: string }>;
  children: ReactNode;
}): Promise<ReactNode> {
  const { project } = await params;
  const { error } = await guarded('read', project, 'auditor', () => null);
  if (error?.code === 'project-not-found') notFound();
  return (
    <WithView project={project} name="shell">
      <Shell>{children}</Shell>
    </WithView>
  );
}
