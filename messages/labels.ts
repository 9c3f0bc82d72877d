import type { Params } from '@/lib/errors';
import type { Action, Side } from '@/lib/operations/plan';
import type { Preview } from '@/lib/operations/preview';
import type { EditionFacts } from '@/lib/skills/review/compare';
import type { TimelineVersion } from '@/lib/skills/timeline';
import type { Translate } from '.';
import { ruleNames } from './rules';

// Wording that the dashboard and the command line share.

/** For words of the language. Names and paths are set apart by commas in every language. */
export function listOf(t: Translate, words: readonly string[]): string {
  return words.join(t('common.separator'));
}

export function labelled(t: Translate, label: string, text: string): string {
  return t('common.labelled', { label, text });
}

export function versionLabel(t: Translate, version: Side['version']): string {
  if (version === null) return t('common.nothing');
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(version)) return t('common.moment', { time: new Date(version) });
  return version === 'current' ? t('common.unsaved') : version;
}

function keepsLaterCommits({ checks }: Pick<Preview, 'checks'>): boolean {
  return checks.some(({ code }) => code === 'later-commits-kept');
}

/** Where a change leads. Some do not lead to the version that they name. */
export function resultLabel(t: Translate, preview: Preview): string {
  const { action } = preview;
  const to = versionLabel(t, preview.to.version);
  if (action === 'checkpoint.revert' || action === 'checkpoint.pick' || action === 'work.return')
    return t(`common.result.${action}`, { to });
  return keepsLaterCommits(preview) ? t('common.result.undo', { to }) : to;
}

/** What the sentence that confirms a change can name. */
export function changeNames(t: Translate, preview: Preview): Params {
  const { subject, to, details, files } = preview;
  const repository = details?.kind === 'repository' ? details : undefined;
  const names = {
    name: subject.name,
    to: versionLabel(t, to.version),
    later: keepsLaterCommits(preview) ? 'kept' : 'none',
    rule: subject.kind === 'rule' && to.version === null ? 'inactive' : 'other',
    returned: repository?.returns ? 'all' : 'some',
  };
  return details?.kind === 'rules' ? { ...names, ...ruleNames(details), files: files.length } : names;
}

/** Whose messages describe a change. Rolling back a skill that is not there restores it. */
export function wordingOf(action: Action, from: Side['version']): Action | 'skill.restore' {
  return (action === 'skill.rollback' || action === 'file.rollback') && from === null ? 'skill.restore' : action;
}

/** The same for a preview, which also knows when a git rollback goes forward. */
export function previewWording({
  action,
  from,
  details,
}: Preview): ReturnType<typeof wordingOf> | 'checkpoint.forward' {
  const forward = details?.kind === 'repository' && details.rollback?.way === 'forward';
  return action === 'checkpoint.rollback' && forward ? 'checkpoint.forward' : wordingOf(action, from.version);
}

export function projectLabel(t: Translate, project: { name: string; personal: boolean }): string {
  return project.personal ? t('common.personal') : project.name;
}

/** A manifest's own word, else where the version came from. */
export function triggerLabel(
  t: Translate,
  { trigger, source, origin }: Pick<TimelineVersion, 'trigger' | 'source' | 'origin'>,
): string {
  // A manifest calls its first version `initial`, also when that is the bad edit that a first rollback saved.
  if (origin === 'safety' && trigger === 'initial') return t('common.source.edit');
  return trigger ?? t(`common.source.${source}`);
}

export function noteLabel(
  t: Translate,
  { note, origin, restoredFrom }: Pick<TimelineVersion, 'note' | 'origin' | 'restoredFrom'>,
): string | null {
  if (restoredFrom) return t('common.restoredFrom', { version: restoredFrom });
  return note ?? (origin && t(`common.origin.${origin}`));
}

type Named = Pick<EditionFacts, 'name' | 'label' | 'skill'>;

export function comparedName(a: Named, b: Named): string {
  if (!a.skill !== !b.skill) return a.skill ? a.name : b.name;
  return a.name === b.name ? a.name : `${a.name} · ${b.name}`;
}

/** A version's id is enough, unless the two are of different skills. */
export function editionLabels(t: Translate, a: Named, b: Named): [string, string] {
  const apart = a.skill && b.skill && a.skill !== b.skill;
  const label = ({ name, label: id }: Named): string => (apart ? `${name}@${id}` : versionLabel(t, id));
  return [label(a), label(b)];
}

/** Null is unknown, and never reads as 0. */
export function figure(t: Translate, value: number | null): string {
  return value === null ? t('common.unknown') : t('common.figure', { value });
}

export function money(t: Translate, amount: number | null): string {
  return amount === null ? t('common.unknown') : t('common.money', { amount });
}
