import { setImmediate as pause } from 'node:timers/promises';
import type { Code } from '@/lib/errors';
import { baseName } from '@/lib/files/paths';
import type { Result } from './access';

const STATUSES: Partial<Record<Code, number>> = {
  'sign-in-required': 401,
  'sign-in-failed': 401,
  'role-required': 403,
  'sign-in-limited': 429,
};

export function jsonResponse(result: Result<unknown>): Response {
  const status = result.error ? (STATUSES[result.error.code] ?? 422) : 200;
  return Response.json(result, { status, headers: { 'Cache-Control': 'no-store' } });
}

function attachment(file: string, body: BodyInit): Response {
  const name = Buffer.from(baseName(file)).toString('hex').replace(/../g, '%$&');
  return new Response(body, {
    headers: {
      'Cache-Control': 'no-store',
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
    },
  });
}

export function fileResponse(file: string, content: string | Buffer): Response {
  return attachment(file, new Uint8Array(Buffer.from(content)));
}

/** A part is made only once the one before has been taken. The first is made at once, so a failure is not a cut-off file. */
export async function streamedResponse(
  file: string,
  parts: Iterator<string> | AsyncIterator<string>,
): Promise<Response> {
  let part = await parts.next();
  const stream = new ReadableStream({
    async pull(controller) {
      if (part.done) return controller.close();
      controller.enqueue(Buffer.from(part.value));
      await pause();
      part = await parts.next();
    },
  });
  return attachment(file, stream);
}
