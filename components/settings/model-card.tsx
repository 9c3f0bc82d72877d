import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { saveModelAction } from '@/app/actions';
import type { ModelStatus, NamedModel } from '@/lib/scoring/model/settings';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Card } from '../ui/page';

export function ModelCard(): ReactNode {
  const t = useTranslations('web.model');
  const { value: status } = useView('model', {}, { refresh: 'on-return' });
  return (
    <div id="model">
      <Card
        title={t('title')}
        tools={<Badge tone={status?.model ? 'good' : 'neutral'}>{status?.model ?? t('none')}</Badge>}
      >
        <div className="flex flex-col gap-3 p-3">
          <p className="max-w-3xl text-muted">{t('text')}</p>
          {status?.fromEnvironment && <p>{t('fromEnvironment')}</p>}
          {status && !status.fromEnvironment && <ModelForm key={JSON.stringify(status)} status={status} />}
        </div>
      </Card>
    </div>
  );
}

function ModelForm({ status }: { status: ModelStatus }): ReactNode {
  const t = useTranslations('web.model');
  const project = useProjectId();
  const save = useAction((model: Record<keyof NamedModel, string> | null) => saveModelAction(project, model));
  const fields = [
    { name: 'model', defaultValue: status.model ?? '', placeholder: t('modelPlaceholder'), required: true },
    { name: 'url', defaultValue: status.url, placeholder: t('urlPlaceholder') },
    { name: 'key', type: 'password', placeholder: t(status.hasKey ? 'keySaved' : 'keyPlaceholder') },
  ] as const;
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.run(Object.fromEntries(new FormData(event.currentTarget)) as Record<keyof NamedModel, string>);
      }}
    >
      {fields.map((field) => (
        <label key={field.name} className="min-w-0 flex-1 basis-56 font-medium">
          {t(field.name)}
          <input
            {...field}
            autoComplete="off"
            spellCheck={false}
            className="field mt-1.5 font-mono font-normal text-xs"
          />
        </label>
      ))}
      <Button type="submit" variant="primary" pending={save.pending}>
        {t('save')}
      </Button>
      {status.model && <Button onClick={() => save.run(null)}>{t('remove')}</Button>}
      {save.error && (
        <div className="basis-full">
          <NoticeCallout tone="bad" notice={save.error} />
        </div>
      )}
    </form>
  );
}
