import {
  BookOpen,
  CalendarClock,
  FileText,
  Flag,
  Folder,
  House,
  Keyboard,
  Languages,
  ListChecks,
  type LucideIcon,
  Plus,
  Undo2,
  Webhook,
} from 'lucide-react';
import { useMemo } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import type { PlanRequest } from '@/lib/plans';
import type { Translate } from '@/messages';
import { actionLabel } from '@/messages/audit';
import { projectLabel } from '@/messages/labels';
import { LANGUAGES, LOCALES, type Locale } from '@/messages/languages';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { SECTIONS } from '../shell/sections';
import type { Searchable } from './search';

export interface Command extends Searchable {
  icon: LucideIcon;
  note?: string | undefined;
  keys?: string;
  does: { href: string } | { request: PlanRequest } | { locale: Locale } | { shortcuts: true };
}

interface Commands {
  /** What is offered before anything is typed. */
  offered: Command[];
  all: Command[];
  loading: boolean;
  failure: Notice | undefined;
}

const ICONS = { skill: BookOpen, file: FileText, rule: ListChecks, checkpoint: Flag };
const ONCE = { refresh: 'on-return' } as const;

export function useCommands(): Commands {
  const t = useTranslations();
  const [project, locale] = [useProjectId(), useLocale()];
  const projects = useView('shell').value?.projects;
  const views = [
    useView('findSkills', {}, ONCE),
    useView('findRules', {}, ONCE),
    useView('findCheckpoints', {}, ONCE),
    useView('findActions', {}, ONCE),
  ] as const;
  const [{ value: skills }, { value: rules }, { value: checkpoints }, { value: possible }] = views;

  const commands = useMemo(() => {
    const pages = SECTIONS.map(
      ({ name, icon, keys }): Command => ({
        group: t('web.palette.group.page'),
        name: t(`web.nav.${name}`),
        icon,
        keys,
        does: { href: routes[name](project) },
      }),
    );
    const things = [skills, rules, checkpoints].flatMap((found = []) =>
      found.map(
        ({ kind, name, detail, href, note }): Command => ({
          group: t(`web.palette.group.${kind}`),
          name,
          detail,
          icon: ICONS[kind],
          note: note && t(`common.${note}`),
          does: { href },
        }),
      ),
    );
    const others = (projects ?? [])
      .filter(({ id }) => id !== project)
      .map(
        (each): Command => ({
          group: t('web.palette.group.project'),
          name: projectLabel(t, each),
          detail: each.personal ? undefined : each.root,
          icon: each.personal ? House : Folder,
          does: { href: routes.overview(each.id) },
        }),
      );
    const languages = LOCALES.filter((each) => each !== locale).map(
      (each): Command => ({
        group: t('web.language.title'),
        name: LANGUAGES[each],
        detail: each,
        icon: Languages,
        does: { locale: each },
      }),
    );
    const first = [...pages, ...actionsOf(t, project, possible)];
    return { offered: [...first, ...others, ...languages], all: [...first, ...things, ...others, ...languages] };
  }, [t, project, locale, projects, skills, rules, checkpoints, possible]);

  return {
    ...commands,
    loading: views.some(({ value, error }) => !value && !error),
    failure: views.find(({ error }) => error && error.code !== 'rule-store-shared')?.error,
  };
}

/** One that changes anything opens its preview. */
function actionsOf(t: Translate, project: string, possible: ViewData<'findActions'> | undefined): Command[] {
  const { undo, inRepository, hooked = true, mayAddProject = true } = possible ?? {};
  const action = (
    key: 'checkpoint' | 'undo' | 'since' | 'hook' | 'project' | 'shortcuts',
    icon: LucideIcon,
    does: Command['does'],
  ): Command => ({
    group: t('web.palette.group.action'),
    name: t(`web.palette.action.${key}`),
    icon,
    does,
  });
  return [
    inRepository && action('checkpoint', Flag, { request: { kind: 'checkpoint.create' } }),
    undo && {
      ...action('undo', Undo2, { request: { kind: 'undo', operation: undo.operation } }),
      detail: `${actionLabel(t, undo.action)} · ${undo.name}`,
    },
    action('since', CalendarClock, { href: routes.since(project) }),
    !hooked && action('hook', Webhook, { request: { kind: 'hook.install' } }),
    mayAddProject && action('project', Plus, { href: routes.settings(project) }),
    { ...action('shortcuts', Keyboard, { shortcuts: true }), keys: '?' },
  ].filter((each) => !!each);
}
