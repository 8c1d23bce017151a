import { AGENT_FIELDS } from '../catalogue/tools.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Finding } from '../model/finding.js';
import { liveCallsOf } from '../prose/stance.js';
import { usesTeams } from '../prose/usage.js';
import { nearMiss } from '../support/suggest.js';
import { argumentOf, literalText } from '../syntax/calls.js';
import { fieldOf, frontmatterOf } from '../syntax/frontmatter.js';
import type { AgentFile } from './agents.js';
import { type Examination, finding } from './check.js';
import { flagValue, isFlagOn } from './flags.js';

const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

function fieldMeantBy(key: string): string | undefined {
  if (AGENT_FIELDS.includes(key)) return undefined;
  if (lettersOf(key) === 'allowedtools') return 'tools';
  return AGENT_FIELDS.find((field) => lettersOf(field) === lettersOf(key)) ?? nearMiss(key, AGENT_FIELDS);
}

export function misspeltFields({ doc, values }: AgentFile): Finding[] {
  return (frontmatterOf(doc)?.fields ?? []).flatMap((field) => {
    const meant = field.key in values ? fieldMeantBy(field.key) : undefined;
    if (!meant) return [];
    if (meant in values)
      return [
        finding(
          'agent-field',
          doc,
          field,
          'stale',
          `An agent has no \`${field.key}\`; only its \`${meant}\` counts. Remove this.`,
        ),
      ];
    const effect = meant === 'tools' ? 'this agent has every tool' : 'it is ignored';
    return [
      finding(
        'agent-field',
        doc,
        field,
        'silent',
        `An agent has no \`${field.key}\`, so ${effect}. Write \`${meant}\`.`,
      ),
    ];
  });
}

/** For each definition that some file spawns as a teammate, that file. */
export function teammateDefinitions({ project }: Examination): Map<string, string> {
  const spawners = new Map<string, string>();
  for (const doc of project.documents.filter(usesTeams)) {
    for (const call of liveCallsOf(doc)) {
      const type =
        argumentOf(call, 'name') && !argumentOf(call, 'isolation')
          ? literalText(doc, call, 'subagent_type')
          : undefined;
      const definition = type && project.agentFor(doc, type);
      if (definition) spawners.set(definition.file, doc.path);
    }
  }
  return spawners;
}

export function teammateFields({ doc, values }: AgentFile, spawner: string, examination: Examination): Finding[] {
  const inProcess = (examination.flags.get('teammateMode')?.value ?? 'in-process') === 'in-process';
  return ['skills', ...(inProcess ? ['mcpServers'] : [])].flatMap((key) => {
    const field = values[key] ? fieldOf(doc, key) : undefined;
    const remedy = key === 'skills' ? 'Tell it in its prompt to load them.' : 'Configure the servers for the project.';
    return field
      ? [
          finding(
            'agent-field',
            doc,
            field,
            'silent',
            `${spawner} spawns this agent as a teammate, for which \`${key}\` is ignored. ${remedy}`,
          ),
        ]
      : [];
  });
}

/** A `model` on the call comes before all of these, unless the variable is forced. */
export function modelOf({ values }: AgentFile, examination: Examination): { model: string; source: string } {
  const fromVariable = flagValue(examination, VARIABLES.subagentModel)?.replace(/^inherit$/, '');
  const lead = "the lead's";
  if (isFlagOn(examination, VARIABLES.forceSubagentModel))
    return { model: fromVariable || lead, source: VARIABLES.forceSubagentModel.name };
  if (typeof values.model === 'string' && values.model)
    return { model: values.model === 'inherit' ? lead : values.model, source: 'definition' };
  return fromVariable
    ? { model: fromVariable, source: VARIABLES.subagentModel.name }
    : { model: lead, source: 'default' };
}
