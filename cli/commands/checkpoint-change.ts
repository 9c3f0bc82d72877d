import type { CheckpointRequest, RequestOf } from '@/lib/checkpoints/requests';
import { BackstepError, noticeOf } from '@/lib/errors';
import { makePlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { type ConflictOptions, settleConflicts } from './checkpoint-conflicts';
import { inRepository, invokeAtRoot } from './checkpoint-invoke';

type Choices = ConflictOptions & { saveWork?: true };

type CreateOptions = Pick<
  RequestOf<'checkpoint.create'>,
  'build' | 'at' | 'include' | 'exclude' | 'replaceRemoteTag'
> & {
  phase?: string;
  verify: boolean;
};

/** `request` may depend on where the command was run. */
export async function change(
  flags: Flags,
  request: CheckpointRequest | ((place: (file: string) => string) => CheckpointRequest),
): Promise<void> {
  const invocation = await invokeAtRoot(flags);
  const made = typeof request === 'function' ? request((file) => inRepository(invocation, file)) : request;
  await carryOut(invocation, await makePlan(invocation.ctx, invocation.project, made));
}

export async function create(flags: Flags, { phase, verify, include, exclude, ...rest }: CreateOptions): Promise<void> {
  if (phase !== undefined && !/^\d+$/.test(phase)) throw new BackstepError('bad-phase', { phase });
  const attempt = (): Promise<void> =>
    change(flags, (place) => ({
      kind: 'checkpoint.create',
      ...rest,
      phase: phase === undefined ? undefined : Number(phase),
      include: include?.map(place),
      exclude: exclude?.map(place),
      skipHooks: !verify,
    }));
  // Unattended, nobody has read the preview. Another checkpoint may have taken the name, or a hook formatted a file.
  await attempt().catch((error: unknown) =>
    flags.yes && noticeOf(error).code === 'stale' ? attempt() : Promise.reject(error),
  );
}

export function save(flags: Flags, files: string[]): Promise<void> {
  return change(flags, (place) => ({ kind: 'work.save', paths: files.length > 0 ? files.map(place) : undefined }));
}

export function restore(
  flags: Flags,
  backup: string,
  { commits, ...choices }: Choices & { commits?: string[] },
): Promise<void> {
  return merge(
    flags,
    commits ? { kind: 'checkpoint.pick', backup, commits } : { kind: 'checkpoint.restore', backup },
    choices,
  );
}

/** A change that takes the options for conflicts. */
export async function merge(
  flags: Flags,
  request: RequestOf<'checkpoint.revert' | 'checkpoint.pick' | 'checkpoint.restore' | 'work.return'>,
  choices: Choices,
): Promise<void> {
  const invocation = await invokeAtRoot(flags);
  const { ctx, project } = invocation;
  const plan = await settleConflicts(invocation, choices, (resolutions) =>
    makePlan(ctx, project, {
      ...request,
      saveWork: choices.saveWork,
      ...(request.kind !== 'checkpoint.restore' && { resolutions }),
    }),
  );
  await carryOut(invocation, plan);
}
