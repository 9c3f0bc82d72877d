import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { DOWNLOADS, type DownloadName } from '@/app/_server/downloads';
import { jsonResponse } from '@/app/_server/responses';
import { requireProject } from '@/lib/projects/registry';

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; download: string }> },
): Promise<Response> {
  const { project, download } = await params;
  if (!Object.hasOwn(DOWNLOADS, download)) return new Response(null, { status: 404 });
  const query = Object.fromEntries(request.nextUrl.searchParams);
  const result = await guarded('read', (ctx) =>
    DOWNLOADS[download as DownloadName](ctx, requireProject(ctx, project), query),
  );
  return result.error ? jsonResponse(result) : result.value;
}
