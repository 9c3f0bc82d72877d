import type { ChainRow } from '@/db/queries/audit-chains';
import type { EntryCriteria } from '@/db/queries/audit-search';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { listProjects } from '../projects/registry';
import { chainsIn } from './chains';
import { OUTCOMES, ROLLBACKS, SOURCES, type Source } from './entry';

export interface Filter extends Omit<EntryCriteria, 'chains' | 'subjectChains'> {
  projects: string[];
  /** Without it, every source but git. */
  sources?: readonly Source[] | undefined;
}

/** With a filter's other fields: the rollbacks that took effect, from every source, each once. */
export const ONLY_ROLLBACKS = { actions: ROLLBACKS, outcome: 'done' };

/** A filter as an address or a command line gives it. */
export type FilterText = Partial<
  Record<'since' | 'until' | 'kind' | 'action' | 'subject' | 'actor' | 'channel' | 'outcome' | 'source' | 'q', string>
> & { commits?: string | boolean };

const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_SEARCH = 200;

export function readFilter(ctx: Context, projects: string[], text: FilterText): Filter {
  const word = (value: string | undefined): string | undefined => value?.trim().toLowerCase() || undefined;
  const oneOf = <T extends string>(value: string | undefined, known: readonly T[]): T | undefined => {
    const found = known.find((each) => each === word(value));
    if (word(value) && !found) throw new BackstepError('bad-filter', { value: value ?? '', known: known.join(', ') });
    return found;
  };
  if ((text.q?.length ?? 0) > LONGEST_SEARCH) throw new BackstepError('bad-search', { limit: LONGEST_SEARCH });
  const [action, kind, source] = [word(text.action), word(text.kind), oneOf(text.source, SOURCES)];
  return {
    projects,
    sources: source ? [source] : text.commits ? SOURCES : undefined,
    since: momentOf(ctx, word(text.since), 'start'),
    until: momentOf(ctx, word(text.until), 'end'),
    actions: action === 'rollback' ? ROLLBACKS : action ? [action] : undefined,
    kind: kind === 'checkpoint' ? 'repository' : kind,
    subject: text.subject || undefined,
    actor: text.actor || undefined,
    channel: oneOf(text.channel, ['browser', 'cli', 'hook', 'mcp']),
    outcome: oneOf(text.outcome, OUTCOMES),
    search: text.q,
  };
}

/** `7d` is that many days ago. A date is a whole local day. */
function momentOf(ctx: Context, value: string | undefined, side: 'start' | 'end'): number | undefined {
  if (!value) return undefined;
  const days = /^(\d{1,5})d$/.exec(value)?.[1];
  if (days) return ctx.now() - Number(days) * DAY_MS;
  const [year = 0, month = 0, day = 0] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(value)?.slice(1).map(Number) ?? [];
  const date = new Date(year, month - 1, day);
  if (date.getMonth() !== month - 1 || date.getDate() !== day) throw new BackstepError('bad-date', { value });
  return new Date(year, month - 1, side === 'end' ? day + 1 : day).getTime();
}

/** By id. */
export function projectNames(ctx: Context): Map<string, string> {
  return new Map(listProjects(ctx).map(({ id, name }) => [id, name]));
}

/** A filter as the database takes it, and all the chains of its projects by id. */
export function resolveFilter(
  ctx: Context,
  { projects, sources, ...rest }: Filter,
): { criteria: EntryCriteria; chains: Map<number, ChainRow> } {
  const chains = chainsIn(ctx, projects);
  const chosen = chains.filter(({ source }) => sources?.includes(source) ?? source !== 'git');
  const names = rest.subject ? projectNames(ctx) : undefined;
  const named = names && chosen.filter(({ projectId }) => names.get(projectId) === rest.subject);
  return {
    criteria: { ...rest, chains: chosen.map(({ id }) => id), subjectChains: named?.map(({ id }) => id) },
    chains: new Map(chains.map((chain) => [chain.id, chain])),
  };
}
