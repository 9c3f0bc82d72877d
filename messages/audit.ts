import type { Chain } from '@/lib/audit/chains';
import type { BareEntry, Entry } from '@/lib/audit/read';
import { localName } from '@/lib/audit/subject';
import type { Action } from '@/lib/operations/plan';
import type { Need } from '@/lib/projects/roles';
import type { Messages, Translate } from '.';
import { explain } from './explain';
import { listOf, versionLabel } from './labels';

// How the dashboard and the command line word audit entries.

/** An action that only a newer Backstep knows is shown as its code. */
export function actionLabel(t: Translate, action: string): string {
  const key = `common.action.${action as Action}` as const;
  return t.has(key) && typeof t.raw(key) === 'string' ? t(key) : action;
}

function roleChange(t: Translate, action: string, roles: (string | null)[]): string | null {
  const labels = (action === 'person.role' ? roles : roles.filter(Boolean)).map((role) => {
    const key = `common.role.${role as Need}` as const;
    return t.has(key) ? t(key) : versionLabel(t, role);
  });
  return labels.join(' → ') || null;
}

/** Null where the entry names no versions. */
export function changeLabel(t: Translate, { action, from, to, source }: BareEntry): string | null {
  if (action.startsWith('person.')) return roleChange(t, action, [from, to]);
  if (action === 'settings.webhook') return to;
  const onlyTarget = [
    'skill.snapshot',
    'skill.evaluate',
    'checkpoint.create',
    'checkpoint.revert',
    'version.mark',
    'version.unmark',
    'hook.install',
    'hook.uninstall',
    'project.rollback',
  ].includes(action);
  const unstated = from === null && source !== 'own' && source !== 'teammate';
  if (onlyTarget || unstated || (from === null && to === null)) return to;
  return `${versionLabel(t, from)} → ${versionLabel(t, to)}`;
}

/** How it was made, or which tool recorded it. */
export function originLabel(t: Translate, { channel, client, source, actor }: BareEntry): string {
  const origin = t(`common.entrySource.${source}`);
  if (!channel) return origin;
  const way = t(`common.channel.${channel}`);
  const how = client
    ? t(channel === 'mcp' ? 'common.byClient' : 'common.proposedByClient', { channel: way, client })
    : way;
  const signedIn = actor?.source === 'account' ? [t('common.actorSource.account')] : [];
  return listOf(t, [how, ...signedIn, ...(source === 'own' ? [] : [origin])]);
}

/** The details of a cause stay on the machine where it happened. Teammates get its code. */
export function causeLabel(t: Translate, { cause, code }: BareEntry): string | null {
  return cause ? explain(t, cause).message : code ? codeLabel(t, code) : null;
}

/** A warning or a cause without its details. Most codes read well enough as words. */
export function codeLabel(t: Translate, code: string): string {
  const key = `common.code.${code as keyof Messages['common']['code']}` as const;
  return t.has(key) && typeof t.raw(key) === 'string'
    ? t(key)
    : code.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
}

const RULE_SHOWN = 80;

/** A rule's id says little, so the start of its text goes beside it. */
export function subjectName(entry: BareEntry, projects: Map<string, string>): string {
  const name = localName(entry, projects);
  const text = [...(entry.ruleText?.replace(/\s+/g, ' ') ?? '')];
  return text.length > 0
    ? `${name} “${text.slice(0, RULE_SHOWN).join('')}${text.length > RULE_SHOWN ? '…' : ''}”`
    : name;
}

/** Anyone can give any name to git, so whoever signed is named too if that is someone else. */
export function actorLabel(t: Translate, { actor, signer }: BareEntry): string | undefined {
  return actor && signer !== null ? t('common.signedBy', { name: actor.name, signer }) : actor?.name;
}

/** Which entry a note or a review is about. */
export function targetLabel(t: Translate, { target }: Entry): string | null {
  if (!target) return null;
  const what = [actionLabel(t, target.action), actorLabel(t, target)].filter(Boolean).join(' · ');
  return t('common.aboutEntry', { id: String(target.id), what });
}

export type EntryTag = keyof Messages['common']['tag'];

export function entryTags({ mark, misnamed, unconfirmed, hard, undoneBy, reviewed }: Entry): EntryTag[] {
  const tags = [
    mark,
    misnamed && 'misnamed',
    unconfirmed && 'unconfirmed',
    hard && 'hard',
    undoneBy !== null && 'undone',
    reviewed && 'reviewed',
  ] as const;
  return tags.filter((tag) => !!tag) as EntryTag[];
}

/** In groups of four, to read aloud. */
export function keyLabel(fingerprint: string): string {
  return fingerprint.replace(/(.{4})(?=.)/g, '$1 ');
}

export function chainLabel(t: Translate, { source, name, owner, key }: Chain): string {
  if (source === 'teammate') return `${owner?.name ?? t('common.unknown')} (${keyLabel(key?.slice(0, 8) ?? '')})`;
  return source === 'own' || source === 'git' ? t(`common.entrySource.${source}`) : name;
}

/** What can be said of a chain with no break. */
export function chainState(t: Translate, { source, count }: Chain): string {
  if (source === 'autopilot') return t('common.noChain', { count });
  return t(source === 'skillcompass' ? 'common.logValid' : 'common.chainValid', { count });
}
