import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const USAGE = { input_tokens: 1, output_tokens: 1 };

function* blockEvents(block, index) {
  const [empty, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  yield { type: 'content_block_start', index, content_block: { ...block, ...empty } };
  yield { type: 'content_block_delta', index, delta };
  yield { type: 'content_block_stop', index };
}

function* messageEvents(message) {
  yield { type: 'message_start', message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of message.content.entries()) yield* blockEvents(block, index);
  yield { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: USAGE };
  yield { type: 'message_stop' };
}

/** Serves the Messages API on loopback and gives its URL. `answer` turns a request into `content` or a `status`. */
export async function serveMessages(answer) {
  let count = 0;
  const server = createServer(async (request, response) => {
    const sendJson = (status, value) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/v1/messages/count_tokens') return sendJson(200, { input_tokens: 1 });
    if (pathname !== '/v1/messages') return sendJson(404, {});

    // A stopped agent drops its request halfway.
    const body = await json(request).catch(() => undefined);
    if (!body) return sendJson(400, {});
    const { content, status } = await answer(body);
    if (status) return sendJson(status, { type: 'error', error: { type: 'api_error', message: 'Scripted failure' } });
    const message = {
      id: `msg_${++count}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content,
      stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
      usage: USAGE,
    };
    if (!body.stream) return sendJson(200, message);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of messageEvents(message))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${server.address().port}`;
}
