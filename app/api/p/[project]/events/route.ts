import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { pulseStream } from '@/app/_server/pulse';
import { jsonResponse } from '@/app/_server/responses';
import { requireProject } from '@/lib/projects/registry';

export async function GET(_: NextRequest, { params }: { params: Promise<{ project: string }> }): Promise<Response> {
  const { project } = await params;
  const result = await guarded('read', (ctx) => pulseStream(ctx, requireProject(ctx, project)));
  return result.error ? jsonResponse(result) : result.value;
}
