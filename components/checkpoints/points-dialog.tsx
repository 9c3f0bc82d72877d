import { ArrowLeftRight, Equal, History } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { shortCommit, WORK_TREE } from '@/lib/checkpoints/names';
import type { Repository } from '@/lib/checkpoints/overview';
import type { ListedCommit } from '@/lib/git/commits';
import type { PlanRequest } from '@/lib/plans';
import { openRequest } from '../change/request';
import { DiffView } from '../diff/diff-view';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { Button } from '../ui/button';
import { DIALOG_FOOTER, Dialog } from '../ui/dialog';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Time } from '../ui/time';
import { closePoints, openPoints, revisionOf } from './points';

/** The files that differ between two points of the repository. */
export function PointsDialog({ repository }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const points = { from: useUrlValue('from') || undefined, to: useUrlValue('to') };
  const view = useView('points', points, { refresh: 'on-return' });
  const value = view.outdated ? undefined : view.value;
  const from = points.from ?? (value?.from ? revisionOf(value.from.id) : '');
  const labelOf = (point: string): string => {
    if (point === WORK_TREE) return t('checkpoints.points.now');
    return /^[0-9a-f]{12,}$/.test(point) ? shortCommit(point) : point || t('common.nothing');
  };
  const goOn = (request: PlanRequest): void => {
    closePoints();
    openRequest(request);
  };
  const abandoned = repository.checkpoints.some((each) => each.abandoned && [each.name, each.revision].includes(from));
  const field = { repository, labelOf };
  return (
    <Dialog title={t('checkpoints.points.title')} size="wide" onClose={closePoints}>
      <div className="grid shrink-0 grid-cols-[1fr_auto_1fr] items-start gap-1 px-4 py-3 sm:gap-3 sm:px-5">
        <PointField
          {...field}
          side="from"
          point={from}
          commit={value?.from}
          onChange={(next) => openPoints({ ...points, from: next })}
        />
        <Button
          variant="quiet"
          icon={ArrowLeftRight}
          className="mt-5.5"
          aria-label={t('checkpoints.points.swap')}
          title={t('checkpoints.points.swap')}
          disabled={!from}
          onClick={() => openPoints({ from: points.to, to: from })}
        />
        <PointField
          {...field}
          side="to"
          point={points.to}
          commit={value?.to}
          onChange={(next) => openPoints({ from: from || undefined, to: next })}
        />
      </div>
      {value?.files.length ? (
        <DiffView
          files={value.files}
          labels={[labelOf(from), labelOf(points.to)]}
          loadFile={(file) => fetchView(project, 'pointsFile', { ...points, file })}
          patchUrl={(file) => downloadUrl(project, 'pointsPatch', { ...points, file })}
        >
          <div />
        </DiffView>
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto border-t">
          {value && <EmptyState icon={Equal} title={t('checkpoints.points.same')} />}
          {!value && view.error && !view.outdated && <Failure notice={view.error} onRetry={view.retry} />}
          {!value && (!view.error || view.outdated) && <Loading label={t('checkpoints.reading')} />}
        </div>
      )}
      <div className={DIALOG_FOOTER}>
        {value?.to && !points.from && (
          <Button need="operator" onClick={() => goOn({ kind: 'checkpoint.revert', target: points.to })}>
            {t('common.confirm.checkpoint.revert', { to: labelOf(points.to) })}
          </Button>
        )}
        {value?.from && value.from.id !== repository.head?.id && (
          <Button need="operator" icon={History} onClick={() => goOn({ kind: 'checkpoint.rollback', target: from })}>
            {t(`common.confirm.checkpoint.${abandoned ? 'forward' : 'rollback'}`, { to: labelOf(from) })}
          </Button>
        )}
        <Button variant="primary" onClick={closePoints}>
          {t('web.done')}
        </Button>
      </div>
    </Dialog>
  );
}

interface FieldProps {
  repository: Repository;
  labelOf: (point: string) => string;
  side: 'from' | 'to';
  point: string;
  commit: ListedCommit | null | undefined;
  onChange: (point: string) => void;
}

/** Takes any revision, and suggests the checkpoints and backups. */
function PointField({ repository, labelOf, side, point, commit, onChange }: FieldProps): ReactNode {
  const t = useTranslations();
  const list = useId();
  const [shown, now] = [point && labelOf(point), labelOf(WORK_TREE)];
  const suggested = [now, 'HEAD', ...[...repository.checkpoints, ...repository.backups].map(({ name }) => name)];
  const take = (text: string): void => {
    if (text && text !== shown) onChange(text === now ? WORK_TREE : text);
  };
  return (
    <div className="min-w-0">
      <label className="block font-medium text-muted text-xs">
        {t(`common.column.${side}`)}
        <input
          key={point}
          list={list}
          defaultValue={shown}
          placeholder={t('checkpoints.points.placeholder')}
          spellCheck={false}
          className="field mt-1 font-mono text-ink"
          onChange={({ target, nativeEvent }) => {
            // A suggestion applies at once; what is typed waits for Enter.
            if (!/^(insertText|delete)/.test((nativeEvent as InputEvent).inputType ?? '')) take(target.value.trim());
          }}
          onBlur={({ target }) => take(target.value.trim())}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && take(currentTarget.value.trim())}
        />
      </label>
      <datalist id={list}>
        {suggested.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <p className="mt-1 h-4.5 truncate text-muted text-xs">
        {commit && (
          <>
            {commit.subject} · {commit.author} · <Time value={commit.time} />
          </>
        )}
      </p>
    </div>
  );
}
