import { byName, currentNamesOf, type FormerKey, type FormerName, formerNamesOf, type Records } from './history.js';
import { TOOL_RECORDS, type ToolRecord } from './tool-records.js';

export type FormerTool = FormerName<ToolRecord>;
export type FormerToolName = FormerKey<typeof TOOL_RECORDS>;

export const TOOLS: Records<ToolRecord> = TOOL_RECORDS;

export const CURRENT_TOOLS = currentNamesOf(TOOLS);

export const FORMER_TOOLS = byName<FormerToolName, ToolRecord>(formerNamesOf(TOOLS));

export const formerTool = (name: string): FormerTool | undefined => FORMER_TOOLS[name as FormerToolName];

/** The record of a tool, by any name that it has had. */
export const toolRecord = (name: string): ToolRecord | undefined =>
  Object.hasOwn(TOOLS, name) ? TOOLS[name] : formerTool(name)?.record;

/** The tool that a name in a list resolves to today; nothing if it was removed. */
export function resolveTool(name: string): string | undefined {
  const former = formerTool(name);
  if (!former) return name;
  return former.alias ? former.successor : undefined;
}

/** `ToolSearch` can only be a name, while `Read` and `LS` may mean anything. */
export const isDistinctName = (name: string): boolean => /.[A-Z][a-z]/.test(name);

export const TASK_LIST_TOOLS = currentNamesOf(TOOLS, ({ tracks }) => tracks === 'tasks');

const spawnParameters = toolRecord('Agent')?.parameters ?? {};

export const AGENT_PARAMETERS = currentNamesOf(spawnParameters);

export const FORMER_AGENT_PARAMETERS = formerNamesOf(spawnParameters).map(({ name }) => name);

export const BUILT_IN_AGENTS = 'general-purpose Explore Plan Bash claude fork claude-code-guide statusline-setup'.split(
  ' ',
);
