import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ListedCommit } from '@/lib/git/commits';
import { useEarlyImport } from '../hooks/use-early-import';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { useReadAhead } from '../hooks/use-view';
import { revisionOf } from './points';

// A commit's changes open under its row, and the address lists those that are open: `?expanded=COMMIT.COMMIT`.
// The row is painted first and the address follows, because the router takes as long as the diff does.

type Module = typeof import('./commit-changes');

/** A row waits this long for its diff before it opens without. */
const PATIENCE_MS = 100;
/** A pointer or a focus that stays this long is not just passing over. */
const REST_MS = 60;

const loadChanges = (): Promise<Module> => import('./commit-changes');

const Changes = createContext<Module | undefined>(undefined);
const Expanded = createContext(new Set<string>());

/** Goes around the rows. */
export function OpenCommits({ children }: { children: ReactNode }): ReactNode {
  const listed = useUrlValue('expanded').split('.').filter(Boolean);
  const [expanded] = useState(new Set(listed));
  return (
    <Expanded value={expanded}>
      <Changes value={useEarlyImport(loadChanges, listed.length > 0)}>{children}</Changes>
    </Expanded>
  );
}

export interface Opening {
  open: boolean;
  toggle: () => void;
  read: () => void;
}

export function useOpening({ id, parents }: ListedCommit): Opening {
  const [expanded, revision, readAhead] = [use(Expanded), revisionOf(id), useReadAhead()];
  const [open, setOpen] = useState(expanded.has(revision));
  useEffect(() => {
    if (open === expanded.has(revision)) return;
    expanded[open ? 'add' : 'delete'](revision);
    requestAnimationFrame(() => setTimeout(() => setUrlState({ expanded: [...expanded].join('.') })));
  }, [open, expanded, revision]);
  const read = (): Promise<void> => readAhead('commit', { commit: id, parent: parents[0] });
  const toggle = async (): Promise<void> => {
    if (!open) await Promise.race([read(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    setOpen(!open);
  };
  return { open, toggle: () => void toggle(), read: () => void read() };
}

export function CommitTitle({ open, toggle, read, children }: Opening & { children: string }): ReactNode {
  const t = useTranslations('web.timeline');
  const resting = useRef<number>(undefined);
  const leave = (): void => window.clearTimeout(resting.current);
  const arrive = (): void => {
    leave();
    resting.current = window.setTimeout(read, REST_MS);
  };
  return (
    <button
      type="button"
      title={t('whatChanged')}
      aria-expanded={open}
      className="text-link flex gap-1 decoration-transparent"
      onPointerEnter={arrive}
      onPointerLeave={leave}
      onFocus={arrive}
      onBlur={leave}
      onClick={toggle}
    >
      <span className="line-clamp-2">{children}</span>
      <ChevronDown aria-hidden className={clsx('mt-0.75 size-3.5 shrink-0 text-muted', open && 'rotate-180')} />
    </button>
  );
}

export function OpenCommit({ commit }: { commit: ListedCommit }): ReactNode {
  const module = use(Changes);
  return module && <module.CommitChanges commit={commit} />;
}
