import { CURRENT_TOOLS, formerTool, LOST_IN_BACKGROUND, NEVER_IN_SUBAGENTS, resolveTool } from '../catalogue/tools.js';
import { isOff, VARIABLES } from '../catalogue/variables.js';
import type { Impact } from '../engine/transform.js';
import type { Finding } from '../model/finding.js';
import { textOf } from '../model/range.js';
import { nearMiss } from '../support/suggest.js';
import { type ToolEntry, type ToolList, toolListsOf } from '../syntax/tool-lists.js';
import type { AgentFile } from './agents.js';
import { type Examination, finding } from './check.js';
import { flagValue, isFlagOn } from './flags.js';

interface Loss {
  readonly entry: ToolEntry;
  readonly reason: string;
  /** How bad it is while other tools remain. */
  readonly impact: Impact;
}

const isDenied = ({ name }: ToolEntry, denied: readonly ToolEntry[]): boolean =>
  resolveTool(name) !== undefined && denied.some((other) => resolveTool(other.name) === resolveTool(name));

/** Why a subagent would not get a tool that it lists. A name that is unknown, but no near miss, may be a gated tool. */
function lossOf(
  entry: ToolEntry,
  agent: AgentFile,
  denied: readonly ToolEntry[],
  examination: Examination,
): Loss | undefined {
  const { name } = entry;
  const tool = resolveTool(name);
  const lost = (reason: string, impact: Impact = 'stale'): Loss => ({ entry, reason, impact });
  if (!tool) return lost(`${name} was removed in ${formerTool(name)?.release}`);
  const meant = CURRENT_TOOLS.includes(tool) ? undefined : nearMiss(tool, CURRENT_TOOLS);
  if (meant) return lost(`${name} is no tool (did you mean ${meant}?)`, 'silent');
  if (isDenied(entry, denied)) return lost(`${name} is in disallowedTools too`);
  if (NEVER_IN_SUBAGENTS.includes(tool) && !(tool === 'ExitPlanMode' && agent.values.permissionMode === 'plan'))
    return lost(`no subagent gets ${name}`);
  if (
    LOST_IN_BACKGROUND.includes(tool) &&
    !(
      isFlagOn(examination, VARIABLES.noBackgroundTasks) &&
      (tool.startsWith('Cron') || isFlagOn(examination, VARIABLES.taskTools))
    )
  ) {
    return lost(`a subagent in the background loses ${name}`);
  }
  const hasTodos = isFlagOn(examination, VARIABLES.taskTools) && isOff(flagValue(examination, VARIABLES.tasks) ?? '1');
  if (tool === 'TodoWrite' && !hasTodos) return lost('TodoWrite is not offered to current models');
  return tool === 'Agent' && flagValue(examination, VARIABLES.maxDepth) === '1'
    ? lost('at the depth limit of 1 no subagent gets Agent')
    : undefined;
}

function narrowedDenials({ doc }: AgentFile, denied: readonly ToolEntry[]): Finding[] {
  return denied
    .filter((entry) => entry.specifier !== undefined && entry.specifier !== '*' && resolveTool(entry.name) !== 'Agent')
    .map((entry) =>
      finding(
        'agent-tools',
        doc,
        entry,
        'silent',
        `In disallowedTools, a pattern removes all of ${entry.name} from this agent. Put the rule in \`permissions.deny\`, which binds the main session too.`,
      ),
    );
}

function listFindings(
  agent: AgentFile,
  { entries, field }: ToolList,
  denied: readonly ToolEntry[],
  examination: Examination,
): Finding[] {
  const { doc } = agent;
  // A wildcard, an anchor or a template stands for tools that cannot be told from here.
  if (!field || /(?:^|[\s,["'])[*&{]/.test(textOf(doc, field.value).replace(/\(.*?\)/g, ''))) return [];
  const onList = (impact: Impact, message: string): Finding[] => [finding('agent-tools', doc, field, impact, message)];
  if (entries.length === 0)
    return onList(
      'stale',
      'With an empty `tools`, this agent starts with no tools at all. For every tool, leave the key out.',
    );
  if (entries.every((entry) => isDenied(entry, denied)))
    return onList(
      'silent',
      'Every tool that it lists is in disallowedTools too, so this agent starts with no tools at all. Take one out of that list.',
    );

  const losses = entries.flatMap((entry) => lossOf(entry, agent, denied, examination) ?? []);
  if (losses.length === entries.length)
    return onList(
      'error',
      `This agent would be spawned with zero tools, so it cannot start: ${losses.map((loss) => loss.reason).join('; ')}. List a tool that it can have.`,
    );
  const onlySpawns = entries.filter((entry) => resolveTool(entry.name) !== 'Agent').length === losses.length;
  // Removed names are the migration's to report.
  const dropped = losses.filter((loss) => resolveTool(loss.entry.name));
  return [
    ...dropped.map((loss) =>
      finding('agent-tools', doc, loss.entry, loss.impact, `This entry is dropped without a word: ${loss.reason}.`),
    ),
    ...(onlySpawns && !losses.some((loss) => resolveTool(loss.entry.name) === 'Agent')
      ? onList(
          'stale',
          'Agent is its only tool, so at the depth limit it would be spawned with zero tools. Add one, such as Read.',
        )
      : []),
  ];
}

export function toolFindings(agent: AgentFile, examination: Examination): Finding[] {
  const listOf = (key: string) =>
    key in agent.values ? toolListsOf(agent.doc).findLast((list) => list.field?.key === key) : undefined;
  const [tools, denied] = [listOf('tools'), listOf('disallowedTools')?.entries ?? []];
  return [...narrowedDenials(agent, denied), ...(tools ? listFindings(agent, tools, denied, examination) : [])];
}
