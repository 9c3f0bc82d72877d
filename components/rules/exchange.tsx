import { Download, Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { requireImportSize } from '@/lib/rules/terms';
import { openRequest } from '../change/request';
import { base64Of } from '../hooks/base64';
import type { Job } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-url-state';
import { downloadUrl } from '../hooks/view-key';
import { Button, buttonClass } from '../ui/button';
import type { Place } from './use-place';

/** Rules into and out of a file in MemoryGraph's format. */
export function Exchange({ job, store }: { job: Job; store: Place['store'] }): ReactNode {
  const t = useTranslations('rules');
  const project = useProjectId();
  const input = useRef<HTMLInputElement>(null);
  const upload = (file: File): void =>
    job.start(async (step) => {
      const { name, size } = file;
      requireImportSize(name, size);
      openRequest(await step(t('importing', { name }), 'uploadRules', { name, base64: await base64Of(file) }));
    });
  return (
    <>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        aria-label={t('importFile')}
        onChange={({ target }) => {
          if (target.files?.[0]) upload(target.files[0]);
          target.value = '';
        }}
      />
      <Button
        need="operator"
        variant="quiet"
        icon={Upload}
        title={t('importFile')}
        onClick={() => input.current?.click()}
      >
        {t('import')}
      </Button>
      <a href={downloadUrl(project, 'rules', { store })} download className={buttonClass({ variant: 'quiet' })}>
        <Download aria-hidden className="size-3.5" />
        {t('export')}
      </a>
    </>
  );
}
