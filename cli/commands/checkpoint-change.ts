import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import type { CheckpointRequest, RequestOf, Resolution, Resolutions } from '@/lib/checkpoints/requests';
import { BackstepError, noticeOf } from '@/lib/errors';
import { readRegularFile } from '@/lib/files/read';
import { makePlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import type { Invocation } from '../invocation';
import { settleConflicts } from './checkpoint-conflicts';
import { inRepository, invokeAtRoot } from './checkpoint-invoke';

interface Choices {
  saveWork?: true;
  keep?: string[];
  take?: string[];
  merged?: string[];
}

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
  if (commits) return merge(flags, { kind: 'checkpoint.pick', backup, commits }, choices);
  return change(flags, { kind: 'checkpoint.restore', backup, saveWork: choices.saveWork });
}

/** A change that can conflict. */
export async function merge(
  flags: Flags,
  request: RequestOf<'checkpoint.revert' | 'checkpoint.pick' | 'work.return'>,
  choices: Choices,
): Promise<void> {
  const invocation = await invokeAtRoot(flags);
  const { ctx, project } = invocation;
  const plan = await settleConflicts(flags, resolutionsOf(invocation, choices), (resolutions) =>
    makePlan(ctx, project, { ...request, saveWork: choices.saveWork, resolutions }),
  );
  await carryOut(invocation, plan);
}

function resolutionsOf(invocation: Invocation, { keep = [], take = [], merged = [] }: Choices): Resolutions {
  const edited = merged.map((value): [string, Resolution] => {
    const [, file, source] = /^(.+)=([^=]+)$/s.exec(value) ?? [];
    const bytes = source ? readRegularFile(path.resolve(invocation.cwd, source)) : undefined;
    if (!file || !bytes || !isUtf8(bytes)) throw new BackstepError('bad-choice', { value });
    return [file, { text: bytes.toString() }];
  });
  const chosen = [
    ...keep.map((file) => [file, 'current'] as const),
    ...take.map((file) => [file, 'incoming'] as const),
    ...edited,
  ];
  return Object.fromEntries(chosen.map(([file, choice]) => [inRepository(invocation, file), choice]));
}
