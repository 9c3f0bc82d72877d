import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { DOWNLOADS, type DownloadName } from '@/app/_server/downloads';
import { DOWNLOAD_NEEDS } from '@/app/_server/needs';
import { jsonResponse } from '@/app/_server/responses';

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; download: string }> },
): Promise<Response> {
  const { project, download } = await params;
  if (!Object.hasOwn(DOWNLOADS, download)) return new Response(null, { status: 404 });
  const query = Object.fromEntries(request.nextUrl.searchParams);
  const name = download as DownloadName;
  const result = await guarded('read', project, DOWNLOAD_NEEDS[name], (ctx, found) =>
    DOWNLOADS[name](ctx, found, query),
  );
  return result.error ? jsonResponse(result) : result.value;
}
