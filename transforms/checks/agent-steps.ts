import { CURRENT_TOOLS, resolveTool, TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isToBeDone } from '../../src/prose/lead-in.js';
import { anySays, fits, says, surroundingsOf, tokenOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { unreadBecause } from '../../src/syntax/agent.js';
import { frontmatterOf } from '../../src/syntax/frontmatter.js';
import { isAgent, type Mode, modesOf } from '../common/agents.js';
import { type Context, type Document, oncePerText, type Transform } from '../common/kit.js';
import { foundInProse, mentionsOf } from '../common/prose.js';
import { listNamed } from './agent-tools/index.js';
import { withheldBecause } from './agent-tools/losses.js';

/** Names that cannot be plain words. TodoWrite has a transform of its own. */
const NAMES = new RegExp(
  `\\b(?:${CURRENT_TOOLS.filter((name) => /.[A-Z][a-z]/.test(name) && name !== 'TodoWrite').join('|')})\\b|\\b(?:Agent|Task)(?=\`? tool)`,
  'g',
);

/** A teammate gets these without listing them. */
const GIVEN_TO_TEAMMATES = ['SendMessage', ...TASK_LIST_TOOLS];

function lackOf(agent: Document, tool: string, context: Context): string | undefined {
  const entries = listNamed(agent, 'tools')?.entries ?? [];
  const isListed = entries.length === 0 || entries.some(({ name }) => resolveTool(name) === tool);
  const shown = [...modesOf(agent, context).keys()];
  const modes: Mode[] = shown.length > 0 ? shown : ['subagent', 'teammate', 'main'];
  const isGiven = (mode: Mode): boolean => isListed || (mode === 'teammate' && GIVEN_TO_TEAMMATES.includes(tool));
  const reasons = modes.map(
    (mode) =>
      withheldBecause(agent, tool, mode, context) ?? (isGiven(mode) ? '' : `its \`tools\` does not list ${tool}`),
  );
  return reasons.every(Boolean) ? reasons[0] : undefined;
}

export const agentSteps: Transform = {
  id: 'agent-steps',
  title: 'A step uses a tool that its agent does not get',
  explanation:
    'An order such as "use AskUserQuestion" fails if the agent does not list that tool, or if no agent of its kind gets it. It is reported if the tool is missing in every way that the project spawns the agent.',
  example: {
    before: 'tools: Read\n---\nUse WebFetch to get the page.',
    after: 'tools: Read, WebFetch\n---\nUse WebFetch to get the page.',
  },
  triggers: [],
  isAlwaysFor: isAgent,
  isCheck: true,
  facts: [
    'Only the main session and a teammate in a pane get AskUserQuestion and EnterPlanMode. Keep the step, and add that without the tool the question goes into the result, or to "team-lead". A background subagent, the default, gets no task-list tools.',
  ],
  find(doc, context) {
    const lackFor = oncePerText((tool) => lackOf(doc, tool, context));
    const bodyStart = frontmatterOf(doc)?.end ?? 0;
    return mentionsOf(
      doc,
      NAMES,
      (match) => match.index > bodyStart && lackFor(resolveTool(match[0]) as string) !== undefined,
    ).flatMap((mention) => {
      const { sentence } = mention;
      const tool = resolveTool(tokenOf(mention).name ?? '') as string;
      // With a condition or a choice, the author may have allowed for its absence.
      const isOrder =
        sentence.passage.place === 'text' &&
        fits(mention, 'OPENING FIRST? (USE|VERB ... USING) THE? $it') &&
        !says(sentence, 'NOT|CHOICE') &&
        !anySays(surroundingsOf(mention), 'NOT $word? (offered|available)|unavailable');
      if (!isOrder || stanceOf(mention) !== 'order' || !isToBeDone(doc, sentence.passage) || unreadBecause(doc))
        return [];
      const message = `This step fails, because ${lackFor(tool)}. Give the agent that tool if it can have it, or change the step.`;
      return [foundInProse(mention, context, 'error', message)];
    });
  },
};
