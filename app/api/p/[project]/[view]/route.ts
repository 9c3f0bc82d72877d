import type { NextRequest } from 'next/server';
import { isView, loadView } from '@/app/_server/views';

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; view: string }> },
): Promise<Response> {
  const { project, view } = await params;
  if (!isView(view)) return new Response(null, { status: 404 });
  const result = await loadView(project, view, Object.fromEntries(request.nextUrl.searchParams));
  return Response.json(result, { status: result.error ? 422 : 200, headers: { 'Cache-Control': 'no-store' } });
}
