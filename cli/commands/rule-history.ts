import { type Notice, notice } from '@/lib/errors';
import { otherTextOf } from '@/lib/rules/behavior-place';
import { type Book, readBook, requireReachable } from '@/lib/rules/book';
import { chooseStore } from '@/lib/rules/choose-store';
import { sidesOf, type VersionPair } from '@/lib/rules/compare';
import type { ShownRule } from '@/lib/rules/details';
import { exportRules } from '@/lib/rules/export';
import { groupsOf, problemsOf, requireGroup } from '@/lib/rules/groups';
import { historiesOf, type RuleHistory, type RuleVersion } from '@/lib/rules/history';
import { summariesOf } from '@/lib/rules/list';
import { rulesAt } from '@/lib/rules/past';
import { requireScope } from '@/lib/rules/scopes';
import { GLOBAL } from '@/lib/rules/terms';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { authorLabel, momentLabel, supersedesLabel } from '@/messages/rules';
import type { Flags } from '../flags';
import { type Invocation, invoke } from '../invocation';
import { formatTime, isoTime, print, printFile, printJson, warn } from '../output';
import { tableLines } from '../table';
import { contentLine, storeLine } from './rule-details';

interface Options {
  store?: string;
  group?: string;
  at?: string;
}

export async function openBook({ ctx, project }: Invocation, { store }: Options): Promise<Book> {
  return requireReachable(await readBook(ctx, project, chooseStore(ctx, project, store)));
}

export async function list(flags: Flags, options: Options): Promise<void> {
  const book = await openBook(await invoke(flags), options);
  const scopes = summariesOf(book);
  if (flags.json) return printJson({ store: book.store, scopes });
  const header = (['scope', 'active', 'removed'] as const).map((name) => t(`cli.rule.${name}`));
  print(
    storeLine(book.store),
    await tableLines(
      header,
      scopes.map(({ name, active, removed }) => [name, active, removed]),
    ),
  );
  warn(book.unreachable ? [book.unreachable] : []);
}

function endLabel({ ended }: RuleVersion): string {
  if (!ended) return t('cli.rule.alsoActive');
  if (ended.time === null) return t('common.rule.undated');
  return t(ended.how === 'removed' ? 'cli.rule.removedAt' : 'cli.rule.superseded', { time: formatTime(ended.time) });
}

function groupLines({ id, versions }: RuleHistory): string[] {
  const current = versions.find((version) => version.active) ?? versions[0];
  const lines = versions.flatMap((version) => {
    const { label, text, category, priority, active, restores, supersedes } = version;
    const facts = [
      version === current ? !active && endLabel(version) : t('cli.rule.facts', { category, priority }),
      formatTime(version.time),
      authorLabel(t, version),
      restores && t('common.rule.restores', { version: restores }),
      supersedes.length > 0 && supersedesLabel(t, supersedes),
      version.reason,
    ];
    return [
      version === current
        ? t('cli.rule.current', { version: label, category, priority, text, active: String(active) })
        : `  ${t('cli.rule.earlier', { version: label, text, state: endLabel(version) })}`,
      `      ${facts.filter(Boolean).join(' · ')}`,
    ];
  });
  return ['', t('cli.rule.group', { group: id }), ...lines];
}

export async function history(flags: Flags, name: string, options: Options): Promise<void> {
  const book = await openBook(await invoke(flags), options);
  const scope = requireScope(book.project, name);
  if (options.at !== undefined) return past(flags, book, scope, options.at);
  const all = groupsOf(book.graph, scope);
  const groups = options.group === undefined ? all : [requireGroup(all, scope, options.group)];
  const histories = historiesOf(book, groups);
  const problems: Notice[] = [
    ...(book.unreachable ? [book.unreachable] : []),
    ...problemsOf(book.graph, scope, groups),
  ];
  if (flags.json)
    return printJson({
      scope,
      store: book.store,
      ...historyJson(histories),
      problems: problems.map((each) => explain(t, each)),
    });
  print(t('cli.rule.title', { scope }), storeLine(book.store));
  if (groups.length === 0) print('', t('cli.rule.none', { scope }));
  const other = otherTextOf(
    book.project,
    scope,
    groupsOf(book.graph, scope).flatMap((group) => group.active),
  );
  if (other) print('', t('common.rule.otherText', { ...other }));
  for (const each of histories) print(groupLines(each));
  if (groups.length > 0) print('', t('cli.rule.howOne', { scope }), t('cli.rule.howAll', { scope }));
  warn([...problems, ...(scope === GLOBAL && book.store.kind === 'built-in' ? [notice('rule-global-inert')] : [])]);
}

/** Like a skill's, the versions are one list, oldest first. */
export function historyJson(histories: RuleHistory[]): { groups: object[]; versions: object[] } {
  const versions = histories
    .flatMap(({ id: group, versions: own }) => own.toReversed().map((version) => ({ group, ...version })))
    .sort((a, b) => a.time - b.time)
    .map(({ id, label, time, ended, ...rest }) => ({
      id: label,
      current: rest.active,
      ...rest,
      memory: id,
      time: isoTime(time),
      ended: ended && { ...ended, time: ended.time === null ? null : isoTime(ended.time) },
    }));
  const groups = histories.map(({ id, versions: own }) => ({
    id,
    current: own.find((version) => version.active)?.label ?? null,
  }));
  return { groups, versions };
}

async function past(flags: Flags, book: Book, scope: string, at: string): Promise<void> {
  const { moment, rules } = await rulesAt(book, scope, at);
  if (flags.json) return printJson({ scope, store: book.store, time: isoTime(moment.time), rules });
  const rows = rules.flatMap(({ group, past: then, today, since }) => [
    [
      group,
      t('cli.rule.then'),
      since === 'unknown' ? `${contentLine(then)} (${t('common.rule.undated')})` : contentLine(then),
    ],
    ['', t('common.rule.column.now'), since === 'same' ? t('common.rule.outcome.unchanged') : contentLine(today)],
  ]);
  print(
    t('cli.rule.titleAt', { scope }),
    storeLine(book.store),
    momentLabel(t, moment),
    await tableLines(['', '', ''], rows),
  );
}

export function changedFields(a: ShownRule, b: ShownRule): string[] {
  return (['category', 'priority', 'text'] as const).filter((field) => a[field] !== b[field]);
}

export async function diff(
  flags: Flags,
  { scope, store, ...pair }: VersionPair & { scope: string; store?: string },
): Promise<void> {
  const book = await openBook(await invoke(flags), { store });
  const { a, b } = sidesOf(book, requireScope(book.project, scope), pair);
  const changed = changedFields(a, b);
  if (flags.json) printJson({ a, b, changed });
  else
    print(`${changed.length > 0 ? '-' : '='} ${contentLine(a)}`, `${changed.length > 0 ? '+' : '='} ${contentLine(b)}`);
}

export async function exportAll(flags: Flags, options: Options): Promise<void> {
  printFile(exportRules(await openBook(await invoke(flags), options)));
}
