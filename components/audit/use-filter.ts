import { useSearchParams } from 'next/navigation';
import { useTranslations } from 'use-intl';
import { projectLabel } from '@/messages/labels';
import { setUrlState } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { FILTER_KEYS, type FilterValues } from './filter-keys';

export function useFilter(): FilterValues {
  const search = useSearchParams();
  return Object.fromEntries(FILTER_KEYS.map((key) => [key, search.get(key) || undefined]));
}

export function setFilter(change: FilterValues): void {
  setUrlState({ ...change, before: null });
}

export function clearFilter(): void {
  setFilter(Object.fromEntries(FILTER_KEYS.map((key) => [key, ''])));
}

export function openEntry(id: number | null): void {
  setUrlState({ entry: id === null ? null : String(id) }, 'push');
}

/** The projects' names, by id. */
export function useProjectNames(): Map<string, string> {
  const t = useTranslations();
  return new Map(useView('shell').value?.projects.map((project) => [project.id, projectLabel(t, project)]));
}
