import { reaches } from '../../../src/catalogue/releases.js';
import { formerTool, resolveTool, toolRecord } from '../../../src/catalogue/tools.js';
import { isOn, VARIABLES } from '../../../src/catalogue/variables.js';
import { scalarOf } from '../../../src/syntax/frontmatter.js';
import type { Mode } from '../../common/agents.js';
import type { Context, Document } from '../../common/kit.js';
import { hasTaskTools, hasTodoWrite, inEffect } from '../../common/usage.js';

/** Subagents have run in the background by default since this release. */
const BACKGROUND_SINCE = '2.1.198';

/** The tool that a listed name gives on the target release; nothing if it is gone by then. */
export function toolAt(name: string, { target }: Context): string | undefined {
  const former = formerTool(name);
  return former && !former.alias && !reaches(target, former.release) ? name : resolveTool(name);
}

function staysInFront(agent: Document, tool: string, context: Context): boolean {
  if (!reaches(context.target, BACKGROUND_SINCE)) return true;
  const isKeptInFront = isOn(inEffect(agent, VARIABLES.noBackgroundTasks.name, context)?.value);
  return isKeptInFront && (toolRecord(tool)?.tracks !== 'tasks' || hasTaskTools(agent, context));
}

/** A teammate in a pane is a session of its own. */
const isOwnSession = (agent: Document, mode: Mode, context: Context): boolean =>
  mode === 'main' ||
  (mode === 'teammate' && /tmux|iterm2|auto/.test(inEffect(agent, 'teammateMode', context)?.value ?? ''));

/** Why an agent in this mode does not get a tool, whatever it lists. */
export function withheldBecause(agent: Document, tool: string, mode: Mode, context: Context): string | undefined {
  const { withheld, tracks, spawns, isKeptInPlanMode } = toolRecord(tool) ?? {};
  if (tracks === 'todos' && !hasTodoWrite(agent, context)) return `${tool} is not offered to current models`;
  if (isOwnSession(agent, mode, context)) return undefined;
  const isPlanning = isKeptInPlanMode && scalarOf(agent, 'permissionMode')?.text === 'plan';
  if (withheld === 'subagents' && !isPlanning)
    return `no ${mode === 'teammate' ? 'in-process ' : ''}${mode} gets ${tool}`;
  if (mode === 'teammate') return undefined;
  if (withheld === 'background' && !staysInFront(agent, tool, context))
    return `a subagent in the background does not get ${tool}`;
  const isAtLimit = spawns && inEffect(agent, VARIABLES.maxDepth.name, context)?.value === '1';
  return isAtLimit ? `at the depth limit of 1 no subagent gets ${tool}` : undefined;
}
