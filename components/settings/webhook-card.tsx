import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { saveWebhookAction, testWebhookAction } from '@/app/team-actions';
import type { Webhook, WebhookStatus } from '@/lib/webhook/settings';
import { useProjectNames } from '../audit/use-filter';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Card } from '../ui/page';
import { Segmented } from '../ui/segmented';
import { Time } from '../ui/time';

export function WebhookCard(): ReactNode {
  const t = useTranslations('team.webhook');
  const project = useProjectNames().get(useProjectId()) ?? '';
  const { value: status } = useView('webhook');
  return (
    <Card
      title={t('title', { project })}
      tools={<Badge tone={status ? 'good' : 'neutral'}>{t(status ? 'on' : 'off')}</Badge>}
    >
      <div className="flex flex-col gap-3 p-3">
        <p className="max-w-3xl text-muted">{t('text')}</p>
        {status !== undefined && <WebhookForm status={status} />}
        {status?.problem && <NoticeCallout tone="warn" notice={status.problem} />}
      </div>
      {status && <Deliveries status={status} />}
    </Card>
  );
}

const UNTYPED = { url: '', secret: '' };

function WebhookForm({ status }: { status: WebhookStatus | null }): ReactNode {
  const t = useTranslations('team.webhook');
  const project = useProjectId();
  const [format, setFormat] = useState(status?.format ?? 'json');
  const [typed, setTyped] = useState(UNTYPED);
  const save = useAction(
    (webhook: Webhook | null) => saveWebhookAction(project, webhook),
    () => setTyped(UNTYPED),
  );
  const fields = [
    { name: 'url', autoComplete: 'off', placeholder: status ? t('saved') : 'https://', required: !status },
    { name: 'secret', autoComplete: 'new-password', type: 'password', placeholder: t(status ? 'saved' : 'optional') },
  ] as const;
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.run({ ...typed, format });
      }}
    >
      {fields.map((field) => (
        <label key={field.name} className="min-w-0 flex-1 basis-56 font-medium">
          {t(field.name)}
          <input
            {...field}
            value={typed[field.name]}
            onChange={({ target }) => setTyped({ ...typed, [field.name]: target.value })}
            spellCheck={false}
            className="field mt-1.5 font-mono font-normal text-xs"
          />
        </label>
      ))}
      <Segmented
        label={t('format')}
        value={format}
        options={(['json', 'slack'] as const).map((value) => ({ value, label: t(`formats.${value}`) }))}
        onChange={setFormat}
      />
      <Button type="submit" variant="primary" pending={save.pending}>
        {t('save')}
      </Button>
      {status && <Button onClick={() => save.run(null)}>{t('remove')}</Button>}
      {save.error && (
        <div className="basis-full">
          <NoticeCallout tone="bad" notice={save.error} />
        </div>
      )}
    </form>
  );
}

function Deliveries({ status: { deliveredAt, waiting } }: { status: WebhookStatus }): ReactNode {
  const t = useTranslations('team.webhook');
  const project = useProjectId();
  const test = useAction(() => testWebhookAction(project, null));
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 border-t bg-subtle px-3 py-2">
      <output className="text-muted">
        {waiting > 0 && t('waiting', { count: waiting })}
        {waiting === 0 && deliveredAt && (
          <>
            {t('delivered')} <Time value={deliveredAt} />
          </>
        )}
      </output>
      <Button size="small" pending={test.pending} onClick={test.run}>
        {t('test')}
      </Button>
    </div>
  );
}
