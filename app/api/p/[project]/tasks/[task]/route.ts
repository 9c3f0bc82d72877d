import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { TASK_NEEDS } from '@/app/_server/needs';
import { jsonResponse } from '@/app/_server/responses';
import { type TaskName, taskNamed } from '@/app/_server/tasks';

export async function POST(
  request: NextRequest,
  { params }: { params: Promise<{ project: string; task: string }> },
): Promise<Response> {
  const { project, task: name } = await params;
  const task = taskNamed(name);
  if (!task) return new Response(null, { status: 404 });
  return jsonResponse(
    await guarded('write', project, TASK_NEEDS[name as TaskName], async (ctx, found) =>
      task.run(ctx, found, await request.json().catch(() => null), request.signal),
    ),
  );
}
