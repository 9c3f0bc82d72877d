import type { NextRequest } from 'next/server';
import { unguarded } from '@/app/_server/access';
import { ACCOUNT_STEPS, type AccountStep, type Outcome } from '@/app/_server/account-steps';
import { jsonResponse } from '@/app/_server/responses';

const LARGEST_BODY = 16_384;

export async function POST(request: NextRequest, { params }: { params: Promise<{ step: string }> }): Promise<Response> {
  const [{ step }, { headers }] = [await params, request];
  if (!Object.hasOwn(ACCOUNT_STEPS, step)) return new Response(null, { status: 404 });
  if (!(Number(headers.get('content-length') ?? Number.NaN) <= LARGEST_BODY))
    return new Response(null, { status: 413 });
  const input: unknown = await request.json().catch(() => null);
  const result = await unguarded<Outcome>('write', (ctx, team) =>
    ACCOUNT_STEPS[step as AccountStep]({ ctx, team, headers, input }),
  );
  if (result.error) return jsonResponse(result);
  const response = jsonResponse({ value: result.value.offer ?? null });
  for (const cookie of result.value.cookies ?? []) response.headers.append('Set-Cookie', cookie);
  return response;
}
