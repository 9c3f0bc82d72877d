import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Notice } from '@/lib/errors';
import { useViewer } from '../hooks/use-viewer';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Avatar } from './account-menu';

interface Props {
  name: string;
  /** Under the name. */
  text: ReactNode;
  id?: string;
  error: Notice | undefined;
  /** Under the row. */
  more?: ReactNode;
  children: ReactNode;
}

export function PersonRow({ name, text, id, error, more, children }: Props): ReactNode {
  const t = useTranslations('team.people');
  const you = useViewer()?.id === id;
  return (
    <li className="flex flex-col gap-3 p-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Avatar name={name} />
        <div className="min-w-0 flex-1 basis-32">
          <p className="flex items-center gap-2">
            <span className="truncate font-medium">{name}</span>
            {you && <Badge>{t('you')}</Badge>}
          </p>
          <p className="wrap-anywhere text-muted text-xs">{text}</p>
        </div>
        <div className="flex flex-wrap items-center gap-2">{children}</div>
      </div>
      {error && <NoticeCallout tone="bad" notice={error} />}
      {more}
    </li>
  );
}

export function IssuedLink({ email, link }: { email: string; link: string }): ReactNode {
  const t = useTranslations('team.people');
  const [copied, setCopied] = useState<string>();
  return (
    <div className="rounded-lg border border-good/20 bg-good-soft p-3">
      <div className="flex items-end gap-2">
        <label className="wrap-anywhere min-w-0 flex-1 font-medium">
          {t('link', { email })}
          <input
            readOnly
            value={link}
            onFocus={({ target }) => target.select()}
            className="field mt-1.5 font-mono font-normal text-xs"
          />
        </label>
        <Button
          icon={copied === link ? Check : Copy}
          onClick={() => void navigator.clipboard.writeText(link).then(() => setCopied(link))}
        >
          {t(copied === link ? 'copied' : 'copy')}
        </Button>
      </div>
      <output className="mt-2 block text-muted text-xs">{t('linkText')}</output>
    </div>
  );
}
