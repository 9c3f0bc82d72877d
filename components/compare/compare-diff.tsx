import { Equal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { editionLabels } from '@/messages/labels';
import { DiffView } from '../diff/diff-view';
import type { Note } from '../diff/use-diff-rows';
import { useProjectId } from '../hooks/use-url-state';
import { fetchView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { FindingItem } from '../scoring/finding-item';
import { EmptyState } from '../ui/empty-state';
import { Card } from '../ui/page';
import type { Compared } from './compare-screen';

interface Props {
  compared: Compared;
  /** The finding that the reader has asked to see. */
  focus: { key: string } | null;
}

/** Findings that came or went stand under their lines. One that stayed does so when it is asked for. */
export function CompareDiff({ compared, focus }: Props): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { a, b } = compared;
  const { notes, files } = useMemo(() => {
    const shown = compared.findings
      .filter(({ change, key }) => change !== 'stayed' || key === focus?.key)
      .map((finding): Note => {
        const { key, file, line, change } = finding;
        return {
          key,
          file,
          line,
          side: change === 'gone' ? 'before' : 'after',
          content: <FindingItem finding={finding} placed />,
        };
      });
    return {
      notes: shown,
      files: compared.files.filter(
        ({ name, content }) => content !== 'unchanged' || shown.some(({ file }) => file === name),
      ),
    };
  }, [compared, focus]);
  return (
    <Card>
      {files.length === 0 ? (
        <EmptyState icon={Equal} title={t('review.compare.same')} text={t('review.compare.sameText')} />
      ) : (
        <DiffView
          files={files}
          labels={editionLabels(t, a, b)}
          notes={notes}
          focus={focus}
          loadFile={(file) => fetchView(project, 'comparedFile', { a: a.ref, b: b.ref, file })}
          patchUrl={(file) => downloadUrl(project, 'comparedPatch', { a: a.ref, b: b.ref, file })}
        />
      )}
    </Card>
  );
}
