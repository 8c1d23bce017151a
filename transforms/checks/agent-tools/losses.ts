import { reaches } from '../../../src/catalogue/releases.js';
import { formerTool, LOST_IN_BACKGROUND, NEVER_IN_SUBAGENTS, resolveTool } from '../../../src/catalogue/tools.js';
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

/** Why an agent in this mode does not get a tool, whatever it lists. */
export function withheldBecause(agent: Document, tool: string, mode: Mode, context: Context): string | undefined {
  if (tool === 'TodoWrite' && !hasTodoWrite(agent, context)) return 'TodoWrite is not offered to current models';
  // A teammate in a pane is a session of its own.
  const isInPane =
    mode === 'teammate' && /tmux|iterm2|auto/.test(inEffect(agent, 'teammateMode', context)?.value ?? '');
  if (mode === 'main' || isInPane) return undefined;
  const isPlanning = tool === 'ExitPlanMode' && scalarOf(agent, 'permissionMode')?.text === 'plan';
  if (NEVER_IN_SUBAGENTS.includes(tool) && !isPlanning)
    return `no ${mode === 'teammate' ? 'in-process ' : ''}${mode} gets ${tool}`;
  if (mode === 'teammate') return undefined;
  const staysInFront =
    !reaches(context.target, BACKGROUND_SINCE) ||
    (isOn(inEffect(agent, VARIABLES.noBackgroundTasks.name, context)?.value) &&
      (tool.startsWith('Cron') || hasTaskTools(agent, context)));
  if (LOST_IN_BACKGROUND.includes(tool) && !staysInFront) return `a subagent in the background does not get ${tool}`;
  return tool === 'Agent' && inEffect(agent, VARIABLES.maxDepth.name, context)?.value === '1'
    ? 'at the depth limit of 1 no subagent gets Agent'
    : undefined;
}
