'use server';

import { cookies } from 'next/headers';
import * as z from 'zod/mini';
import { remarkOn } from '@/lib/audit/detail';
import { confirmKey, setFetching, startSharing, stopSharing } from '@/lib/audit/sharing/settings';
import { setKeptSize } from '@/lib/capture/retention';
import { checkpointRequest, resolutions } from '@/lib/checkpoints/requests';
import type { Context } from '@/lib/context';
import { BackstepError } from '@/lib/errors';
import { confirm } from '@/lib/operations/confirm';
import type { Check } from '@/lib/operations/plan';
import { type Preview, previewOf } from '@/lib/operations/preview';
import { recover } from '@/lib/operations/recover';
import type { Rescued } from '@/lib/operations/rescue';
import { requirePlan } from '@/lib/operations/store';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { addProject, relinkProject, removeProject, requireProject } from '@/lib/projects/registry';
import { ruleRequest } from '@/lib/rules/requests';
import { saveModel } from '@/lib/scoring/model/settings';
import { findLink, followLink, historyById } from '@/lib/skills/find';
import { claimManifest } from '@/lib/skills/manifest/owners';
import { LOCALES } from '@/messages/languages';
import { COOKIE_OPTIONS } from '@/runtime/access';
import { LANGUAGE_COOKIE } from '@/runtime/language';
import { guarded, type Result } from './_server/access';
import { parseInput } from './_server/input';

type Action<S extends z.ZodMiniType, T> = (project: string, input: z.infer<S>) => Promise<Result<T>>;

/** Checks access and input, and finds the project, before `work` runs. */
function action<S extends z.ZodMiniType, T>(
  schema: S,
  work: (ctx: Context, project: Project, input: z.infer<S>) => T | Promise<T>,
): Action<S, T> {
  return async (project, input) =>
    guarded('write', (ctx) => work(ctx, requireProject(ctx, project), parseInput(schema, input)));
}

const text = z.string();

const planRequest = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('skill.rollback'), skill: text, to: text }),
  z.object({ kind: z.literal('skill.snapshot'), skill: text }),
  z.object({ kind: z.literal('skill.improve'), proposal: text }),
  z.object({ kind: z.enum(['version.mark', 'version.unmark']), skill: text, version: text }),
  z.object({ kind: z.literal('project.rollback'), time: z.number(), items: z.array(text) }),
  z.object({ kind: z.enum(['hook.install', 'hook.uninstall']) }),
  z.object({ kind: z.literal('undo'), operation: text, resolutions }),
  checkpointRequest,
  ruleRequest,
]);

export const previewAction = action(
  planRequest,
  async (ctx, project, request): Promise<Preview> => previewOf(ctx, await makePlan(ctx, project, request)),
);

/** What there is to say once a change is made, beyond its preview. */
export interface Aftermath {
  rescued: Rescued[];
  reports: Check[];
}

export const confirmAction = action(
  z.object({ plan: text, reason: text, typed: text }),
  async (ctx, project, { plan, reason, typed }): Promise<Aftermath> => {
    const { reports = [] } = await confirm(ctx, requirePlan(ctx, project.id, plan).id, reason, typed);
    return { rescued: [], reports };
  },
);

export const recoverAction = action(
  z.object({ direction: z.enum(['finish', 'back']), reason: text }),
  async (ctx, project, { direction, reason }): Promise<Aftermath> => ({
    rescued: (await recover(ctx, project, direction, reason)).rescued,
    reports: [],
  }),
);

export const followLinkAction = action(
  z.object({ path: text, target: text }),
  async (ctx, project, { path, target }): Promise<void> => {
    const link = await findLink(ctx, [project], path);
    if (link.target !== target) throw new BackstepError('stale', { path });
    followLink(ctx, link);
  },
);

export const claimManifestAction = action(
  z.object({ skill: text, folder: text }),
  async (ctx, project, { skill, folder }): Promise<void> => {
    claimManifest(ctx, project, (await historyById(ctx, project, skill)).skill, folder);
  },
);

export const addProjectAction = action(
  text,
  async (ctx, _, folder): Promise<string> => (await addProject(ctx, folder)).id,
);

export const relinkProjectAction = action(
  text,
  async (ctx, project, folder): Promise<string> => (await relinkProject(ctx, project.id, folder)).id,
);

export const removeProjectAction = action(z.null(), (ctx, project): void => removeProject(ctx, project.id));

export const saveModelAction = action(
  z.nullable(z.object({ model: text, url: text, key: text })),
  (ctx, _, model): void => saveModel(ctx, model),
);

export const saveKeptSizeAction = action(z.number(), (ctx, _, megabytes): Promise<void> => setKeptSize(ctx, megabytes));
export const remarkAction = action(
  z.object({ entry: z.int(), kind: z.enum(['note', 'review']), text }),
  (ctx, _, { entry, kind, text: note }): Promise<void> => remarkOn(ctx, entry, kind, note),
);

export const sharingAction = action(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('start'), remote: text }),
    z.object({ kind: z.literal('stop') }),
    z.object({ kind: z.literal('fetch'), on: z.boolean() }),
  ]),
  async (ctx, project, change): Promise<void> => {
    if (change.kind === 'start') await startSharing(ctx, project, change.remote);
    else if (change.kind === 'stop') stopSharing(ctx, project);
    else setFetching(ctx, project, change.on);
  },
);

export const confirmKeyAction = action(text, (ctx, project, key): void => confirmKey(ctx, project, key));

export const setLanguageAction = action(z.enum([...LOCALES, 'auto']), async (_ctx, _project, locale) => {
  if (locale === 'auto') (await cookies()).delete(LANGUAGE_COOKIE);
  else (await cookies()).set(LANGUAGE_COOKIE, locale, COOKIE_OPTIONS);
});
