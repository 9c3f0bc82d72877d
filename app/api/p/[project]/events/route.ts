import type { NextRequest } from 'next/server';
import { guarded } from '@/app/_server/access';
import { pulseStream } from '@/app/_server/pulse';
import { jsonResponse } from '@/app/_server/responses';

export async function GET(_: NextRequest, { params }: { params: Promise<{ project: string }> }): Promise<Response> {
  const { project } = await params;
  const result = await guarded('read', project, 'auditor', pulseStream);
  return result.error ? jsonResponse(result) : result.value;
}
