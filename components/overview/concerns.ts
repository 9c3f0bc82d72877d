import {
  CirclePause,
  GitBranch,
  type LucideIcon,
  PencilLine,
  Repeat2,
  ShieldAlert,
  ShieldX,
  TrendingDown,
  Users,
} from 'lucide-react';
import type { ViewData } from '@/app/_server/views';
import type { Chain } from '@/lib/audit/chains';
import type { Attention, Gap } from '@/lib/overview/attention';
import type { Translate } from '@/messages';
import { actorLabel, chainLabel, subjectName } from '@/messages/audit';
import { explain } from '@/messages/explain';
import { routes, withQuery } from '@/runtime/routes';
import type { Tone } from '../ui/badge';

/** Something that needs a look, and the way to its fix. */
export interface Concern {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  note?: string | null | undefined;
  projectId: string;
  time?: number | string | undefined;
  fix: string;
  href: string;
}

interface Sources {
  attention: Attention;
  health: ViewData<'health'> | undefined;
  chains: Chain[];
  gaps: Gap[];
  projects: Map<string, string>;
}

/** The gravest first. */
export function concernsIn(t: Translate, { attention, health, chains, gaps, projects }: Sources): Concern[] {
  const { ailing = [], alerts = [] } = health ?? {};
  const alerted = new Set(alerts.map(({ id }) => id));
  const say = (
    name:
      | 'interrupted'
      | 'broken'
      | 'alert'
      | 'gate'
      | 'hard'
      | 'repeated'
      | 'fell'
      | 'silent'
      | 'unconfirmed'
      | 'unsaved',
    params: Record<string, string | number>,
  ): Pick<Concern, 'title' | 'fix'> => ({
    title: t(`overview.concern.${name}`, params),
    fix: t(`overview.fix.${name}`),
  });
  return [
    ...attention.interrupted.map(
      ({ projectId, operation, name, time }): Concern => ({
        ...say('interrupted', { name }),
        tone: 'bad',
        icon: CirclePause,
        projectId,
        time,
        href: withQuery(routes.overview(projectId), { recover: operation }),
      }),
    ),
    ...chains.flatMap((chain) =>
      chain.breaks
        .filter(({ acknowledged }) => !acknowledged)
        .slice(0, 1)
        .map(
          (first): Concern => ({
            ...say('broken', { name: chainLabel(t, chain) }),
            tone: 'bad',
            icon: ShieldX,
            note: explain(t, first).message,
            projectId: chain.projectId,
            time: first.time,
            href: routes.audit(chain.projectId, { tab: 'integrity' }),
          }),
        ),
    ),
    ...alerts.map(
      ({ projectId, kind, id, name, time, lastGood }): Concern => ({
        ...say('alert', { name }),
        tone: 'bad',
        icon: ShieldAlert,
        projectId,
        time,
        ...(!lastGood && { fix: t('overview.fix.gate') }),
        href: withQuery(routes[kind](projectId, id), { rollback: lastGood ?? undefined }),
      }),
    ),
    ...ailing
      .filter(({ id, failsGate }) => failsGate && !alerted.has(id))
      .map(
        ({ projectId, id, name, changedAt }): Concern => ({
          ...say('gate', { name }),
          tone: 'bad',
          icon: ShieldAlert,
          projectId,
          time: changedAt,
          href: routes.evaluate(projectId, id),
        }),
      ),
    ...attention.unreviewed.map(
      (entry): Concern => ({
        ...say('hard', { name: subjectName(entry, projects), actor: actorLabel(t, entry) ?? t('audit.nobodyNamed') }),
        tone: 'warn',
        icon: GitBranch,
        note: entry.reason,
        projectId: entry.projectId,
        time: entry.time,
        href: routes.audit(entry.projectId, { entry: String(entry.id) }),
      }),
    ),
    ...attention.repeated.map(
      ({ count, latest }): Concern => ({
        ...say('repeated', { name: subjectName(latest, projects), count }),
        tone: 'warn',
        icon: Repeat2,
        note: latest.reason,
        projectId: latest.projectId,
        time: latest.time,
        href: rollbacksOf(latest, '7d'),
      }),
    ),
    ...ailing.flatMap(({ projectId, id, name, changedAt, fell, failsGate }): Concern[] =>
      fell && !failsGate
        ? [
            {
              ...say('fell', { name, from: fell.from, to: fell.to }),
              tone: 'warn',
              icon: TrendingDown,
              projectId,
              time: changedAt,
              href: routes.compare(projectId, `${id}@${fell.previous}`, `${id}@current`),
            },
          ]
        : [],
    ),
    ...gaps.flatMap(({ projectId, ...gap }) =>
      (['unconfirmed', 'silent'] as const)
        .filter((kind) => gap[kind].length > 0)
        .map(
          (kind): Concern => ({
            ...say(kind, { count: gap[kind].length }),
            tone: 'neutral',
            icon: Users,
            note: gap[kind].join(', '),
            projectId,
            href: routes.audit(projectId, { tab: 'team' }),
          }),
        ),
    ),
    ...ailing
      .filter(({ id, unsaved }) => unsaved && !alerted.has(id))
      .map(
        ({ projectId, id, name, changedAt }): Concern => ({
          ...say('unsaved', { name }),
          tone: 'neutral',
          icon: PencilLine,
          projectId,
          time: changedAt,
          href: withQuery(routes.skill(projectId, id), { snapshot: 'now' }),
        }),
      ),
  ];
}

/** The audit page, narrowed to the rollbacks of an entry's subject. */
export function rollbacksOf({ projectId, subject }: Attention['repeated'][number]['latest'], since: string): string {
  const which = subject.kind === 'repository' ? { kind: subject.kind } : { subject: subject.name };
  return routes.audit(projectId, { project: projectId, action: 'rollback', outcome: 'done', since, ...which });
}
