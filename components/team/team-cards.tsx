import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PERSONAL_ID } from '@/lib/projects/project';
import { permits, type Viewer } from '@/lib/projects/roles';
import { useProjectId } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Card } from '../ui/page';
import { AccountsCard } from './accounts-card';
import { PeopleCard } from './people-card';

/** What Settings shows of people on a shared dashboard. */
export function TeamCards({ viewer }: { viewer: Viewer }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  if (!permits({ viewer }, project, 'admin'))
    return (
      <Card
        title={t('team.people.yourRole')}
        tools={<Badge tone="accent">{t(`common.role.${viewer.roles[project] ?? 'auditor'}`)}</Badge>}
      >
        <p className="p-3 text-muted">
          {t('team.people.text')} {t('team.people.yourRoleText')}
        </p>
      </Card>
    );
  return (
    <>
      {project !== PERSONAL_ID && <PeopleCard />}
      {viewer.serverAdmin && <AccountsCard />}
    </>
  );
}
