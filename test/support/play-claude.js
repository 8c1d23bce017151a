// The program behind fake-claude.js.
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { connect } from './mcp-client.js';

const emit = (event) => console.log(JSON.stringify(event));
const message = (type, block) => emit({ type, message: { content: [block] } });

export async function play(log, scripts) {
  const args = process.argv.slice(2);
  if (args.includes('--version')) return console.log('9.0.0 (Claude Code)');
  const turn = existsSync(log) ? readFileSync(log, 'utf8').split('\n').length - 1 : 0;
  const { calls = [], cutOff = [], tools, result, stderr, signals, hangs } = scripts[turn] ?? scripts.at(-1);
  const [[name, config]] = Object.entries(JSON.parse(args[args.indexOf('--mcp-config') + 1]).mcpServers);
  const server = await connect(config);
  const full = (tool) => `mcp__${name}__${tool}`;
  const replies = [];
  const record = () =>
    appendFileSync(
      log,
      `${JSON.stringify({ pid: process.pid, args, files: readdirSync('.'), tools: server.names, replies })}\n`,
    );
  if (stderr) {
    console.error(stderr);
    process.exit(1);
  }
  emit({ type: 'system', subtype: 'init', tools: tools ?? server.names.map(full) });
  for (const [id, [tool, input]] of [...calls, ...cutOff].entries()) {
    message('assistant', { type: 'tool_use', id, name: full(tool), input });
    if (id >= calls.length) continue;
    replies.push(await server.call(tool, input));
    message('user', { type: 'tool_result', tool_use_id: id });
  }
  record();
  if (!hangs) emit({ type: 'result', subtype: 'success', is_error: false, total_cost_usd: 0.25, ...result });
  if (signals) process.kill(process.ppid, signals);
  if (!hangs) server.close();
}
