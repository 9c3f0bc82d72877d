import { Pencil, Trash2, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ListedRule } from '@/lib/rules/list';
import { authorLabel } from '@/messages/rules';
import { routes } from '@/runtime/routes';
import { openRequest } from '../change/request';
import { useProjectId } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { useGrowing } from '../ui/growing';
import { Time } from '../ui/time';
import { openEditor } from './rule-editor';
import { Facts, Priority, RULE_TEXT } from './rule-text';
import type { Place } from './use-place';

export function RuleTable({ rules, place }: { rules: ListedRule[]; place: Place }): ReactNode {
  const t = useTranslations('common');
  const { shown, more } = useGrowing(rules);
  return (
    <>
      <table className="data-table table-fixed">
        <thead className="bg-subtle">
          <tr>
            <th className="w-20 max-sm:hidden">{t('rule.column.priority')}</th>
            <th>{t('rule.column.rule')}</th>
            <th className="w-32 max-lg:hidden">{t('rule.column.category')}</th>
            <th className="w-36 max-lg:hidden">{t('column.changed')}</th>
            <th className="w-24">
              <span className="sr-only">{t('column.action')}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map((rule) => (
            <Row key={rule.group} rule={rule} place={place} />
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function Row({ rule, place }: { rule: ListedRule; place: Place }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { group, version, text, category, priority, active, time, troubled } = rule;
  return (
    <tr className="relative hover:bg-subtle">
      <td className="max-sm:hidden">
        <Priority value={priority} />
      </td>
      <td>
        <Link
          href={routes.rule(project, { ...place, rule: group })}
          prefetch={false}
          className={`${RULE_TEXT} line-clamp-3 font-medium outline-none after:absolute after:inset-0 after:-outline-offset-2 focus-visible:after:outline-2 focus-visible:after:outline-accent`}
        >
          {text}
        </Link>
        <Facts>
          <span className="font-mono">{group}</span>
          <span className="font-mono">{t('common.rule.version', { version })}</span>
          <span className="sm:hidden">
            <Priority value={priority} />
          </span>
          <span className="lg:hidden">{category}</span>
          <span className="lg:hidden">
            <Time value={time} />
          </span>
          {troubled && (
            <Badge tone="warn" icon={TriangleAlert}>
              {t('rules.problem')}
            </Badge>
          )}
        </Facts>
      </td>
      <td className="truncate text-muted max-lg:hidden">{category}</td>
      <td className="text-muted max-lg:hidden">
        <span className="relative">
          <Time value={time} />
        </span>
        <p className="truncate text-xs">{authorLabel(t, rule)}</p>
      </td>
      <td className="pl-0">
        <div className="relative ml-auto flex w-fit">
          {active ? (
            <>
              <Button
                need="operator"
                variant="quiet"
                size="small"
                icon={Pencil}
                title={t('rules.edit')}
                aria-label={t('rules.editNamed', { group })}
                onClick={() => openEditor(group)}
              />
              <Button
                need="operator"
                variant="quiet"
                size="small"
                icon={Trash2}
                title={t('rules.remove')}
                aria-label={t('rules.removeNamed', { group })}
                onClick={() => openRequest({ kind: 'rule.remove', ...place, group })}
              />
            </>
          ) : (
            <Button
              need="operator"
              size="small"
              aria-label={t('rules.reviveNamed', { group })}
              onClick={() => openRequest({ kind: 'rule.rollback', ...place, group, version: String(version) })}
            >
              {t('rules.revive')}
            </Button>
          )}
        </div>
      </td>
    </tr>
  );
}
