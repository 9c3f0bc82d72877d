import { GitCompareArrows } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Timeline } from '@/lib/skills/timeline';
import { versionLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-view';
import { Button } from '../ui/button';
import { LinkButton } from '../ui/link-button';

// Choosing on the timeline what to compare.

export interface Picking {
  /** At most two, oldest first. */
  picked: string[];
  toggle: (id: string) => void;
  clear: () => void;
  /** The comparison of two versions; of one, with the version before it, if there is any. */
  hrefOf: (ids: string[]) => string | null;
}

export function usePicking({ skill, versions, modifiedAt }: Timeline): Picking {
  const project = useProjectId();
  const [chosen, setChosen] = useState<string[]>([]);
  const order = [
    ...versions.flatMap(({ id, problem }) => (problem ? [] : [id])),
    ...(modifiedAt === null ? [] : ['current']),
  ];
  return {
    picked: order.filter((id) => chosen.includes(id)),
    toggle: (id) => setChosen(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen.slice(-1), id]),
    clear: () => setChosen([]),
    hrefOf([first = '', second]) {
      const [a, b] = second ? [first, second] : [order[order.indexOf(first) - 1], first];
      return a ? routes.compare(project, `${skill.id}@${a}`, `${skill.id}@${b}`) : null;
    },
  };
}

export function PickBox({ id, picking }: { id: string; picking: Picking }): ReactNode {
  const t = useTranslations();
  return (
    <input
      type="checkbox"
      aria-label={t('web.timeline.pick', { version: versionLabel(t, id) })}
      checked={picking.picked.includes(id)}
      onChange={() => picking.toggle(id)}
      className="block size-3.5 cursor-pointer accent-action"
    />
  );
}

export function ChangesLink({
  id,
  picking,
  children,
}: {
  id: string;
  picking: Picking;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations('web.timeline');
  const href = picking.hrefOf([id]);
  if (!href) return children;
  return (
    <Link
      href={href}
      prefetch={false}
      title={t('whatChanged')}
      className="rounded-xs underline decoration-edge underline-offset-3 hover:text-accent hover:decoration-accent"
    >
      {children}
    </Link>
  );
}

export function PickBar({ picking: { picked, clear, hrefOf } }: { picking: Picking }): ReactNode {
  const t = useTranslations();
  if (picked.length === 0) return null;
  const [a = '', b = ''] = picked.map((id) => versionLabel(t, id));
  const href = b && hrefOf(picked);
  return (
    <div className="sticky bottom-0 flex min-h-13 flex-wrap items-center gap-2 border-t bg-raised px-3 py-2 shadow-float">
      <output className="wrap-anywhere mr-auto font-medium">
        {b ? `${a} → ${b}` : t('web.timeline.pickAnother', { version: a })}
      </output>
      <Button variant="quiet" onClick={clear}>
        {t('web.cancel')}
      </Button>
      {href && (
        <LinkButton href={href} variant="primary" icon={GitCompareArrows}>
          {t('web.timeline.comparePicked')}
        </LinkButton>
      )}
    </div>
  );
}
