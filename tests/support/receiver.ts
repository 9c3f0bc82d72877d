import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A webhook's other end, on loopback. `answer` can be replaced. */
export async function receiver() {
  const server = createServer(async (request, response) => {
    end.received.push({ path: request.url, headers: request.headers, body: await text(request) });
    end.answer(response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const end = {
    url: `http://127.0.0.1:${server.address().port}/private-path`,
    received: [],
    answer: (response) => response.end(),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return end;
}
