import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import type { Job, Step } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { LinkButton } from '../ui/link-button';

interface Props {
  model: string | null;
  label: string;
  job: Job;
  work: (step: Step) => Promise<void>;
}

/** The only thing in the dashboard that sends a skill anywhere. Until a model is named, it leads to Settings. */
export function ModelButton({ model, label, job, work }: Props): ReactNode {
  const t = useTranslations('review');
  const project = useProjectId();
  if (!model) {
    return (
      <LinkButton need="server" href={`${routes.settings(project)}#model`} variant="quiet" size="small" icon={Sparkles}>
        {t('nameModel')}
      </LinkButton>
    );
  }
  return (
    <Button
      need="operator"
      size="small"
      icon={Sparkles}
      title={t('sends', { model })}
      disabled={job.progress !== null}
      onClick={() => job.start(work)}
    >
      {label}
    </Button>
  );
}
