import { GitCompareArrows } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Timeline } from '@/lib/skills/timeline';
import { versionLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { LinkButton } from '../ui/link-button';
import { PickBar, PickBox, type Picked, usePicked } from '../ui/picking';

export interface Picking extends Picked<string> {
  /** Oldest first. */
  inOrder: string[];
  /** The comparison of two versions; of one, with the version before it, if there is any. */
  hrefOf: (ids: string[]) => string | null;
}

export function usePicking({ skill, versions, modifiedAt }: Timeline): Picking {
  const project = useProjectId();
  const picked = usePicked<string>(String);
  const order = [
    ...versions.flatMap(({ id, problem }) => (problem ? [] : [id])),
    ...(modifiedAt === null ? [] : ['current']),
  ];
  return {
    ...picked,
    inOrder: order.filter(picked.has),
    hrefOf([first = '', second]) {
      const [a, b] = second ? [first, second] : [order[order.indexOf(first) - 1], first];
      if (!a) return null;
      return skill.kind === 'file'
        ? routes.file(project, skill.id, { a, b })
        : routes.compare(project, `${skill.id}@${a}`, `${skill.id}@${b}`);
    },
  };
}

export function VersionBox({ id, picking }: { id: string; picking: Picking }): ReactNode {
  return <PickBox item={id} label={versionLabel(useTranslations(), id)} picked={picking} />;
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
    <Link href={href} prefetch={false} title={t('whatChanged')} className="text-link">
      {children}
    </Link>
  );
}

export function VersionsBar({ picking: { inOrder, clear, hrefOf } }: { picking: Picking }): ReactNode {
  const t = useTranslations();
  return (
    <PickBar labels={inOrder.map((id) => versionLabel(t, id))} onClear={clear}>
      <LinkButton href={hrefOf(inOrder) ?? ''} variant="primary" icon={GitCompareArrows}>
        {t('web.timeline.comparePicked')}
      </LinkButton>
    </PickBar>
  );
}
