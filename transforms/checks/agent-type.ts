import { basename } from 'node:path';
import { BUILT_IN_AGENTS } from '../../src/catalogue/tools.js';
import { fits, outerMentionAt } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { agentNameOf, skippedBecause } from '../../src/syntax/agent.js';
import { type Call, callAround, literalOf } from '../../src/syntax/calls.js';
import { fenceAt } from '../../src/syntax/outline.js';
import { isProjectAgent, modeOf, typeOf } from '../common/agents.js';
import { spawnsWith } from '../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  matchesOf,
  oncePer,
  type Range,
  rangeOf,
  replace,
  review,
  type Transform,
  tailOf,
  textOf,
} from '../common/kit.js';

/** Claude Code finds a type whatever its case, hyphens and underscores. */
const lettersOf = (type: string): string => type.toLowerCase().replace(/[-_ ]/g, '');

const loads = (agent: Document, context: Context): boolean => !isProjectAgent(agent, context) || !skippedBecause(agent);

/** The agent that a type which is not found was meant to name. */
function agentMissedBy(doc: Document, type: string, context: Context): Document | undefined {
  const { project } = context;
  const isFound = (agent?: Document): boolean =>
    agent !== undefined && loads(agent, context) && lettersOf(typeOf(agent, context)) === lettersOf(type);
  if (BUILT_IN_AGENTS.map(lettersOf).includes(lettersOf(type)) || isFound(project.agentFor(doc, type)))
    return undefined;
  const plugin = project.pluginOf(doc);
  const [name, ...prefixes] = type.split(':').reverse();
  if (prefixes.length > 0 && prefixes.at(-1) !== plugin?.name) return undefined;
  // A project's command cannot mean the agents of a plugin that merely lies in the same folder.
  const agents = project
    .agentsFor(doc)
    .filter((agent) => isProjectAgent(agent, context) || (plugin && project.pluginOf(agent) === plugin));
  if (agents.some(isFound)) return undefined;
  return (
    agents.find((agent) => agentNameOf(agent) === name) ?? agents.find(({ file }) => basename(file, '.md') === name)
  );
}

/** The answer is the same for all files of one project or plugin, and may take a look at each of its agents. */
const missedByScope = oncePer((_: Context) => new Map<string, Document | undefined>());

function missedBy(doc: Document, type: string, context: Context): Document | undefined {
  const known = missedByScope(context);
  const key = [type, context.project.pluginOf(doc)?.home, ...doc.homes].join('\n');
  if (!known.has(key)) known.set(key, /^[\w:-]+$/.test(type) ? agentMissedBy(doc, type, context) : undefined);
  return known.get(key);
}

/** E.g. `cp agents/*.md ~/.claude/agents/`. A script may spread that over several lines. */
const installsAgents = oncePer(({ kind, text }: Document): boolean =>
  (kind === 'markdown' ? text.split('\n') : [text]).some(
    (part) => part.includes('.claude') && /\bagents\b/.test(part) && /\b(?:cp|ln|rsync)\b|copy|symlink/i.test(part),
  ),
);

interface NamedType extends Range {
  /** Where the spawn is named in its sentence. */
  readonly spawn: Range;
  /** Absent where a sentence gives the type. */
  readonly call?: Call;
}

function typesIn(doc: Document): NamedType[] {
  const inCalls = spawnsWith(doc, 'subagent_type').flatMap(({ call, arg }) => {
    const type = literalOf(doc, call, arg);
    return type ? [{ start: type.start, end: type.end, spawn: call.name ?? call, call }] : [];
  });
  const inSentences = matchesOf(
    /subagent_type`?[=:] ?[`"']{1,2}([\w:-]+)(?=[`"'])/g,
    doc.kind === 'markdown' ? doc.text : '',
  )
    .filter(({ index }) => !callAround(doc, index) && !fenceAt(doc, index))
    .map((match) => ({ ...tailOf(match, match[1] as string), spawn: rangeOf(match) }));
  return [...inCalls, ...inSentences];
}

function findingsAt(doc: Document, type: NamedType, agent: Document, context: Context): Draft[] {
  const mention = outerMentionAt(doc, type.spawn);
  if (mention && fits(mention, 'NOT $any? $any? $it')) return [];
  const name = textOf(doc, type);
  const meant = typeOf(agent, context);
  const installer = name === agentNameOf(agent) && name !== meant && context.project.setupFor(doc).find(installsAgents);
  if (installer)
    return [found(type, 'stale', `"${name}" works only after ${installer.path}. In the plugin it is "${meant}".`)];
  const isTeammate = type.call && modeOf(type.call) === 'teammate';
  const isOrder = type.call || (mention && stanceOf(mention) === 'order');
  const failure = isOrder ? 'error' : 'stale';
  const impact = isTeammate ? 'silent' : failure;
  const effect = isTeammate ? 'this teammate starts without its definition' : 'this spawn fails';
  const lead = `There is no agent type "${name}", so ${effect}. ${agent.path}`;
  if (!loads(agent, context))
    return [found(type, impact, `${lead} does not load, because ${skippedBecause(agent)?.cause}.`)];
  return [found(type, impact, `${lead} is registered as "${meant}".`, review(replace(type, meant)))];
}

export const agentType: Transform = {
  id: 'agent-type',
  title: 'A spawn names an agent that the project has, but not under that name',
  explanation:
    'An agent is registered under its `name`, and in a plugin as `plugin:name`. Any other type fails the spawn, or starts a teammate without its definition. The registered name is offered for review, unless a script installs the agents under their bare names. A type that the project does not define is no finding.',
  example: {
    before: 'Agent(subagent_type: "helper", prompt: "Go")',
    after: 'Agent(subagent_type: "kit:helper", prompt: "Go")',
  },
  triggers: ['subagent_type'],
  isCheck: true,
  facts: ['A `subagent_type` must be the name under which the agent is registered. The finding gives that name.'],
  find(doc, context) {
    return (doc.role === 'live' ? typesIn(doc) : []).flatMap((type) => {
      const agent = missedBy(doc, textOf(doc, type), context);
      if (textOf(doc, type) === 'Bash' && type.call && !context.project.agentFor(doc, 'Bash'))
        return found(
          type,
          'error',
          'There is no built-in agent "Bash" any more. Use "general-purpose".',
          review(replace(type, 'general-purpose')),
        );
      return agent ? findingsAt(doc, type, agent, context) : [];
    });
  },
};
