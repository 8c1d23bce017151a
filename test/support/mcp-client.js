import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** Starts an MCP server. With `answer`, the client can show dialogs: it gets each message, and gives the action. */
export async function connect({ command, args, ...options }, answer) {
  const server = spawn(command, args, { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const waiting = [];
  createInterface({ input: server.stdout }).on('line', (line) => {
    const { id, method, params, result, error } = JSON.parse(line);
    if (method === 'elicitation/create') send({ id, result: { action: answer(params.message), content: {} } });
    else if (!method) waiting[id](result ?? error);
  });
  const request = (method, params) => new Promise((resolve) => send({ id: waiting.push(resolve) - 1, method, params }));
  const capabilities = answer ? { elicitation: {} } : {};
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities,
    clientInfo: { name: 'test', version: '1' },
  });
  send({ method: 'notifications/initialized' });
  return {
    names: (await request('tools/list')).tools.map(({ name }) => name),
    call: async (name, input = {}) => (await request('tools/call', { name, arguments: input })).content[0].text,
    close: () => server.stdin.end(),
  };
}
