import { selectLatestUndoable } from '@/db/queries/operations';
import { hookStatus } from '@/lib/capture/hook-settings';
import { readOverview } from '@/lib/checkpoints/overview';
import { whyNoRepository } from '@/lib/checkpoints/repository';
import { personalProject } from '@/lib/projects/registry';
import { permits, reachesServer } from '@/lib/projects/roles';
import { readBook } from '@/lib/rules/book';
import { chooseStore } from '@/lib/rules/choose-store';
import { faceOf, groupsOf } from '@/lib/rules/groups';
import { listScopes } from '@/lib/rules/scopes';
import { readCatalogs } from '@/lib/skills/catalogs';
import { routes, withQuery } from '@/runtime/routes';
import type { Views } from './views';

export interface Findable {
  kind: 'skill' | 'file' | 'rule' | 'checkpoint';
  name: string;
  detail: string;
  href: string;
  note?: 'personal' | 'deleted' | undefined;
}

const LONGEST_TEXT = 200;

/** A view for each source, so that a slow rule store holds up no skill. */
export const PALETTE_VIEWS = {
  async findSkills(ctx, project): Promise<Findable[]> {
    const projects = project.personal || !reachesServer(ctx) ? [project] : [project, personalProject(ctx)];
    const catalogs = await Promise.all(projects.map((each) => readCatalogs(ctx, each)));
    return catalogs.flat().flatMap(({ project: owner, skills }) =>
      skills.map(
        ({ kind, id, name, summary, modifiedAt }): Findable => ({
          kind,
          name,
          detail: summary?.description?.slice(0, LONGEST_TEXT) ?? '',
          href: routes[kind](owner.id, id),
          note: modifiedAt === null ? 'deleted' : owner.id === project.id ? undefined : 'personal',
        }),
      ),
    );
  },
  async findRules(ctx, project): Promise<Findable[]> {
    const { graph } = await readBook(ctx, project, chooseStore(ctx, project, undefined), true);
    return listScopes(project).flatMap((scope) =>
      groupsOf(graph, scope).map(
        (group): Findable => ({
          kind: 'rule',
          name: faceOf(group).text.slice(0, LONGEST_TEXT),
          detail: scope,
          href: routes.rule(project.id, { scope, rule: group.id }),
          note: group.active.length > 0 ? undefined : 'deleted',
        }),
      ),
    );
  },
  async findCheckpoints(ctx, project): Promise<Findable[]> {
    const { repository } = await readOverview(ctx, project);
    return (repository?.checkpoints ?? []).map(({ name, phaseName, reason }) => ({
      kind: 'checkpoint',
      name,
      detail: (phaseName ?? reason ?? '').slice(0, LONGEST_TEXT),
      href: withQuery(routes.checkpoints(project.id), { show: 'checkpoints', q: name }),
    }));
  },
  findActions(ctx, project) {
    const mayChange = permits(ctx, project.id, 'operator');
    const latest = mayChange ? selectLatestUndoable(ctx.db, [project.id])?.plan : undefined;
    return {
      undo: latest && { operation: latest.id, action: latest.action, name: latest.subject.name },
      inRepository: mayChange && !whyNoRepository(project),
      mayAddProject: reachesServer(ctx),
      // Nobody else may install it, so they are not offered to.
      hooked:
        !reachesServer(ctx) || [project, personalProject(ctx)].some((each) => hookStatus(ctx, each) === 'installed'),
    };
  },
} satisfies Views;
