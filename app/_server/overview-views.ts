import { readAlerts } from '@/lib/capture/alerts';
import { readAttention, readGaps } from '@/lib/overview/attention';
import { readHealth } from '@/lib/overview/health';
import { readTrends } from '@/lib/overview/trends';
import { isMissing, requireProject } from '@/lib/projects/registry';
import { filterIn, projectsIn } from './audit-views';
import type { Views } from './views';

const ROUND_MS = 400;

export const OVERVIEW_VIEWS = {
  async overview(ctx, _, { project, since = '30d' }) {
    const filter = await filterIn(ctx, { project, since });
    return {
      ...readTrends(ctx, filter),
      attention: readAttention(ctx, filter.projects),
      since: filter.since ?? ctx.now(),
      until: ctx.now(),
    };
  },
  async health(ctx, _, { project }) {
    const projects = projectsIn(ctx, project)
      .map((id) => requireProject(ctx, id))
      .filter((each) => !isMissing(each));
    const alerts = await Promise.all(
      projects.map(async (each) => (await readAlerts(ctx, each)).map((alert) => ({ ...alert, projectId: each.id }))),
    );
    return { ...(await readHealth(ctx, projects, ROUND_MS)), alerts: alerts.flat() };
  },
  gaps: (ctx, _, { project }) => readGaps(ctx, projectsIn(ctx, project)),
} satisfies Views;
