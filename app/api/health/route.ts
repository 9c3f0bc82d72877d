import { unguarded } from '@/app/_server/access';
import { selectProjects } from '@/db/queries/projects';

/** Says whether the server can read its database, and nothing else. */
export async function GET(): Promise<Response> {
  const { error } = await unguarded('read', (ctx) => selectProjects(ctx.db));
  if (error?.code === 'team-only') return new Response(null, { status: 404 });
  return Response.json({ ok: !error }, { status: error ? 503 : 200, headers: { 'Cache-Control': 'no-store' } });
}
