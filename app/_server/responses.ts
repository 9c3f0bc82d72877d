import { baseName } from '@/lib/files/paths';
import type { Result } from './access';

export function jsonResponse(result: Result<unknown>): Response {
  return Response.json(result, { status: result.error ? 422 : 200, headers: { 'Cache-Control': 'no-store' } });
}

export function fileResponse(file: string, content: string | Buffer): Response {
  const name = Buffer.from(baseName(file)).toString('hex').replace(/../g, '%$&');
  return new Response(new Uint8Array(Buffer.from(content)), {
    headers: {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
    },
  });
}
