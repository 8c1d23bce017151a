import { basename, dirname, relative, sep } from 'node:path';
import { isLiveMarkdown } from '../../src/model/document.js';
import { anyWordOf } from '../../src/prose/language.js';
import { agentNameOf } from '../../src/syntax/agent.js';
import { argumentOf, type Call } from '../../src/syntax/calls.js';
import { fieldOf } from '../../src/syntax/frontmatter.js';
import { definitionOf, spawnsOf } from './calls.js';
import { type Context, type Document, matchesOf, oncePer } from './kit.js';
import { inEffect } from './usage.js';

const isConfigFolder = (home: string): boolean =>
  basename(home) === '.claude' || home === process.env.CLAUDE_CONFIG_DIR;

/** How an agent runs. `main` is the session's own agent. */
export type Mode = 'subagent' | 'teammate' | 'main';

/** An `agents` folder with no manifest may be a plugin's too. It counts where a file looks like Claude Code's. */
export const isAgent = (doc: Document): boolean =>
  doc.definition === 'agent' ||
  (isLiveMarkdown(doc) &&
    basename(dirname(doc.file)) === 'agents' &&
    doc.homes[0] === dirname(dirname(doc.file)) &&
    fieldOf(doc, 'description') !== undefined &&
    /^tools:.*\b(?:Read|Bash|Grep|Edit)\b|^model: *(?:opus|sonnet|haiku|inherit)\b/m.test(doc.text.slice(0, 4000)));

export const isProjectAgent = (doc: Document, { project }: Context): boolean =>
  doc.definition === 'agent' &&
  !project.pluginOf(doc) &&
  (doc.homes.length === 0 || doc.homes.some((home) => isConfigFolder(home) && doc.file.startsWith(home)));

/** The name that a spawn must give: in a plugin, with the plugin's name and the subfolders before it. */
export function typeOf(agent: Document, { project }: Context): string {
  const plugin = project.pluginOf(agent);
  const [top, ...folders] = plugin ? relative(plugin.home, dirname(agent.file)).split(sep) : [];
  return [...(plugin ? [plugin.name] : []), ...(top === 'agents' ? folders : []), agentNameOf(agent)].join(':');
}

export const modeOf = (spawn: Call): Mode =>
  argumentOf(spawn, 'name') && !argumentOf(spawn, 'isolation') ? 'teammate' : 'subagent';

/** By file: each mode that a spawn in the project gives an agent, with the file that spawns it. */
const spawners = oncePer((context: Context) => {
  const modes = new Map<string | undefined, Map<Mode, string>>();
  for (const doc of context.project.documents.filter(isLiveMarkdown))
    for (const call of doc.text.includes('subagent_type') ? spawnsOf(doc) : []) {
      const file = definitionOf(doc, call, context)?.file;
      modes.set(file, (modes.get(file) ?? new Map()).set(modeOf(call), doc.path));
    }
  return modes;
});

const mainAgents = oncePer(
  ({ project }: Context) =>
    new Set(
      project.documents.flatMap(({ text }) =>
        matchesOf(/--agent[ =]["']?(?:[\w-]+:)?([\w-]+)(?![\w:-])/g, text).map((match) => match[1]),
      ),
    ),
);

/** The modes that the project shows for an agent, each with the file that shows it. */
export function modesOf(agent: Document, context: Context): ReadonlyMap<Mode, string> {
  const name = agentNameOf(agent);
  const modes = new Map(spawners(context).get(agent.file));
  const setting = inEffect(agent, 'agent', context);
  if (setting?.value?.split(':').at(-1) === name || mainAgents(context).has(name))
    modes.set('main', setting?.path ?? agent.path);
  return modes;
}

/** With no spawn to go by, an agent that speaks of teammates may be one. */
export const likelyModesOf = (agent: Document, context: Context): Mode[] => {
  const shown = [...modesOf(agent, context).keys()];
  if (shown.length > 0) return shown;
  return anyWordOf('TEAMMATE').test(agent.text) ? ['subagent', 'teammate'] : ['subagent'];
};
