import { Shield, ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Chain } from '@/lib/audit/chains';
import type { Break } from '@/lib/audit/entry';
import { chainLabel, chainState } from '@/messages/audit';
import { useExplain } from '../hooks/use-explain';
import { Badge } from '../ui/badge';
import { Time } from '../ui/time';
import { AcknowledgeForm } from './acknowledge-form';
import { useProjectNames } from './use-filter';

const LOOKS = {
  broken: [ShieldAlert, 'bad', 'text-bad'],
  unconfirmed: [ShieldQuestion, 'warn', 'text-warn'],
  partial: [Shield, 'neutral', 'text-muted'],
  unchained: [Shield, 'neutral', 'text-muted'],
  verified: [ShieldCheck, 'good', 'text-good'],
} as const;

function standingOf({ breaks, source, confirmed, remarks }: Chain): keyof typeof LOOKS {
  if (breaks.length > 0) return 'broken';
  if (source === 'autopilot') return 'unchained';
  if (source === 'teammate' && !confirmed) return 'unconfirmed';
  return remarks.length > 0 ? 'partial' : 'verified';
}

/** Broken chains come first. `exact` is for paper. */
export function ChainList({ chains, exact = false }: { chains: Chain[]; exact?: boolean }): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  const projects = useProjectNames();
  const telling = chains.filter(
    ({ source, count, breaks, remarks }) =>
      source === 'own' || source === 'teammate' || count + breaks.length + remarks.length > 0,
  );
  // SkillCompass keeps a log for each skill. A project's sound ones share a row.
  const groups = Map.groupBy(telling, (chain) =>
    chain.source === 'skillcompass' && standingOf(chain) === 'verified' ? chain.projectId : chain.id,
  );
  const shown = [...groups.values()]
    .flatMap((group) => {
      const [first] = group;
      if (!first || group.length === 1) return group;
      const count = group.reduce((sum, chain) => sum + chain.count, 0);
      return { ...first, count, name: t('audit.integrity.logs', { count: group.length }) };
    })
    .sort((a, b) => Math.sign(b.breaks.length) - Math.sign(a.breaks.length));
  return (
    <ul className="divide-y">
      {shown.map((chain) => {
        const standing = standingOf(chain);
        const [Icon, tone, colour] = LOOKS[standing];
        const isLog = chain.source === 'skillcompass' || chain.source === 'autopilot';
        return (
          <li key={chain.id} className="flex break-inside-avoid items-start gap-3 px-3 py-2.5">
            <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${colour}`} />
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="flex flex-wrap items-baseline gap-x-2">
                <span className="font-medium">
                  {isLog ? t(`common.entrySource.${chain.source}`) : chainLabel(t, chain)}
                </span>
                <span className="text-muted">{projects.get(chain.projectId)}</span>
                {isLog && <span className="font-mono text-muted text-xs">{chain.name}</span>}
              </p>
              {standing !== 'broken' && (
                <p title={chain.head} className="text-muted text-xs">
                  {chainState(t, chain)}
                  {!isLog && chain.count > 0 && chain.checkedAt && (
                    <>
                      {' · '}
                      {t('audit.integrity.checked')} <Time value={chain.checkedAt} exact={exact} />
                    </>
                  )}
                </p>
              )}
              <Breaks breaks={chain.breaks} exact={exact} />
              {!exact && chain.breaks.some(({ acknowledged }) => !acknowledged) && <AcknowledgeForm chain={chain} />}
              {chain.remarks.map((remark) => (
                <p key={remark.code} className="text-muted text-xs">
                  {explain(remark).message}
                </p>
              ))}
            </div>
            <Badge tone={tone}>{t(`audit.integrity.${standing}`)}</Badge>
          </li>
        );
      })}
    </ul>
  );
}

export function Breaks({ breaks, exact = false }: { breaks: Break[]; exact?: boolean }): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  return breaks.map((each) => (
    <p key={JSON.stringify(each)} className="mt-0.5 text-bad">
      {explain(each).message}{' '}
      <span className="text-muted text-xs">
        {t('audit.integrity.seen')} <Time value={each.time} exact={exact} />
      </span>
      {each.acknowledged && <span className="block text-muted">{t('common.acknowledged', each.acknowledged)}</span>}
    </p>
  ));
}
