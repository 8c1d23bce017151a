import { join } from 'node:path';
import { isAgent, isProjectAgent } from '../../transforms/common/agents.js';
import { VARIABLE_OUTRANKED_SINCE } from '../catalogue/models.js';
import { reaches } from '../catalogue/releases.js';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import type { Context } from '../engine/transform.js';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { agentNameOf, NO_FRONTMATTER, skippedBecause, unreadBecause } from '../syntax/agent.js';
import { scalarOf } from '../syntax/frontmatter.js';
import { filesBelow, isDocument, loadDocument } from '../workspace/documents.js';
import { realUserFolder } from '../workspace/locations.js';

export interface AgentStatus {
  readonly name: string;
  readonly path: string;
  readonly loads: boolean;
  /** In the way that the project spawns it. */
  readonly starts: boolean;
  readonly model: string;
  readonly source: string;
}

export const userAgents = (cwd: string): Document[] =>
  filesBelow(join(realUserFolder(), 'agents'))
    .filter((file) => /(?<!README)\.md$/.test(file))
    .map((file) => loadDocument(cwd, file, { definition: 'agent' }))
    .filter(isDocument);

/** A `model` on the call comes before all of these, unless the variable wins. */
function modelOf(agent: Document, { machine, target }: Context): Pick<AgentStatus, 'model' | 'source'> {
  const { subagentModel, forceSubagentModel: force } = VARIABLES;
  const fromVariable = machine?.get(subagentModel.name)?.value?.replace(/^inherit$/, '');
  const own = unreadBecause(agent) ? undefined : scalarOf(agent, 'model')?.text;
  const lead = "the lead's";
  if (reaches(target, force.since) && isOn(machine?.get(force.name)?.value))
    return { model: fromVariable || lead, source: force.name };
  if (own && (!fromVariable || reaches(target, VARIABLE_OUTRANKED_SINCE)))
    return { model: own === 'inherit' ? lead : own, source: 'definition' };
  return fromVariable ? { model: fromVariable, source: subagentModel.name } : { model: lead, source: 'default' };
}

/** Notes that lie beside the agents are left out. */
export function statusesOf(
  documents: readonly Document[],
  findings: readonly Finding[],
  context: Context,
): AgentStatus[] {
  const pathsWith = (test: (finding: Finding) => boolean): Set<string> =>
    new Set(findings.filter(test).map(({ path }) => path));
  const refused = pathsWith(({ rule, impact }) => rule === 'agent-tools' && impact === 'error');
  const reported = pathsWith(({ rule }) => rule === 'agent-skipped');
  return documents.filter(isAgent).flatMap((agent) => {
    const { path } = agent;
    const isInProject = isProjectAgent(agent, context);
    const loads = !isInProject || !skippedBecause(agent);
    const looksLikeNotes = !loads || unreadBecause(agent)?.cause === NO_FRONTMATTER;
    if (isInProject && looksLikeNotes && !reported.has(path)) return [];
    return { name: agentNameOf(agent), path, loads, starts: loads && !refused.has(path), ...modelOf(agent, context) };
  });
}
