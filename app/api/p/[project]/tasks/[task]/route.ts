import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { jsonResponse } from '@/app/_server/responses';
import { taskNamed } from '@/app/_server/tasks';
import { requireProject } from '@/lib/projects/registry';

export async function POST(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; task: string }> },
): Promise<Response> {
  const { project, task: name } = await params;
  const task = taskNamed(name);
  if (!task) return new Response(null, { status: 404 });
  return jsonResponse(
    await guarded('write', async (ctx) =>
      task.run(ctx, requireProject(ctx, project), await request.json().catch(() => null), request.signal),
    ),
  );
}
