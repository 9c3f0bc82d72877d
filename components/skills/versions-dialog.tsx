import { Equal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { versionLabel } from '@/messages/labels';
import { DiffView } from '../diff/diff-view';
import { setUrlState, useProjectId } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { Dialog } from '../ui/dialog';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';

interface Props {
  name: string;
  /** The skill or instruction file, and two of its versions. */
  pair: Record<'of' | 'a' | 'b', string>;
}

/** The text of two versions side by side, without scores. */
export function VersionsDialog({ name, pair }: Props): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { value: files, error, retry } = useView('versions', pair, { refresh: 'on-return' });
  return (
    <Dialog
      title={t('web.files.changesIn', { name })}
      size="wide"
      onClose={() => setUrlState({ of: null, a: null, b: null })}
    >
      {error && <Failure notice={error} onRetry={retry} />}
      {!error && !files && <Loading label={t('web.files.comparing')} />}
      {files?.length === 0 && <EmptyState icon={Equal} title={t('web.files.same')} />}
      {files && files.length > 0 && (
        <DiffView
          files={files}
          labels={[versionLabel(t, pair.a), versionLabel(t, pair.b)]}
          loadFile={(file) => fetchView(project, 'versionsFile', { ...pair, file })}
          patchUrl={(file) => downloadUrl(project, 'versionsPatch', { ...pair, file })}
        >
          <div className="-mt-px" />
        </DiffView>
      )}
    </Dialog>
  );
}
