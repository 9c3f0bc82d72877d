import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WithView } from '@/app/_server/with-view';
import { SkillScreen } from '@/components/skills/skill-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.timeline.title') };

export default async function SkillPage({
  params,
}: {
  params: Promise<{ project: string; skill: string }>;
}): Promise<ReactNode> {
  const { project, skill } = await params;
  return (
    <WithView project={project} name="skill" params={{ skill }}>
      <SkillScreen skill={skill} />
    </WithView>
  );
}
