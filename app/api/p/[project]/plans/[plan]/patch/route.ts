import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { patchResponse } from '@/app/_server/download';
import { patchOf } from '@/lib/diff/files';
import { changeIn } from '@/lib/operations/preview';
import { requirePlan } from '@/lib/operations/store';
import { requireProject } from '@/lib/projects/registry';

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; plan: string }> },
): Promise<Response> {
  const { project, plan } = await params;
  const file = request.nextUrl.searchParams.get('file') ?? '';
  return patchResponse(
    file,
    await guarded('read', (ctx) =>
      patchOf(ctx, changeIn(requirePlan(ctx, requireProject(ctx, project).id, plan), file)),
    ),
  );
}
