import { setTimeout as sleep } from 'node:timers/promises';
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
  let last: string | undefined;
  let count = 0;
  let open = true;
  // It looks only while it is read: after HEAD, or a client that left early, Next drops a stream without cancelling it.
  const events = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const send = (text: string): void => controller.enqueue(Buffer.from(`${text}\n\n`));
        for (;;) {
          if (count > 0) await sleep(LOOK_MS);
          if (!open) return;
          const pulse = pulseOf(ctx, project);
          const moved = pulse !== last;
          last = pulse;
          count += 1;
          if ((moved || count % CHECK_EVERY === 0) && !stillAllowed()) {
            send('data: ended');
            return controller.close();
          }
          if (moved || count % BEAT_EVERY === 0) return send(moved ? `data: ${pulse}` : ':');
        }
      },
      cancel() {
        open = false;
      },
    },
    { highWaterMark: 0 },
  );
  // Neither Next's compression nor a proxy may hold an event back.
  const headers = {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store, no-transform',
    'X-Accel-Buffering': 'no',
  };
  return new Response(events, { headers });
}
