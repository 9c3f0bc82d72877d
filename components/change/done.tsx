import { Check, Gauge, GitCompareArrows, ScrollText, Undo2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Aftermath } from '@/app/actions';
import type { Code } from '@/lib/errors';
import type { Preview } from '@/lib/operations/preview';
import { changeNames, previewWording } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { Callout, NoticeCallout, NoticeList } from '../ui/callout';
import { DIALOG_FOOTER } from '../ui/dialog';
import { LinkButton } from '../ui/link-button';
import type { Submission } from './confirm-form';
import { partsOf } from './domains';
import { closeChange, openChange } from './request';

/** Warnings that ask for a step after the change. */
const LEFT_TO_DO: Code[] = ['name-apart', 'name-taken'];

interface Props extends Aftermath {
  preview: Preview;
  choice: Submission['choice'];
}

export function Done({ preview, choice, rescued, reports }: Props): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const router = useRouter();
  const { action, subject, from } = preview;
  const { Afterwards } = partsOf(preview);
  const leadsOn = choice !== 'back' && (action === 'skill.rollback' || action === 'skill.improve');
  // The editor behind an accepted improvement has nothing more to do.
  const finish = (): void =>
    action === 'skill.improve' ? router.replace(routes.skill(project, subject.id)) : closeChange();
  const names = changeNames(t, preview);
  return (
    <>
      <div className="flex flex-col gap-3 overflow-y-auto px-4 py-6 sm:px-5">
        <output className="wrap-anywhere flex items-center gap-3 text-[14px]">
          <span className="grid size-9 shrink-0 place-items-center rounded-full bg-good-soft text-good">
            <Check aria-hidden className="size-5" />
          </span>
          {t(choice === 'confirm' ? `common.done.${previewWording(preview)}` : `common.recovered.${choice}`, names)}
        </output>
        {rescued.map(
          ({ path, copy }) => copy && <Callout key={path} tone="warn" title={t('common.rescued', { path, copy })} />,
        )}
        {reports.map((report) => (
          <NoticeCallout
            key={JSON.stringify(report)}
            tone={report.level === 'passed' ? 'good' : 'warn'}
            notice={report}
          />
        ))}
        {choice !== 'back' && (
          <NoticeList tone="warn" notices={preview.checks.filter(({ code }) => LEFT_TO_DO.includes(code))} />
        )}
        {Afterwards && choice !== 'back' && <Afterwards preview={preview} />}
        {leadsOn && (
          <div className="flex flex-wrap gap-2 sm:ml-12">
            <LinkButton href={routes.evaluate(project, subject.id)} variant="primary" icon={Gauge}>
              {t('common.reevaluate')}
            </LinkButton>
            {from.version && (
              <LinkButton
                href={routes.compare(project, `${subject.id}@${from.version}`, `${subject.id}@current`)}
                icon={GitCompareArrows}
              >
                {t('common.compareTwo')}
              </LinkButton>
            )}
          </div>
        )}
      </div>
      <div className={DIALOG_FOOTER}>
        {preview.undoable && choice !== 'back' && (
          <Button icon={Undo2} className="mr-auto" onClick={() => openChange('undo', preview.id)}>
            {t(preview.action === 'undo' ? 'common.action.redo' : 'common.action.undo')}
          </Button>
        )}
        <LinkButton href={routes.audit(project)} variant="quiet" icon={ScrollText}>
          {t('web.change.seeAudit')}
        </LinkButton>
        <Button variant={leadsOn ? 'secondary' : 'primary'} autoFocus onClick={finish}>
          {t('web.done')}
        </Button>
      </div>
    </>
  );
}
