import { Database, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RuleList } from '@/lib/rules/list';
import { setUrlState } from '../hooks/use-url-state';

/** Which store is shown, and the way to another. */
export function StoreLine({ list, reading }: { list: RuleList; reading: boolean }): ReactNode {
  const t = useTranslations('rules.store');
  const { store, bound, usual, available } = list;
  const Icon = reading ? LoaderCircle : Database;
  return (
    <div className="-mt-2 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
      <Icon aria-hidden className={`size-3.5 shrink-0 ${reading ? 'motion-safe:animate-spin' : ''}`} />
      {available.length > 1 ? (
        <select
          aria-label={t('label')}
          className="field h-7 w-auto px-1.5 font-medium text-ink"
          value={store.kind}
          onChange={({ target }) =>
            setUrlState({ store: target.value === usual ? null : target.value, at: null }, 'push')
          }
        >
          {available.map((kind) => (
            <option key={kind} value={kind}>
              {t(kind)}
            </option>
          ))}
        </select>
      ) : (
        <span className="font-medium text-ink">{t(store.kind)}</span>
      )}
      {store.kind === 'sqlite' ? (
        <span className="wrap-anywhere font-mono">{store.file}</span>
      ) : (
        <span>{t(store.kind === 'command' ? 'viaCommand' : 'own')}</span>
      )}
      {!bound && available.length > 1 && <span>{t('unbound')}</span>}
      {bound && bound.kind !== store.kind && <span className="text-warn">{t('other')}</span>}
    </div>
  );
}
