import { TrendingDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { claimManifestAction } from '@/app/actions';
import type { Timeline } from '@/lib/skills/timeline';
import { routes } from '@/runtime/routes';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { Callout, NoticeCallout, NoticeList } from '../ui/callout';
import { LinkButton } from '../ui/link-button';

/** What needs attention about one skill. */
export function SkillCallouts({ timeline }: { timeline: Timeline }): ReactNode {
  const t = useTranslations('web.skill');
  const project = useProjectId();
  const { skill, versions, previous, problems, disputed } = timeline;
  const [now, before] = [
    versions.find((version) => version.current),
    versions.find((version) => version.id === previous),
  ];
  const fell = now &&
    before &&
    now.score !== null &&
    before.score !== null &&
    now.evaluator === before.evaluator &&
    now.score < before.score && { from: before.score, to: now.score };
  return (
    <>
      {fell && (
        <Callout tone="warn" icon={TrendingDown} title={t('fell', { ...fell, version: now.id })} text={now.note}>
          <LinkButton size="small" href={routes.compare(project, `${skill.id}@${previous}`, `${skill.id}@current`)}>
            {t('seeWhy')}
          </LinkButton>
        </Callout>
      )}
      <NoticeList tone="bad" notices={problems} />
      <NoticeList tone="warn" notices={skill.findings} />
      {disputed.map((folder) => (
        <Disputed key={folder} skill={skill.id} folder={folder} />
      ))}
    </>
  );
}

function Disputed({ skill, folder }: { skill: string; folder: string }): ReactNode {
  const t = useTranslations('web.skill');
  const project = useProjectId();
  const claim = useAction(() => claimManifestAction(project, { skill, folder }));
  return (
    <NoticeCallout
      tone={claim.error ? 'bad' : 'info'}
      notice={claim.error ?? { code: 'manifest-disputed', params: { path: folder } }}
    >
      <Button need="operator" size="small" pending={claim.pending} onClick={claim.run}>
        {t('claim')}
      </Button>
    </NoticeCallout>
  );
}
