import { selectPulse } from '@/db/queries/pulse';
import type { Context } from '@/lib/context';
import type { Project } from '@/lib/projects/project';

const LOOK_MS = 150;
/** In looks. A proxy ends a stream that stays silent for long. */
const CHECK_EVERY = 6;
const BEAT_EVERY = 120;

/** By project: everyone who watches one shares a look at it. */
const looks = new Map<string, { time: number; pulse: string }>();

function pulseOf(ctx: Context, { id }: Project): string {
  const [known, time] = [looks.get(id), performance.now()];
  const look = known && time - known.time < LOOK_MS / 2 ? known : { time, pulse: selectPulse(ctx.db, id) };
  looks.set(id, look);
  return look.pulse;
}

/**
 * An event whenever something is captured or done in the project. The hook and the command line are other processes,
 * so the database is the one place that knows. An event says only that the page should read its views again.
 * The stream ends when access does.
 */
export function pulseStream(ctx: Context, project: Project, stillAllowed: () => boolean): Response {
  let timer: NodeJS.Timeout;
  const events = new ReadableStream<string>({
    start(controller) {
      let last: string | undefined;
      let count = 0;
      const look = (): void => {
        try {
          const pulse = pulseOf(ctx, project);
          count += 1;
          if ((pulse !== last || count % CHECK_EVERY === 0) && !stillAllowed()) {
            clearInterval(timer);
            controller.enqueue('data: ended\n\n');
            controller.close();
          } else if (pulse !== last) controller.enqueue(`data: ${pulse}\n\n`);
          else if (count % BEAT_EVERY === 0) controller.enqueue(':\n\n');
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
