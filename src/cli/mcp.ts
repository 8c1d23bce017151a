import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import packageJson from '../../package.json' with { type: 'json' };
import { NEWEST_RELEASE, reaches } from '../catalogue/releases.js';
import { type DraftTool, toolsFor } from '../finish/tools.js';
import { library } from '../support/libraries.js';
import { once } from '../support/once.js';
import { configFor } from '../workspace/config.js';
import { realUserFolder, workingFolder } from '../workspace/locations.js';
import { hostRelease } from '../workspace/programs.js';
import { APPROVAL_TOOLS, type OfferedTool, type Switches } from './approval.js';
import { draftFor } from './draft.js';
import type { MCP } from './options.js';
import type { Given } from './parse.js';
import type { ScanArguments } from './selection.js';

/** As long as a person may leave a dialog open. */
const PATIENCE_MS = 86_400_000;

const withUserSwitch = (tool: DraftTool): OfferedTool => ({
  ...tool,
  description: `${tool.description} \`user\` turns all tools to ~/.claude, or with false back to the project.`,
  inputSchema: { ...tool.inputSchema, properties: { ...tool.inputSchema.properties, user: { type: 'boolean' } } },
});

/** Inside an older Claude Code, the files must go on working there. */
function targetFor({ to }: ScanArguments): string | undefined {
  const host = hostRelease();
  const isOlder = host && !reaches(host, NEWEST_RELEASE);
  return to ?? (isOlder && !configFor(workingFolder(), workingFolder()).to ? host : undefined);
}

function openTools(args: Given<typeof MCP>) {
  const draft = once(() => draftFor({ ...args, to: targetFor(args) }));
  return { draft, tools: toolsFor(draft, args.job) };
}

/** Serves the draft's tools on stdin and stdout, until stdin ends. It scans nothing before the first call. */
export async function mcp(args: Given<typeof MCP>): Promise<number> {
  process.chdir(realpathSync(args.cwd ?? '.'));
  const { McpServer, fromJsonSchema } = library('@modelcontextprotocol/server');
  const { StdioServerTransport } = library('@modelcontextprotocol/server/stdio');
  const server = new McpServer({ name: 'cc-migrate', version: packageJson.version });
  const own = openTools({ ...args, paths: [], user: true, cwd: realUserFolder() });
  const isFinish = args.job !== undefined;
  // A session that starts in the home folder has no project, and must not get all that lies below it.
  const isHome = !isFinish && !args.paths?.length && workingFolder() === workingFolder(homedir());
  const project = isHome ? own : openTools({ ...args, cwd: undefined });
  let current = project;

  function offer(
    { name, description, inputSchema, isReadOnly }: OfferedTool,
    run: (given: Switches) => Promise<{ text: string; isError?: boolean }>,
  ): void {
    const described = {
      description,
      inputSchema: fromJsonSchema<Switches>(inputSchema),
      annotations: { readOnlyHint: isReadOnly },
    };
    server.registerTool(name, described, async (given) => {
      const { text, isError } = await run(given);
      return { content: [{ type: 'text', text }], isError };
    });
  }

  async function approves(...lines: string[]): Promise<boolean> {
    const question = { message: lines.join('\n'), requestedSchema: { type: 'object', properties: {} } } as const;
    const answer = await server.server.elicitInput(question, { timeout: PATIENCE_MS }).catch(() => undefined);
    return answer?.action === 'accept';
  }

  for (const [index, tool] of project.tools.entries()) {
    const canTurn = tool.name === 'start' && !isFinish;
    offer(canTurn ? withUserSwitch(tool) : tool, async (given) => {
      if (canTurn && given.user !== undefined) current = given.user ? own : project;
      return (current.tools[index] as DraftTool).call(given);
    });
  }
  for (const tool of isFinish ? [] : APPROVAL_TOOLS)
    offer(tool, async (given) => ({ text: await tool.run(current.draft, given, approves) }));
  const ended = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport());
  await ended;
  // The last reply may still be on its way through the pipe.
  await new Promise((resolve) => process.stdout.write('', resolve));
  return 0;
}
