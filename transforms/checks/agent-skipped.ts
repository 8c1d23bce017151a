import { basename } from 'node:path';
import { isEntry } from '../../src/model/document.js';
import { fits } from '../../src/prose/sentence.js';
import { NO_FRONTMATTER, skippedBecause, unreadBecause } from '../../src/syntax/agent.js';
import { frontmatterOf } from '../../src/syntax/frontmatter.js';
import { isAgent, isProjectAgent, modesOf } from '../common/agents.js';
import { type Context, type Document, found, replace, review, type Transform } from '../common/kit.js';
import { isOrdered, phrasesOf } from '../common/orders.js';

const AS_AGENT =
  '$it (SUBAGENT|agent|エージェント|에이전트|代理)|(SUBAGENT|agent|agente|SPAWN (to|a)? THE?) $it|$it (を|に|를|을|에게) SPAWN';

/** E.g. "Hand it to the `clerk` agent". A file that names the agent's path may pass its text as a prompt, which works. */
function isAskedFor(agent: Document, { project }: Context): boolean {
  const name = basename(agent.file, '.md');
  if (!/^[\w-]+$/.test(name)) return false;
  const pattern = new RegExp(`(?<![\\w/-])${name}(?![\\w/-])`, 'g');
  const askers = project.liveFiles().filter((doc) => isEntry(doc) && project.agentFor(doc, name)?.file === agent.file);
  return askers.some(
    (doc) =>
      !doc.text.includes('agents/') &&
      phrasesOf(doc, pattern).some((phrase) => isOrdered(phrase) && fits(phrase, AS_AGENT)),
  );
}

export const agentSkipped: Transform = {
  id: 'agent-skipped',
  title: 'An agent file that does not load',
  explanation:
    'Claude Code skips an agent with no message if it lacks `name` or `description`, if `---` is not on line 1, if its name has a `:` or a leading `-`, or if its YAML is broken. In a plugin it loads without its frontmatter. Blank lines above the frontmatter are removed after review.',
  example: {
    before: '\n---\nname: scout\ndescription: Maps the code\n---',
    after: '---\nname: scout\ndescription: Maps the code\n---',
  },
  triggers: [],
  isAlwaysFor: isAgent,
  isCheck: true,
  find(doc, context) {
    const isProjects = isProjectAgent(doc, context);
    const problem = isProjects ? skippedBecause(doc) : unreadBecause(doc);
    const fields = frontmatterOf(doc)?.fields;
    const isNotes = fields
      ? !fields.some(({ key }) => /^(?:name|description|model)$|[Tt]ools$/.test(key))
      : problem?.cause === NO_FRONTMATTER;
    if (!problem || (isNotes && !isProjects)) return [];
    const isSpawned = isNotes && (modesOf(doc, context).size > 0 || isAskedFor(doc, context));
    if (isNotes && !isSpawned && !/^(?:#.*\s+)?You are\b/.test(doc.text.slice(0, 600))) return [];
    const effect = isProjects
      ? 'skips this agent with no message'
      : "ignores this agent's frontmatter, its tools and model included";
    const blank = /^\s+(?=---)/.exec(doc.text)?.[0];
    const fix = blank ? review(replace({ start: 0, end: blank.length }, '')) : undefined;
    const impact = isNotes && !isSpawned ? 'stale' : 'silent';
    return [found(problem, impact, `Claude Code ${effect}, because ${problem.cause}.`, fix)];
  },
};
