import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { taskOfSubject } from '@/lib/checkpoints/names';
import type { RequestOf } from '@/lib/checkpoints/requests';
import type { PartProps } from '../../change/domains';
import { Segmented } from '../../ui/segmented';
import { detailsOf } from './details';

type Props<R> = Omit<PartProps, 'request'> & { request: R };

export function Options({ request, ...rest }: PartProps): ReactNode {
  switch (request.kind) {
    case 'checkpoint.rollback':
      return <RollbackOptions request={request} {...rest} />;
    case 'checkpoint.create':
      return <CreateOptions request={request} {...rest} />;
    case 'checkpoint.revert':
      return <RevertOptions request={request} {...rest} />;
    case 'checkpoint.branch':
      return <BranchOptions request={request} {...rest} />;
    default:
      return null;
  }
}

function Bar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2.5 sm:px-5">{children}</div>
  );
}

function RollbackOptions({ request, amend }: Props<RequestOf<'checkpoint.rollback'>>): ReactNode {
  const t = useTranslations('web.repository.mode');
  const mode = request.hard ? 'hard' : 'soft';
  return (
    <Bar>
      <Segmented
        label={t('label')}
        value={mode}
        options={(['soft', 'hard'] as const).map((value) => ({ value, label: t(value) }))}
        onChange={(next) => amend({ ...request, hard: next === 'hard' })}
      />
      <p className="min-w-0 flex-1 basis-40 text-muted">{t(`${mode}Text`)}</p>
    </Bar>
  );
}

function CreateOptions({ request, amend, preview }: Props<RequestOf<'checkpoint.create'>>): ReactNode {
  const t = useTranslations('web.repository.create');
  const { phase, build, ...plain } = request;
  const [phaseText, setPhaseText] = useState(String(phase ?? detailsOf(preview).progress?.before.phase ?? 1));
  const kind = phase === undefined ? (build ? 'build' : 'manual') : 'phase';
  const fields = { manual: {}, phase: { phase: Number(phaseText) }, build: { build: true } };
  return (
    <Bar>
      <Segmented
        label={t('label')}
        value={kind}
        options={(['manual', 'phase', 'build'] as const).map((value) => ({ value, label: t(value) }))}
        onChange={(next) => amend({ ...plain, ...fields[next] })}
      />
      {kind === 'phase' && (
        <input
          type="number"
          min={1}
          max={999}
          aria-label={t('phaseNumber')}
          className="field w-20"
          value={phaseText}
          onChange={({ target }) => {
            setPhaseText(target.value);
            amend({ ...plain, phase: Number(target.value) }, 'typing');
          }}
        />
      )}
      {kind === 'build' && (
        <input
          aria-label={t('version')}
          placeholder={t('version')}
          className="field w-36"
          value={typeof build === 'string' ? build : ''}
          onChange={({ target }) => amend({ ...plain, build: target.value || true }, 'typing')}
        />
      )}
      {preview.checks.some(({ code }) => code === 'work-committed') && (
        <label className="flex items-center gap-2 text-muted sm:ml-auto">
          <input
            type="checkbox"
            className="tick"
            checked={request.skipHooks ?? false}
            onChange={({ target }) => amend({ ...request, skipHooks: target.checked })}
          />
          {t('skipHooks')}
        </label>
      )}
    </Bar>
  );
}

/** A commit that belongs to a task can be taken back alone, or with the rest of the task. */
function RevertOptions({ request, amend, preview }: Props<RequestOf<'checkpoint.revert'>>): ReactNode {
  const t = useTranslations('web.repository.revert');
  const [{ commit, task }] = useState({
    commit: request.target,
    task: taskOfSubject(detailsOf(preview).commits?.listed[0]?.subject ?? ''),
  });
  if (!task || task === commit) return null;
  return (
    <Bar>
      <Segmented
        label={t('label')}
        value={request.target}
        options={[
          { value: commit, label: t('commit') },
          { value: task, label: t('task', { task }) },
        ]}
        onChange={(target) => amend({ ...request, target, resolutions: undefined })}
      />
    </Bar>
  );
}

function BranchOptions({ request, amend, preview }: Props<RequestOf<'checkpoint.branch'>>): ReactNode {
  const t = useTranslations('web.repository');
  return (
    <Bar>
      <label className="flex flex-1 items-center gap-3">
        <span className="whitespace-nowrap font-medium">{t('branchName')}</span>
        <input
          className="field font-mono text-xs"
          value={request.name ?? ''}
          placeholder={preview.to.version ?? ''}
          onChange={({ target }) => amend({ ...request, name: target.value || undefined }, 'typing')}
        />
      </label>
    </Bar>
  );
}
