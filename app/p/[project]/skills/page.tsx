import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { WithView } from '@/app/_server/with-view';
import { SkillsScreen } from '@/components/skills/skills-screen';

export const generateMetadata = titled('web.nav.skills');

export default async function SkillsPage({ params }: { params: Promise<{ project: string }> }): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="skills">
      <SkillsScreen />
    </WithView>
  );
}
