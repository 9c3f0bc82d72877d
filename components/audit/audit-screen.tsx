'use client';

import { ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Chain } from '@/lib/audit/chains';
import { chainLabel } from '@/messages/audit';
import { useEarlyImport } from '../hooks/use-early-import';
import { useExplain } from '../hooks/use-explain';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { Callout, NoticeList } from '../ui/callout';
import { Page } from '../ui/page';
import { Tabs } from '../ui/tabs';
import { ExportMenu } from './export-menu';
import { HistoryTab } from './history-tab';
import { IntegrityTab } from './integrity-tab';
import { ReportTab } from './report-tab';
import { TeamTab } from './team-tab';
import { useProjectNames } from './use-filter';

const TABS = ['history', 'report', 'integrity', 'team'] as const;
type Tab = (typeof TABS)[number];

const loadDialog = (): Promise<typeof import('./entry-dialog')> => import('./entry-dialog');
const showTab = (tab: Tab): void => setUrlState({ tab: tab === 'history' ? null : tab }, 'push');

export function AuditScreen(): ReactNode {
  const t = useTranslations();
  const [named, entry, project] = [useUrlValue('tab'), useUrlValue('entry'), useUrlValue('project')];
  const tab = TABS.find((each) => each === named) ?? 'history';
  const dialog = useEarlyImport(loadDialog, entry !== '');
  // Only a report narrows integrity to its project. Elsewhere no filter may hide a break.
  const chains = useView('integrity', { project: tab === 'report' ? project : undefined }, { refresh: 'survey' });
  const broken = chains.value?.filter(({ breaks }) => breaks.length > 0) ?? [];
  // Remarks on single lines wait in the Integrity tab. A whole log that is missing from the list must be said here.
  const remarks = chains.value?.flatMap((chain) => chain.remarks).filter(({ code }) => !code.startsWith('log-')) ?? [];
  const unread = [...new Map(remarks.map((remark) => [JSON.stringify(remark), remark])).values()];
  return (
    <Page
      title={t('web.nav.audit')}
      text={<p className="print:hidden">{t('audit.text')}</p>}
      actions={
        <div className="flex flex-wrap items-center gap-2 print:hidden">
          {chains.value && broken.length === 0 && <Verified chains={chains.value} />}
          <ExportMenu />
        </div>
      }
    >
      <div className="print:hidden">
        <Tabs
          label={t('audit.tabs')}
          value={tab}
          tabs={TABS.map((value) => ({
            value,
            label: t(`audit.tab.${value}`),
            count: value === 'integrity' ? broken.length : 0,
          }))}
          onChange={showTab}
        />
      </div>
      {(tab === 'history' || tab === 'report') && <Broken chains={broken} />}
      {(tab === 'history' || tab === 'report') && <NoticeList tone="warn" notices={unread} />}
      {tab === 'history' && <HistoryTab />}
      {tab === 'report' && <ReportTab chains={chains.value} />}
      {tab === 'integrity' && <IntegrityTab chains={chains} />}
      {tab === 'team' && <TeamTab />}
      {entry && dialog && <dialog.EntryDialog id={entry} />}
    </Page>
  );
}

function Verified({ chains }: { chains: Chain[] }): ReactNode {
  const t = useTranslations();
  const signed = chains.filter(({ source, count }) => (source === 'own' || source === 'teammate') && count > 0);
  const count = signed.reduce((sum, chain) => sum + chain.count, 0);
  const unconfirmed = signed.filter(({ source, confirmed }) => source === 'teammate' && !confirmed).length;
  if (count === 0) return null;
  return (
    <button
      type="button"
      onClick={() => showTab('integrity')}
      className="flex h-8 items-center gap-1.5 rounded-md px-2 text-muted hover:text-ink max-sm:order-last"
    >
      {unconfirmed > 0 ? (
        <ShieldQuestion aria-hidden className="size-4 text-warn" />
      ) : (
        <ShieldCheck aria-hidden className="size-4 text-good" />
      )}
      {signed.length === 1 && unconfirmed === 0
        ? t('common.chainValid', { count })
        : t('audit.chainsValid', { chains: signed.length - unconfirmed, count, unconfirmed })}
    </button>
  );
}

function Broken({ chains }: { chains: Chain[] }): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  const projects = useProjectNames();
  const [chain] = chains;
  if (!chain?.breaks[0]) return null;
  const names = { name: chainLabel(t, chain), project: projects.get(chain.projectId) ?? '', others: chains.length - 1 };
  return (
    <Callout
      tone="bad"
      icon={ShieldAlert}
      title={t(
        chain.breaks.every(({ code }) => code === 'chain-wound-back') ? 'audit.woundBack' : 'audit.broken',
        names,
      )}
      text={`${explain(chain.breaks[0]).message} ${t('audit.othersBroken', names)}`}
    >
      <Button size="small" className="print:hidden" onClick={() => showTab('integrity')}>
        {t('audit.seeChains')}
      </Button>
    </Callout>
  );
}
