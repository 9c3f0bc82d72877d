import type { NextRequest } from 'next/server';
import { jsonResponse } from '@/app/_server/responses';
import { isView, loadView } from '@/app/_server/views';

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; view: string }> },
): Promise<Response> {
  const { project, view } = await params;
  if (!isView(view)) return new Response(null, { status: 404 });
  return jsonResponse(await loadView(project, view, Object.fromEntries(request.nextUrl.searchParams)));
}
