import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { BackstepError } from '@/lib/errors';
import { LIMITS, MB } from '@/lib/limits';
import { base64Of } from '../hooks/base64';
import { type Step, useJob } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { DIALOG_FOOTER, Dialog } from '../ui/dialog';
import { Segmented } from '../ui/segmented';

const KINDS = ['skill', 'file', 'upload', 'paste'] as const;

interface Props {
  title: string;
  onPick: (ref: string) => void;
  onClose: () => void;
}

/** Picks a side that is not on this skill's timeline. */
export function SourceDialog({ title, onPick, onClose }: Props): ReactNode {
  const t = useTranslations('review.source');
  const project = useProjectId();
  const [kind, setKind] = useState<(typeof KINDS)[number]>('skill');
  const skills = useView('skills', {}, { refresh: 'on-return' }).value?.skills.filter(({ deleted }) => !deleted);
  const job = useJob();

  const refOf = async (value: FormDataEntryValue, step: Step): Promise<string> => {
    if (kind === 'skill') return `${value}@current`;
    if (kind === 'file') {
      const ref = `file:${String(value).trim()}`;
      const { error } = await fetchView(project, 'evaluation', { of: ref });
      if (error) throw new BackstepError(error.code, error.params);
      return ref;
    }
    const file = typeof value === 'string' ? new File([value], t('pasted')) : value;
    if (file.size > LIMITS.skillFileBytes)
      throw new BackstepError('skill-file-too-large', { path: file.name, limit: LIMITS.skillFileBytes / MB });
    return step('', 'upload', { name: file.name, base64: await base64Of(file) });
  };
  const field = { id: 'source', name: 'source', required: true };
  return (
    <Dialog title={title} size="narrow" onClose={onClose}>
      <form
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          const value = new FormData(event.currentTarget).get('source') ?? '';
          job.start(async (step) => onPick(await refOf(value, step)));
        }}
      >
        <div className="flex flex-col items-start gap-3 overflow-y-auto p-4 sm:px-5">
          <Segmented
            label={t('kind')}
            value={kind}
            onChange={setKind}
            options={KINDS.map((value) => ({ value, label: t(`${value}.tab`) }))}
          />
          <div key={kind} className="flex w-full flex-col gap-1.5">
            <label htmlFor="source" className="font-medium">
              {t(`${kind}.label`)}
            </label>
            {kind === 'skill' && (
              <select {...field} className="field">
                {skills
                  ?.toSorted((a, b) => a.name.localeCompare(b.name))
                  .map(({ id, name, path }) => (
                    <option key={id} value={id}>{`${name} · ${path}`}</option>
                  ))}
              </select>
            )}
            {kind === 'file' && (
              <input
                {...field}
                spellCheck={false}
                placeholder={t('file.placeholder')}
                className="field font-mono text-xs"
              />
            )}
            {kind === 'upload' && (
              <input
                {...field}
                type="file"
                className="rounded-lg border border-edge border-dashed p-5 text-muted file:mr-3 file:cursor-pointer file:font-medium file:text-accent"
              />
            )}
            {kind === 'paste' && (
              <textarea {...field} spellCheck={false} className="field h-52 py-2 font-mono text-xs" />
            )}
            {job.error && <NoticeCallout tone="bad" notice={job.error} />}
          </div>
        </div>
        <div className={DIALOG_FOOTER}>
          <Button
            need={kind === 'upload' || kind === 'paste' ? 'operator' : undefined}
            type="submit"
            variant="primary"
            pending={job.progress !== null}
          >
            {t('use')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
