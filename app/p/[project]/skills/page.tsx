import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WithView } from '@/app/_server/with-view';
import { SkillsScreen } from '@/components/skills/skills-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.skills') };

export default async function SkillsPage({ params }: { params: Promise<{ project: string }> }): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="skills">
      <SkillsScreen />
    </WithView>
  );
}
