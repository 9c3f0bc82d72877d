import { selectRuleAttempts } from '@/db/queries/rules';
import type { Context } from '../context';
import type { Notice } from '../errors';
import type { RuleContent } from '../rule-stores/record';
import type { Book } from './book';
import { type Group, groupsOf, labelOf, problemsOfGroup, requireGroup } from './groups';

/** Who did something through Backstep, and why. Only this machine's journal knows. */
export interface Author {
  actor: string | null;
  reason: string | null;
}

export interface RuleVersion extends RuleContent, Author {
  /** The memory's. */
  id: string;
  version: number;
  /** What to call it in a request. */
  label: string;
  active: boolean;
  time: number;
  by: string | null;
  restores: number | null;
  /** The versions that the store links it to. */
  supersedes: number[];
  /** How an inactive version ended. `time` is null where nothing recorded it. */
  ended: (Author & { how: 'superseded' | 'removed'; time: number | null }) | null;
}

export interface RuleHistory {
  id: string;
  /** Newest first. */
  versions: RuleVersion[];
  problems: Notice[];
}

export function authorsIn(ctx: Context): (operation: string | null | undefined) => Author {
  const attempts = selectRuleAttempts(ctx.db);
  return (operation) => {
    const attempt = attempts.get(operation ?? '');
    return { actor: attempt?.actor.name ?? null, reason: attempt?.reason ?? null };
  };
}

export function historiesOf({ ctx, graph }: Book, groups: Group[]): RuleHistory[] {
  const authorOf = authorsIn(ctx);
  const links = Map.groupBy(graph.links, (link) => link.from);
  return groups.map((group) => {
    const numbers = new Map(group.versions.map(({ memory, version }) => [memory.id, version]));
    const versions = group.versions.map((record, at): RuleVersion => {
      const { memory, version, text, category, priority, active, time, by, made, ended } = record;
      const successor = group.versions[at - 1];
      const next = successor && !successor.made?.revives ? successor : undefined;
      return {
        id: memory.id,
        version,
        label: labelOf(group, at),
        text,
        category,
        priority,
        active,
        time,
        by,
        ...authorOf(made?.operation),
        restores: made?.restores ?? null,
        supersedes: [...new Set(links.get(memory.id)?.flatMap((link) => numbers.get(link.to) ?? []))],
        ended: active
          ? null
          : {
              how: next ? 'superseded' : 'removed',
              time: next?.time ?? ended?.time ?? null,
              ...authorOf(ended?.operation),
            },
      };
    });
    return { id: group.id, versions, problems: problemsOfGroup(group) };
  });
}

export function historyOf(book: Book, scope: string, group: string): RuleHistory {
  return historiesOf(book, [requireGroup(groupsOf(book.graph, scope), scope, group)])[0] as RuleHistory;
}
