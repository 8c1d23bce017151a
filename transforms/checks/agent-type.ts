import { basename } from 'node:path';
import { BUILT_IN_AGENTS } from '../../src/catalogue/tools.js';
import { matchesOf, type Range, rangeOf, tailOf, textOf } from '../../src/model/range.js';
import { fits, outerMentionAt } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { skippedBecause } from '../../src/syntax/agent.js';
import { type Call, callAround, literalOf } from '../../src/syntax/calls.js';
import { fenceAt } from '../../src/syntax/outline.js';
import { isProjectAgent, modeOf, typeOf } from '../common/agents.js';
import { spawnsWith } from '../common/calls.js';
import { type Context, type Document, found, oncePer, replace, review, type Transform } from '../common/kit.js';

/** Claude Code finds a type whatever its case, hyphens and underscores. */
const lettersOf = (type: string): string => type.toLowerCase().replace(/[-_ ]/g, '');

interface Mismatch {
  readonly cause: string;
  readonly meant?: string;
}

const loads = (agent: Document, context: Context): boolean => !isProjectAgent(agent, context) || !skippedBecause(agent);

/** The agents that a file may mean, by each name that it might give them. Files with the same homes share them. */
const namesIn = oncePer((context: Context) => {
  const { project } = context;
  const known = new Map<string, Record<'working' | 'meant', Map<string, Document>>>();
  return (doc: Document) => {
    const plugin = project.pluginOf(doc);
    const key = [plugin?.home, ...doc.homes].join('\0');
    if (!known.has(key)) {
      // A project's command cannot mean the agents of a plugin that merely lies in the same folder.
      const agents = project
        .agentsFor(doc)
        .filter((agent) => isProjectAgent(agent, context) || (plugin && project.pluginOf(agent) === plugin))
        .reverse();
      const by = (nameOf: (agent: Document) => string, which = agents) =>
        which.map((agent) => [nameOf(agent), agent] as const);
      known.set(key, {
        working: new Map(
          by(
            (agent) => lettersOf(typeOf(agent, context)),
            agents.filter((agent) => loads(agent, context)),
          ),
        ),
        meant: new Map([
          ...by(({ file }) => basename(file, '.md')),
          ...by((agent) => typeOf(agent, context).replace(/.*:/, '')),
        ]),
      });
    }
    return known.get(key) as Record<'working' | 'meant', Map<string, Document>>;
  };
});

function mismatchOf(doc: Document, type: string, context: Context): Mismatch | undefined {
  const { project } = context;
  const likely = project.agentFor(doc, type);
  const isLikely = likely && loads(likely, context) && lettersOf(typeOf(likely, context)) === lettersOf(type);
  if (isLikely || BUILT_IN_AGENTS.some((name) => lettersOf(name) === lettersOf(type))) return undefined;
  const names = namesIn(context)(doc);
  const [name = '', ...prefixes] = type.split(':').reverse();
  if (names.working.has(lettersOf(type)) || (prefixes.length > 0 && prefixes.at(-1) !== project.pluginOf(doc)?.name))
    return undefined;
  const agent = names.meant.get(name);
  if (!agent) return undefined;
  const meant = typeOf(agent, context);
  return loads(agent, context)
    ? { meant, cause: `${agent.path} is registered as "${meant}".` }
    : { cause: `${agent.path} does not load, because ${skippedBecause(agent)?.cause}.` };
}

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

export const agentType: Transform = {
  id: 'agent-type',
  title: 'A spawn names an agent that the project has, but not under that name',
  explanation:
    'An agent is registered under its `name`, not its file name, and in a plugin as `plugin:name`. Any other `subagent_type` fails with "not found", as does one whose file does not load. A teammate starts all the same, with none of the definition\'s prompt or limits. The registered name is offered for review. A type that the project does not define may come from elsewhere, and is no finding.',
  example: {
    before: 'Agent(subagent_type: "helper", prompt: "Go")',
    after: 'Agent(subagent_type: "kit:helper", prompt: "Go")',
  },
  triggers: ['subagent_type'],
  isCheck: true,
  facts: ['A `subagent_type` must be the name under which the agent is registered. The finding gives that name.'],
  find: (doc, context) =>
    (doc.role === 'live' ? typesIn(doc) : []).flatMap((type) => {
      const name = textOf(doc, type);
      const mismatch = /^[\w:-]+$/.test(name) ? mismatchOf(doc, name, context) : undefined;
      const mention = mismatch && outerMentionAt(doc, type.spawn);
      if (!mismatch || (mention && fits(mention, 'NOT $any? $any? $it'))) return [];
      const isTeammate = type.call && modeOf(type.call) === 'teammate';
      const effect = isTeammate ? 'this teammate starts without its definition' : 'this spawn fails';
      const message = `There is no agent type "${name}", so ${effect}. ${mismatch.cause}`;
      const fix = mismatch.meant ? review(replace(type, mismatch.meant)) : undefined;
      const isOrder = type.call || (mention && stanceOf(mention) === 'order');
      return [found(type, isTeammate ? 'silent' : isOrder ? 'error' : 'stale', message, fix)];
    }),
};
