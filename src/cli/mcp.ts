import packageJson from '../../package.json' with { type: 'json' };
import type { OpenDraft } from '../finish/draft.js';
import type { Job } from '../finish/jobs.js';
import { toolsFor } from '../finish/tools.js';
import { library } from '../support/libraries.js';
import { once } from '../support/once.js';
import { workingFolder } from '../workspace/locations.js';
import { draftFor } from './draft.js';
import type { MCP } from './options.js';
import type { Given } from './parse.js';
import { resolveTarget, type ScanArguments, wordsFor } from './selection.js';

/** The words that start the server for one job of `finish`, from any folder. */
export const mcpArguments = (args: ScanArguments, { id }: Pick<Job, 'id'>): string[] =>
  wordsFor({ ...args, to: resolveTarget(args.to), failing: false }, 'mcp', '--cwd', workingFolder(), '--job', id);

/** Serves the draft's tools on stdin and stdout, until stdin ends. It scans nothing before the first call. */
export async function mcp(args: Given<typeof MCP>): Promise<number> {
  if (args.cwd !== undefined) process.chdir(args.cwd);
  const { McpServer, fromJsonSchema } = library('@modelcontextprotocol/server');
  const { StdioServerTransport } = library('@modelcontextprotocol/server/stdio');
  const server = new McpServer({ name: 'cc-migrate', version: packageJson.version });
  const draft: () => OpenDraft = once(() => draftFor(args));
  for (const { name, description, inputSchema, isReadOnly, call } of toolsFor(draft, args.job)) {
    const described = {
      description,
      inputSchema: fromJsonSchema(inputSchema),
      annotations: { readOnlyHint: isReadOnly },
    };
    server.registerTool(name, described, (given) => {
      const { text, isError } = call(given);
      return { content: [{ type: 'text', text }], isError };
    });
  }
  const ended = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport());
  await ended;
  // The last reply may still be on its way through the pipe.
  await new Promise((resolve) => process.stdout.write('', resolve));
  return 0;
}
