import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { saveKeptSizeAction } from '@/app/actions';
import { PERSONAL_ID } from '@/lib/projects/project';
import { openRequest } from '../change/request';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Card } from '../ui/page';

const TONES = { absent: 'neutral', outdated: 'warn', installed: 'good', everywhere: 'good' } as const;
const ROW = 'flex flex-wrap items-center justify-between gap-x-8 gap-y-2 p-3';

export function CaptureCard(): ReactNode {
  const t = useTranslations('web.capture');
  return (
    <Card title={t('title')}>
      <div className="divide-y">
        <p className="p-3 text-muted">{t('text')}</p>
        <Hook />
        <KeptSize />
      </div>
    </Card>
  );
}

function Hook(): ReactNode {
  const t = useTranslations('web.capture');
  const personal = useProjectId() === PERSONAL_ID;
  const { value, error } = useView('hook', {}, { refresh: 'on-return' });
  const status = value?.everywhere && value.status === 'absent' ? 'everywhere' : value?.status;
  return (
    <div className={ROW}>
      <div className="min-w-0 flex-1 basis-80">
        <h3 className="flex items-center gap-2 font-medium">
          {t('hook')}
          {status && <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>}
        </h3>
        <p className="text-muted">{t(personal ? 'hookPersonal' : 'hookText')}</p>
      </div>
      {error && <NoticeCallout tone="bad" notice={error} />}
      <div className="flex gap-2">
        {(status === 'absent' || status === 'outdated') && (
          <Button onClick={() => openRequest({ kind: 'hook.install' })}>
            {t(status === 'absent' ? 'install' : 'update')}
          </Button>
        )}
        {(status === 'installed' || status === 'outdated') && (
          <Button onClick={() => openRequest({ kind: 'hook.uninstall' })}>{t('uninstall')}</Button>
        )}
      </div>
    </div>
  );
}

function KeptSize(): ReactNode {
  const t = useTranslations('web.capture');
  const project = useProjectId();
  const { value } = useView('keptSize', {}, { refresh: 'on-return' });
  const save = useAction((megabytes: number) => saveKeptSizeAction(project, megabytes));
  return (
    <form
      className={ROW}
      onSubmit={(event) => {
        event.preventDefault();
        save.run(Number(new FormData(event.currentTarget).get('size')));
      }}
    >
      <div className="min-w-0 flex-1 basis-80">
        <h3 className="font-medium">{t('size')}</h3>
        <p className="text-muted">{t('sizeText')}</p>
      </div>
      <div className="flex items-center gap-2">
        <label className="flex items-center gap-2 text-muted">
          <input
            key={value}
            name="size"
            type="number"
            min={1}
            required
            defaultValue={value}
            className="field w-24 text-ink"
          />
          {t('megabytes')}
        </label>
        <Button type="submit" pending={save.pending}>
          {t(save.result && !save.error ? 'saved' : 'save')}
        </Button>
      </div>
      {save.error && <NoticeCallout tone="bad" notice={save.error} />}
    </form>
  );
}
