// An MCP server on stdio with one tool, `ping`, and no resources: something for matchers and tool lists to name.
import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: 'ping', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: [{ name: 'ping', description: 'Answers pong', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'pong' }] }),
  'resources/list': () => ({ resources: [] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const outcome = RESULTS[method] ? { result: RESULTS[method](params) } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}
