/** The filters that live in the address, in the order in which views are keyed by them. */
export const FILTER_KEYS = [
  'q',
  'since',
  'until',
  'project',
  'kind',
  'action',
  'subject',
  'actor',
  'channel',
  'outcome',
  'source',
  'commits',
] as const;

export type FilterKey = (typeof FILTER_KEYS)[number];
export type FilterValues = Partial<Record<FilterKey, string>>;

/** A report is always of the rollbacks in a period: the last week, unless the address names one. */
export function reportFilter({ action: _, outcome: __, commits: ___, ...filter }: FilterValues): FilterValues {
  return filter.since || filter.until ? filter : { ...filter, since: '7d' };
}
