import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages, useTranslations } from 'use-intl';
import { actionLabel } from '@/messages/audit';
import { useView } from '../hooks/use-view';
import { useViewer } from '../hooks/use-viewer';
import { Button } from '../ui/button';
import { FilterSelect } from '../ui/filter-select';
import type { FilterKey, FilterValues } from './filter-keys';
import { clearFilter, setFilter, useFilter, useProjectNames } from './use-filter';

type Options = [string, string][];

const DAYS = [1, 7, 30, 90];
const DATES = 'dates';

/** `skill.rollback` and the like: every action that the catalogue has a name for. */
function actionsIn(names: object, prefix = ''): string[] {
  return Object.entries(names).flatMap(([key, inner]) =>
    typeof inner === 'string' ? [prefix + key] : actionsIn(inner, `${prefix}${key}.`),
  );
}

interface Props {
  filter: FilterValues;
  /** A report has no choice of action or outcome, and always has a period. */
  report?: boolean;
}

export function FilterBar({ filter, report = false }: Props): ReactNode {
  const t = useTranslations();
  const { common, audit } = useMessages();
  const projects = useProjectNames();
  const inAddress = useFilter();
  const { project, commits } = filter;
  const choices = useView('auditChoices', { project, commits }, { refresh: 'on-return' }).value;
  const named = (names: string[] = []): Options => names.map((name) => [name, name]);
  const viewer = useViewer();
  const occurs = (code: string): boolean => !!viewer || !/^(person|settings)\b/.test(code);
  const actions = actionsIn(common.action).filter((action) => occurs(action) && (commits || action !== 'git.commit'));
  const selects: [Exclude<FilterKey, 'q' | 'since' | 'until' | 'commits'>, Options][] = [
    ['project', [...projects]],
    ['kind', Object.entries(audit.kind).filter(([kind]) => occurs(kind))],
    [
      'action',
      [
        ['rollback', t('audit.filter.rollbacks')],
        ...actions.map((action): Options[0] => [action, actionLabel(t, action)]),
      ],
    ],
    ['subject', named(choices?.subjects)],
    ['actor', named(choices?.actors)],
    ['channel', Object.entries(common.channel)],
    ['outcome', Object.entries(common.outcome)],
    ['source', Object.entries(audit.source)],
  ];
  return (
    <fieldset aria-label={t('audit.filter.label')} className="flex min-w-0 flex-wrap items-center gap-1.5 print:hidden">
      <Period filter={filter} any={t(report ? 'audit.filter.thisWeek' : 'audit.filter.anyTime')} />
      {selects
        .filter(([key]) => !report || (key !== 'action' && key !== 'outcome'))
        .map(([key, options]) => (
          <FilterSelect
            key={key}
            label={t(`audit.filter.${key}`)}
            any={t('audit.filter.any')}
            value={filter[key]}
            options={options}
            onChange={(value) => setFilter({ [key]: value })}
          />
        ))}
      {Object.values(inAddress).some(Boolean) && (
        <Button variant="quiet" size="small" icon={X} onClick={clearFilter}>
          {t('audit.filter.clear')}
        </Button>
      )}
    </fieldset>
  );
}

function Period({ filter: { since, until }, any }: { filter: FilterValues; any: string }): ReactNode {
  const t = useTranslations('audit.filter');
  const byDates = Boolean(until) || /^\d{4}-/.test(since ?? '');
  const day = (daysAgo: number): string => new Date(Date.now() - daysAgo * 86_400_000).toLocaleDateString('sv');
  return (
    <>
      <FilterSelect
        label={t('period')}
        any={any}
        value={byDates ? DATES : since}
        options={[...DAYS.map((days): Options[0] => [`${days}d`, t('days', { days })]), [DATES, t('dates')]]}
        onChange={(value) =>
          setFilter(value === DATES ? { since: day(7), until: day(0) } : { since: value, until: '' })
        }
      />
      {byDates &&
        Object.entries({ since, until }).map(([key, value]) => (
          <input
            key={key}
            type="date"
            aria-label={t(key as 'since' | 'until')}
            defaultValue={value}
            // A year is typed a digit at a time, and is not meant until it has four.
            onChange={({ target }) => /^[1-9]\d{3}-/.test(target.value) && setFilter({ [key]: target.value })}
            className="field h-7 w-auto text-xs"
          />
        ))}
    </>
  );
}
