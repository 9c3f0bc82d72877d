import { clsx } from 'clsx';
import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notice } from '@/lib/errors';
import { useExplain } from '../hooks/use-explain';

const LOOKS = {
  info: { icon: Info, box: 'bg-subtle', mark: 'text-muted' },
  good: { icon: CircleCheck, box: 'border-good/20 bg-good-soft', mark: 'text-good' },
  warn: { icon: TriangleAlert, box: 'border-warn/20 bg-warn-soft', mark: 'text-warn' },
  bad: { icon: CircleX, box: 'border-bad/20 bg-bad-soft', mark: 'text-bad' },
};

interface Props {
  tone: keyof typeof LOOKS;
  icon?: LucideIcon;
  title: string;
  text?: string | null;
  /** What can be done about it. */
  children?: ReactNode;
}

export function Callout({ tone, icon, title, text, children }: Props): ReactNode {
  const look = LOOKS[tone];
  const Icon = icon ?? look.icon;
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx('flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border py-2.5 pr-3 pl-9.5', look.box)}
    >
      <div className="-ml-6.5 flex min-w-0 flex-1 basis-64 gap-2.5">
        <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', look.mark)} />
        <p className="wrap-anywhere min-w-0">
          <span className={clsx(text && 'font-medium')}>{title}</span>{' '}
          {text && <span className="block text-muted">{text}</span>}
        </p>
      </div>
      {children}
    </div>
  );
}

export function NoticeCallout({
  notice,
  about,
  tone,
  children,
}: { notice: Notice; about?: string | undefined } & Pick<Props, 'tone' | 'children'>): ReactNode {
  const { message, hint } = useExplain()(notice, { withButtons: Boolean(children) });
  return (
    <Callout tone={tone} title={about ? `${about}: ${message}` : message} text={hint}>
      {children}
    </Callout>
  );
}

export function NoticeList({ notices, tone }: { notices: Notice[]; tone: Props['tone'] }): ReactNode {
  return notices.map((notice) => <NoticeCallout key={JSON.stringify(notice)} tone={tone} notice={notice} />);
}
