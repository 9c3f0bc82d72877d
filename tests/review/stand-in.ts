import { once } from 'node:events';
import { createServer } from 'node:http';

const rated = (score) => ({ findings: [], reason: `Rated ${score}.`, score });

/** A model's review. Its trigger score depends on the skill that it is shown. */
export function review(data, overrides = {}) {
  return {
    structure: rated(8),
    trigger: rated(data.files[0].text.includes('Use when') ? 9 : 3),
    security: { findings: [], reason: 'Nothing found.' },
    functional: rated(7),
    comparative: {
      scenarios: [
        { name: 'One', withSkill: 8, withoutSkill: 5 },
        { name: 'Two', withSkill: 7, withoutSkill: 5 },
      ],
      reason: 'It helps.',
    },
    uniqueness: rated(6),
    ...overrides,
  };
}

/** A loopback server that speaks OpenAI's chat protocol and Anthropic's. `answer` returns the reply, `{ status }`, or `{ hang }`. */
export async function standIn(answer = review) {
  const model = { answer, requests: [], hungUp: 0 };
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await request.toArray()).toString();
    const body = JSON.parse(raw);
    const { content } = body.messages.at(-1);
    const data = JSON.parse(content[0].text ?? content);
    model.requests.push({ raw, body, data, headers: request.headers, path: request.url });
    const reply = await model.answer(data);
    if (reply.hang) return response.on('close', () => model.hungUp++);
    response.writeHead(reply.status ?? 200, { 'Content-Type': 'application/json' });
    if (reply.status)
      return response.end(JSON.stringify({ error: { type: 'error', message: reply.message ?? 'No.' } }));
    const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
    const part = body.tools
      ? { type: 'tool_use', id: '1', name: body.tools[0].name, input: reply }
      : { type: 'text', text };
    response.end(
      JSON.stringify(
        request.url.endsWith('/messages')
          ? { type: 'message', content: [part], stop_reason: 'end_turn', usage: { input_tokens: 1, output_tokens: 1 } }
          : { choices: [{ message: { role: 'assistant', content: text }, finish_reason: 'stop' }] },
      ),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const stop = () => once(server.close().closeAllConnections() ?? server, 'close');
  return Object.assign(model, {
    url,
    stop,
    env: { BACKSTEP_MODEL: 'openai-compatible/stand-in', BACKSTEP_MODEL_URL: url },
  });
}
