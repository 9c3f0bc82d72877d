'use client';

import { ListChecks, Plus, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Notice } from '@/lib/errors';
import type { RuleList } from '@/lib/rules/list';
import { GLOBAL } from '@/lib/rules/terms';
import { routes } from '@/runtime/routes';
import { RulesSwitch } from '../files/rules-switch';
import { useExplain } from '../hooks/use-explain';
import { useJob } from '../hooks/use-job';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { NoticeCallout, NoticeList } from '../ui/callout';
import { Disclosure } from '../ui/disclosure';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { JobStatus } from '../ui/job-status';
import { LinkButton } from '../ui/link-button';
import { NoMatches } from '../ui/no-matches';
import { Card, Page } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Segmented } from '../ui/segmented';
import { Tabs } from '../ui/tabs';
import { Exchange } from './exchange';
import { OtherTextNote } from './other-text';
import { PastRules } from './past-rules';
import { NEW, openEditor, RuleEditor } from './rule-editor';
import { RuleTable } from './rule-table';
import { StoreLine } from './store-line';
import { type Place, useAskedStore } from './use-place';

const MOST_PROBLEMS_OPEN = 3;
const MOST_PROBLEMS_SHOWN = 200;

export function RulesScreen(): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const store = useAskedStore();
  const job = useJob();
  const { value, error, outdated, retry } = useView('rules', { scope: useUrlValue('scope') || undefined, store });
  const actions = value && !value.failure && (
    <>
      <Exchange job={job} store={store} />
      <Button need="operator" variant="primary" icon={Plus} disabled={outdated} onClick={() => openEditor(NEW)}>
        {t('rules.add')}
      </Button>
    </>
  );
  return (
    <Page title={t('web.nav.rules')} text={t('rules.text')} actions={actions}>
      <RulesSwitch current="rules" />
      {error && (
        <>
          <Failure notice={error} onRetry={retry} />
          <p className="-mt-14 text-center">
            <LinkButton variant="quiet" href={routes.rules(project)}>
              {t('rules.all')}
            </LinkButton>
          </p>
        </>
      )}
      {value && <StoreLine list={value} reading={outdated} />}
      <JobStatus job={job} />
      {value?.failure && <Failure notice={value.failure} onRetry={retry} />}
      {value && !value.failure && <Scopes list={value} place={{ scope: value.scope, store }} />}
    </Page>
  );
}

function Scopes({ list, place }: { list: RuleList; place: Place }): ReactNode {
  const t = useTranslations('rules');
  const editing = useUrlValue('edit');
  const { scopes, scope, rules, unreachable } = list;
  const edited = rules.find((rule) => rule.group === editing);
  const hidden = unreachable && scopes.every(({ active, removed }) => active + removed === 0);
  return (
    <>
      {hidden ? (
        <Unreachable notice={unreachable} />
      ) : (
        <>
          {unreachable && <NoticeCallout tone="warn" notice={unreachable} />}
          <Tabs
            wrap
            label={t('scopes')}
            value={scope}
            tabs={scopes.map(({ name, active }) => ({ value: name, label: name, count: active }))}
            onChange={(next) => setUrlState({ scope: next, q: null, at: null }, 'push')}
          />
          {scope === GLOBAL && list.store.kind === 'built-in' && (
            <NoticeCallout tone="info" notice={{ code: 'rule-global-inert', params: {} }} />
          )}
          {list.otherText && <OtherTextNote other={list.otherText} />}
          <Problems problems={list.problems} />
          {rules.length > 0 ? <Rules key={scope} list={list} place={place} /> : <NoRules list={list} />}
        </>
      )}
      {(edited || editing === NEW) && <RuleEditor key={editing} place={place} rule={edited} />}
    </>
  );
}

function Unreachable({ notice }: { notice: Notice }): ReactNode {
  const t = useTranslations('rules.store');
  const { message, hint } = useExplain()(notice);
  return (
    <Card>
      <EmptyState icon={Unplug} title={message} text={hint}>
        <Button onClick={() => setUrlState({ store: 'built-in' }, 'push')}>{t('useBuiltIn')}</Button>
      </EmptyState>
    </Card>
  );
}

function Problems({ problems }: { problems: Notice[] }): ReactNode {
  const t = useTranslations('rules');
  const list = <NoticeList tone="warn" notices={problems.slice(0, MOST_PROBLEMS_SHOWN)} />;
  if (problems.length <= MOST_PROBLEMS_OPEN) return list;
  return (
    <Disclosure title={t('problems', { count: problems.length })}>
      <div className="flex flex-col gap-2">{list}</div>
    </Disclosure>
  );
}

function NoRules({ list: { scope, scopes, otherText } }: { list: RuleList }): ReactNode {
  const t = useTranslations('rules');
  const project = useProjectId();
  return (
    <Card>
      <EmptyState
        icon={ListChecks}
        title={t(otherText ? 'emptyStore' : 'empty', { scope })}
        text={t(scopes.length > 1 ? 'emptyText' : 'emptyAgents')}
      >
        <Button need="operator" icon={Plus} onClick={() => openEditor(NEW)}>
          {t('addFirst')}
        </Button>
        <LinkButton href={routes.files(project)}>{t('toFiles')}</LinkButton>
      </EmptyState>
    </Card>
  );
}

function Rules({ list: { rules }, place }: { list: RuleList; place: Place }): ReactNode {
  const t = useTranslations('rules');
  const query = useUrlValue('q');
  const asked = useUrlValue('show');
  const counts = {
    active: rules.filter((rule) => rule.active).length,
    removed: rules.filter((rule) => !rule.active).length,
    past: 1,
  };
  const choices = (['active', 'removed', 'past'] as const).filter((each) => each === 'active' || counts[each] > 0);
  const show = choices.find((each) => each === asked) ?? 'active';
  const listed = rules.filter((rule) => rule.active === (show === 'active'));
  const found = listed.filter((rule) =>
    matchesQuery(query, [rule.text, rule.category, rule.group, `P${rule.priority}`, rule.actor]),
  );
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Search label={t('search')} />
        <Segmented
          label={t('show.label')}
          value={show}
          options={choices.map((value) => ({ value, label: t(`show.${value}`, { count: counts[value] }) }))}
          onChange={(next) => setUrlState({ show: next === 'active' ? null : next, at: null })}
        />
      </div>
      {show === 'past' ? (
        <PastRules place={place} />
      ) : (
        <Card>
          {found.length > 0 && <RuleTable rules={found} place={place} />}
          {found.length === 0 && listed.length > 0 && <NoMatches query={query} />}
          {listed.length === 0 && <EmptyState icon={ListChecks} title={t('allRemoved')} text={t('allRemovedText')} />}
        </Card>
      )}
    </>
  );
}
