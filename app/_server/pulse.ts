import { selectPulse } from '@/db/queries/pulse';
import type { Context } from '@/lib/context';
import type { Project } from '@/lib/projects/project';

const LOOK_MS = 150;

/**
 * An event whenever something is captured or done in the project. The hook and the command line are other processes,
 * so the database is the one place that knows. An event says only that the page should read its views again.
 */
export function pulseStream(ctx: Context, project: Project): Response {
  let timer: NodeJS.Timeout;
  const events = new ReadableStream<string>({
    start(controller) {
      let last: string | undefined;
      const look = (): void => {
        try {
          const pulse = selectPulse(ctx.db, project.id);
          if (pulse !== last) controller.enqueue(`data: ${pulse}\n\n`);
          last = pulse;
        } catch (error) {
          clearInterval(timer);
          controller.error(error);
        }
      };
      timer = setInterval(look, LOOK_MS);
      look();
    },
    cancel: () => clearInterval(timer),
  });
  // Neither Next's compression nor a proxy may hold an event back.
  const headers = {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store, no-transform',
    'X-Accel-Buffering': 'no',
  };
  return new Response(events.pipeThrough(new TextEncoderStream()), { headers });
}
