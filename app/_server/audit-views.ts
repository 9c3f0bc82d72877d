import { selectSkills } from '@/db/queries/skills';
import { checkChains } from '@/lib/audit/chains';
import { changesOf, type EntryChanges } from '@/lib/audit/changes';
import { entryDetail } from '@/lib/audit/detail';
import { type Filter, readFilter } from '@/lib/audit/filter';
import { listChoices, listEntries } from '@/lib/audit/list';
import type { BareEntry } from '@/lib/audit/read';
import { reportOn } from '@/lib/audit/report';
import { previewShare } from '@/lib/audit/sharing/settings';
import { readTeam, silentIn } from '@/lib/audit/sharing/team';
import type { Context } from '@/lib/context';
import { parentOf } from '@/lib/files/paths';
import { listProjects, requireProject } from '@/lib/projects/registry';
import { gatherEntries } from '@/lib/trail/gather';
import { routes } from '@/runtime/routes';
import { rescuedFor } from './rescued';
import type { ViewParams, Views } from './views';

const PAGE = 50;
const LINES_SHOWN = 200;

/** The history is of every project, unless the address names one. */
export function projectsIn(ctx: Context, project: string | undefined): string[] {
  return (project ? [requireProject(ctx, project)] : listProjects(ctx)).map(({ id }) => id);
}

export async function filterIn(ctx: Context, params: ViewParams): Promise<Filter> {
  const filter = readFilter(ctx, projectsIn(ctx, params.project), params);
  await gatherEntries(ctx, filter);
  return filter;
}

export function changesIn(ctx: Context, { entry }: ViewParams): Promise<EntryChanges> {
  return changesOf(ctx, entryDetail(ctx, Number(entry)).entry);
}

/** Where the subject is on this machine. A teammate's skill has another id there, and the same path. */
function linksOf(
  ctx: Context,
  { projectId, subject, source, from, to }: BareEntry,
): Record<'subject' | 'compare', string | null> {
  if (subject.kind === 'repository') return { subject: routes.checkpoints(projectId), compare: null };
  if (subject.kind === 'file') {
    const file = selectSkills(ctx.db, projectId, 'file').find(
      ({ id, file: place }) => id === subject.id || place === subject.name,
    );
    return { subject: file ? routes.file(projectId, file.id) : null, compare: null };
  }
  if (subject.kind === 'rule') {
    const [, scope = '', ...group] = subject.id.split(':');
    const rule = group.join(':');
    return {
      subject: rule ? routes.rule(projectId, { scope, rule }) : routes.rules(projectId, { scope }),
      compare: null,
    };
  }
  const skills = subject.kind === 'skill' && subject.id ? selectSkills(ctx.db, projectId, 'skill') : [];
  const skill =
    skills.find(({ id }) => id === subject.id) ?? skills.find(({ file }) => parentOf(file) === subject.path);
  if (!skill) return { subject: null, compare: null };
  // A commit is the same everywhere. A manifest's version is only what this machine's manifest says.
  const comparable = from && to && (source !== 'teammate' || [from, to].every((each) => each.startsWith('git:')));
  return {
    subject: routes.skill(projectId, skill.id),
    compare: comparable ? routes.compare(projectId, `${skill.id}@${from}`, `${skill.id}@${to}`) : null,
  };
}

export const AUDIT_VIEWS = {
  audit: async (ctx, _, params) =>
    listEntries(ctx, await filterIn(ctx, params), { before: params.before, limit: PAGE }),
  auditChoices: async (ctx, _, params) => listChoices(ctx, await filterIn(ctx, params)),
  async auditReport(ctx, _, params) {
    const filter = await filterIn(ctx, params);
    return {
      ...reportOn(ctx, filter),
      silent: await silentIn(ctx, filter.projects),
      since: filter.since ?? null,
      until: (filter.until ?? ctx.now() + 1) - 1,
    };
  },
  auditEntry(ctx, _, { entry }) {
    const detail = entryDetail(ctx, Number(entry));
    return { ...detail, rescued: rescuedFor(ctx, detail.rescued), links: linksOf(ctx, detail.entry) };
  },
  auditChanges: async (ctx, _, params) => (await changesIn(ctx, params)).files(),
  auditFile: async (ctx, _, params) => (await changesIn(ctx, params)).file(params.file ?? ''),
  integrity: async (ctx, _, { project }) => checkChains(ctx, (await filterIn(ctx, { project })).projects),
  team: (ctx, project) => readTeam(ctx, project),
  sharePreview: (ctx, project, { remote }) => previewShare(ctx, project, LINES_SHOWN, remote),
} satisfies Views;
