'use server';

import { cookies } from 'next/headers';
import * as z from 'zod/mini';
import { acknowledgeBreaks, requireOpenBreak } from '@/lib/audit/acknowledge';
import { recordSetting } from '@/lib/audit/administration';
import { remarkOn } from '@/lib/audit/detail';
import { confirmKey, setFetching, startSharing, stopSharing } from '@/lib/audit/sharing/settings';
import { setKeptSize } from '@/lib/capture/retention';
import { checkpointRequest, resolutions } from '@/lib/checkpoints/requests';
import { BackstepError } from '@/lib/errors';
import { confirm } from '@/lib/operations/confirm';
import type { Check } from '@/lib/operations/plan';
import { type Preview, previewOf } from '@/lib/operations/preview';
import { recover } from '@/lib/operations/recover';
import type { Rescued } from '@/lib/operations/rescue';
import { requirePlan } from '@/lib/operations/store';
import { makePlan } from '@/lib/plans';
import { PERSONAL_ID } from '@/lib/projects/project';
import { addProject, relinkProject, removeProject } from '@/lib/projects/registry';
import { ruleRequest } from '@/lib/rules/requests';
import { modelId, saveModel } from '@/lib/scoring/model/settings';
import { findLink, followLink, historyById } from '@/lib/skills/find';
import { claimManifest } from '@/lib/skills/manifest/owners';
import { LOCALES } from '@/messages/languages';
import { COOKIE_OPTIONS } from '@/runtime/access';
import { LANGUAGE_COOKIE } from '@/runtime/language';
import { action } from './_server/action';
import { rescuedFor } from './_server/rescued';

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
  'operator',
  planRequest,
  async (ctx, project, request): Promise<Preview> => previewOf(ctx, await makePlan(ctx, project, request)),
);

/** What there is to say once a change is made, beyond its preview. */
export interface Aftermath {
  rescued: Rescued[];
  reports: Check[];
}

export const confirmAction = action(
  'operator',
  z.object({ plan: text, reason: text, typed: text }),
  async (ctx, project, { plan, reason, typed }): Promise<Aftermath> => {
    const { reports = [] } = await confirm(ctx, requirePlan(ctx, project.id, plan).id, reason, typed);
    return { rescued: [], reports };
  },
);

export const recoverAction = action(
  'operator',
  z.object({ direction: z.enum(['finish', 'back']), reason: text }),
  async (ctx, project, { direction, reason }): Promise<Aftermath> => ({
    rescued: rescuedFor(ctx, (await recover(ctx, project, direction, reason)).rescued),
    reports: [],
  }),
);

export const followLinkAction = action(
  'server',
  z.object({ path: text, target: text }),
  async (ctx, project, { path, target }): Promise<void> => {
    const link = await findLink(ctx, [project], path);
    if (link.target !== target) throw new BackstepError('stale', { path });
    await recordSetting(ctx, project.id, { action: 'settings.link', name: link.path }, () => followLink(ctx, link));
  },
);

export const claimManifestAction = action(
  'operator',
  z.object({ skill: text, folder: text }),
  async (ctx, project, { skill, folder }): Promise<void> => {
    claimManifest(ctx, project, (await historyById(ctx, project, skill)).skill, folder);
  },
);

export const addProjectAction = action('server', text, async (ctx, _, folder): Promise<string> => {
  const { id, name } = await addProject(ctx, folder);
  await recordSetting(ctx, id, { action: 'settings.add', name });
  return id;
});

export const relinkProjectAction = action('server', text, async (ctx, project, folder): Promise<string> => {
  const { id, name } = await relinkProject(ctx, project.id, folder);
  await recordSetting(ctx, id, { action: 'settings.relink', name });
  return id;
});

export const removeProjectAction = action(
  'server',
  z.null(),
  (ctx, { id, name }): Promise<void> =>
    recordSetting(ctx, PERSONAL_ID, { action: 'settings.remove', name }, () => removeProject(ctx, id)),
);

export const saveModelAction = action(
  'server',
  z.nullable(z.object({ model: text, url: text, key: text })),
  (ctx, _, model): Promise<void> =>
    recordSetting(
      ctx,
      PERSONAL_ID,
      { action: 'settings.model', name: model?.model ?? modelId(ctx) ?? '', from: modelId(ctx), to: model?.model },
      () => saveModel(ctx, model),
    ),
);

export const saveKeptSizeAction = action('server', z.number(), async (ctx, _, megabytes): Promise<void> => {
  await setKeptSize(ctx, megabytes);
  await recordSetting(ctx, PERSONAL_ID, { action: 'settings.size', name: `${megabytes} MB` });
});

export const remarkAction = action(
  'auditor',
  z.object({ entry: z.int(), kind: z.enum(['note', 'review']), text }),
  (ctx, _, { entry, kind, text: note }): Promise<void> => remarkOn(ctx, entry, kind, note),
);

export const acknowledgeAction = action(
  'admin',
  z.object({ chain: z.int(), note: text }),
  (ctx, project, { chain, note }): Promise<void> =>
    acknowledgeBreaks(ctx, requireOpenBreak(ctx, [project.id], chain), note),
);

const SHARING = { start: 'share', stop: 'unshare' } as const;

export const sharingAction = action(
  'admin',
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('start'), remote: text }),
    z.object({ kind: z.literal('stop') }),
    z.object({ kind: z.literal('fetch'), on: z.boolean() }),
  ]),
  async (ctx, project, change): Promise<void> => {
    if (change.kind === 'start') await startSharing(ctx, project, change.remote);
    else if (change.kind === 'stop') stopSharing(ctx, project);
    else setFetching(ctx, project, change.on);
    const done = change.kind === 'fetch' ? (change.on ? 'fetch' : 'unfetch') : SHARING[change.kind];
    await recordSetting(ctx, project.id, { action: `settings.${done}`, name: project.name });
  },
);

export const confirmKeyAction = action(
  'admin',
  text,
  (ctx, project, key): Promise<void> =>
    recordSetting(ctx, project.id, { action: 'settings.key', name: key.slice(0, 100) }, () =>
      confirmKey(ctx, project, key),
    ),
);

export const setLanguageAction = action('auditor', z.enum([...LOCALES, 'auto']), async (_ctx, _project, locale) => {
  if (locale === 'auto') (await cookies()).delete(LANGUAGE_COOKIE);
  else (await cookies()).set(LANGUAGE_COOKIE, locale, COOKIE_OPTIONS);
});
