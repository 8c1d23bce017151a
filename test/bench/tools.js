import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../support/mcp-client.js';

const NEW_FILE = '.claude/commands/timed.md';
const CALLS = [
  ['`start`, with the scan', 'start', {}],
  ['`search`', 'search', { pattern: 'teammate' }],
  ['`edit`, a new file', 'edit', { why: 'Time it', edits: [{ path: NEW_FILE, old: '', new: 'Call TeamCreate.\n' }] }],
  ['`read`', 'read', { path: NEW_FILE }],
  ['`ask`', 'ask', { path: NEW_FILE, line: 1, text: 'Is this needed?' }],
  ['`keep`', 'keep', { path: NEW_FILE, line: 1, text: 'It is an example.' }],
  ['`edit`', 'edit', { why: 'Time it', edits: [{ path: NEW_FILE, old: 'Call TeamCreate', new: 'Begin' }] }],
  ['`check`', 'check', {}],
  ['`diff`', 'diff', {}],
];

/** One call of each tool in a running server, on a copy of `source`. */
export async function timeTools({ scratch, node, dist }, source) {
  const cwd = join(scratch, 'copy');
  const home = join(scratch, 'server-home');
  for (const folder of [cwd, home]) rmSync(folder, { recursive: true, force: true });
  cpSync(source, cwd, { recursive: true });
  const client = await connect({ command: node, args: [join(dist, 'cli.js'), 'mcp'], cwd, env: { HOME: home } });
  const times = [];
  for (const [label, name, input] of CALLS) {
    const started = performance.now();
    await client.call(name, input);
    times.push({ label, wall: performance.now() - started });
  }
  client.close();
  return times;
}
