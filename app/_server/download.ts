import { baseName } from '@/lib/files/paths';
import type { Result } from './access';

export function patchResponse(file: string, result: Result<string>): Response {
  if (result.error) return Response.json(result, { status: 422 });
  const name = Buffer.from(`${baseName(file)}.patch`)
    .toString('hex')
    .replace(/../g, '%$&');
  return new Response(result.value, {
    headers: {
      'Content-Type': 'text/x-diff; charset=utf-8',
      'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
    },
  });
}
