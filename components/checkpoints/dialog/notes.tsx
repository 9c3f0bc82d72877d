import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { shortCommit } from '@/lib/checkpoints/names';
import type { PartProps } from '../../change/domains';
import { Disclosure } from '../../ui/disclosure';
import { detailsOf } from './details';

export function Notes({ preview, request, amend }: PartProps): ReactNode {
  const t = useTranslations();
  const { commits, state = [] } = detailsOf(preview);
  const { action } = preview;
  const direction = action === 'checkpoint.restore' || action === 'checkpoint.pick' ? 'returning' : 'leaving';
  const unlisted = commits?.count ? commits.count - commits.listed.length : 0;
  return (
    <>
      {commits && commits.listed.length > 0 && (
        <Disclosure title={t(`web.repository.commits.${direction}`, { count: commits.count ?? -1 })}>
          <ul className="text-xs">
            {commits.listed.map(({ id, subject }) => (
              <li key={id} className="flex gap-2.5">
                <span className="shrink-0 font-mono text-muted">{shortCommit(id)}</span>
                {subject}
              </li>
            ))}
            {unlisted > 0 && <li className="text-muted">{t('web.change.andMore', { count: unlisted })}</li>}
          </ul>
        </Disclosure>
      )}
      {state.length > 0 && (
        <Disclosure title={t('web.repository.state', { count: state.length })}>
          <ul className="text-xs">
            {state.map(({ kind, path }) => (
              <li key={`${kind} ${path}`}>{t(`common.stateChange.${kind}`, { path })}</li>
            ))}
          </ul>
        </Disclosure>
      )}
      {request.kind === 'checkpoint.rollback' && (
        <>
          {state.some(({ kind }) => kind === 'learnings') && (
            <label className="mt-1.5 flex flex-col gap-1">
              <span className="font-medium">{t('web.repository.insights')}</span>
              <textarea
                className="field field-sizing-content h-auto max-h-32 min-h-8 resize-none py-1.5"
                placeholder={t('web.repository.insightsPlaceholder')}
                value={request.insights ?? ''}
                onChange={({ target }) => amend({ ...request, insights: target.value }, 'typing')}
              />
            </label>
          )}
          <p className="mt-1 text-muted text-xs">{t('common.whenToRollBack')}</p>
        </>
      )}
    </>
  );
}
