import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setLanguageAction } from '@/app/actions';
import { LANGUAGES, LOCALES, type Locale } from '@/messages/languages';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { NoticeCallout } from '../ui/callout';
import { Card } from '../ui/page';
import { Segmented } from '../ui/segmented';

export function LanguageCard({ chosen }: { chosen: Locale | undefined }): ReactNode {
  const t = useTranslations('web.language');
  const project = useProjectId();
  const choose = useAction((locale: Locale | 'auto') => setLanguageAction(project, locale));
  return (
    <Card title={t('title')}>
      <div className="flex flex-col items-start gap-2 p-3">
        <Segmented
          label={t('title')}
          value={chosen ?? 'auto'}
          options={[
            { value: 'auto', label: t('auto') },
            ...LOCALES.map((locale) => ({ value: locale, label: LANGUAGES[locale], lang: locale })),
          ]}
          onChange={choose.run}
        />
        <p className="text-muted text-xs">{t('text')}</p>
        {choose.error && <NoticeCallout tone="bad" notice={choose.error} />}
      </div>
    </Card>
  );
}
