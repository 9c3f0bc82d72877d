import type { Context } from '@/lib/context';
import { BackstepError } from '@/lib/errors';
import { standingOf } from '@/lib/operations/confirm';
import { fileOfPlan, previewOf } from '@/lib/operations/preview';
import { interruptedIn } from '@/lib/operations/recover';
import { requirePlan } from '@/lib/operations/store';
import type { Project } from '@/lib/projects/project';
import { isMissing, listProjects } from '@/lib/projects/registry';
import { reachesServer } from '@/lib/projects/roles';
import { historyById } from '@/lib/skills/find';
import { listSkills } from '@/lib/skills/list';
import { timelineOf } from '@/lib/skills/timeline';
import { listPeople } from '@/lib/team/people';
import { webhookStatus } from '@/lib/webhook/settings';
import { guarded, type Result } from './access';
import { AUDIT_VIEWS } from './audit-views';
import { CAPTURE_VIEWS } from './capture-views';
import { CHECKPOINT_VIEWS } from './checkpoint-views';
import { VIEW_NEEDS } from './needs';
import { OVERVIEW_VIEWS } from './overview-views';
import { PALETTE_VIEWS } from './palette-views';
import { REVIEW_VIEWS } from './review-views';
import { RULE_VIEWS } from './rule-views';

export type ViewParams = Record<string, string | undefined>;

export type Views<T = unknown> = Record<string, (ctx: Context, project: Project, params: ViewParams) => T>;

/** Everything that the dashboard reads. A page renders a view on the server, and React Query fetches it again from `/api`. */
const VIEWS = {
  ...REVIEW_VIEWS,
  ...CHECKPOINT_VIEWS,
  ...CAPTURE_VIEWS,
  ...RULE_VIEWS,
  ...AUDIT_VIEWS,
  ...PALETTE_VIEWS,
  ...OVERVIEW_VIEWS,
  shell(ctx, project) {
    const interrupted = interruptedIn(ctx, project.id);
    return {
      projects: listProjects(ctx).map((each) => ({ ...each, missing: isMissing(each) })),
      interrupted: interrupted && {
        id: interrupted.plan.id,
        name: interrupted.plan.subject.name,
        time: interrupted.attempt.time,
      },
      dataDir: reachesServer(ctx) ? ctx.dataDir : null,
      viewer: ctx.viewer,
    };
  },
  people: (ctx, project) => listPeople(ctx, project),
  webhook: (ctx, project) => webhookStatus(ctx, project),
  skills: (ctx, project) => listSkills(ctx, project),
  skill: async (ctx, project, { skill = '' }) => timelineOf(await historyById(ctx, project, skill)),
  plan: (ctx, project, { plan = '' }) => previewOf(ctx, requirePlan(ctx, project.id, plan)),
  async proposal(ctx, project, { plan: id = '' }) {
    const plan = requirePlan(ctx, project.id, id);
    const standing = await standingOf(ctx, id);
    if (standing === 'waiting') return previewOf(ctx, plan);
    const params = { name: plan.subject.name, standing };
    throw new BackstepError(standing === 'stale' ? 'proposal-stale' : 'proposal-done', params);
  },
  planFile: (ctx, project, { plan = '', file = '' }) => fileOfPlan(ctx, requirePlan(ctx, project.id, plan), file),
} satisfies Views;

export type ViewName = keyof typeof VIEWS;
export type ViewData<N extends ViewName> = Awaited<ReturnType<(typeof VIEWS)[N]>>;

export function isView(name: string): name is ViewName {
  return Object.hasOwn(VIEWS, name);
}

export function loadView<N extends ViewName>(
  project: string,
  name: N,
  params: ViewParams = {},
): Promise<Result<ViewData<N>>> {
  return guarded('read', project, VIEW_NEEDS[name], (ctx, found) => VIEWS[name](ctx, found, params) as ViewData<N>);
}
