import { basename } from 'node:path';
import { lineAround } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { fits, says } from '../../src/prose/sentence.js';
import { callAround } from '../../src/syntax/calls.js';
import { commandLinesOf } from '../../src/syntax/hooks.js';
import { matcherListsOf } from '../../src/syntax/tool-lists.js';
import { FORKS_OFF, hasForksOff, hasNoBackground } from '../common/foreground.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  matchesOf,
  once,
  rangeOf,
  type Transform,
} from '../common/kit.js';
import { foundInProse, mentionsOf, SPAWN_IN_PROSE, SPAWN_TOOL } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';

const READS_RESULT = /tool_?(?:response|result|output)/i;
const SWITCH = `set ${FORKS_OFF} and spawn with \`run_in_background: false\``;
const LATER = `In an interactive session a spawn runs in the background, and its result comes later. Tell Claude to wait for it, or ${SWITCH}.`;

/** A hook on the spawn tool alone. Where its command or script reads the response, it gets no result. */
function hookFindings(doc: Document, { project }: Context): Draft[] {
  return matcherListsOf(doc, /^PostToolUse$/).flatMap(({ entries, group, matchesParts }) => {
    const [entry] = entries;
    if (!entry || !group || matchesParts || !entries.every(({ name }) => name === 'Agent' || name === 'Task'))
      return [];
    const commands = commandLinesOf(group).join('\n');
    const scripts = project.documents.filter(
      (other) => other.kind !== 'markdown' && commands.includes(basename(other.file)),
    );
    const readsResult = [commands, ...scripts.map(({ text }) => text)].some((text) => READS_RESULT.test(text));
    const message = `PostToolUse on Agent now fires when the agent starts, and holds no result. Use SubagentStop, whose \`last_assistant_message\` is the result, or ${SWITCH}.`;
    return [found(entry, readsResult ? 'silent' : 'stale', message)];
  });
}

const blockingWords = once(() => new RegExp(anyWordOf('BLOCKS').source, 'gi'));

const mayNameSpawnTool = (doc: Document): boolean => /(?:Agent|Task)[`*]* ?(?:[Tt]ool|[^\0-~])/.test(doc.text);

function textFindings(doc: Document, context: Context): Draft[] {
  const foreground = matchesOf(/run_in_background\W{1,5}false/gi, doc.text).filter(({ index }) => {
    const tool = callAround(doc, index)?.tool;
    // Bash takes the argument too.
    return tool ? /^(?:Agent|Task)$/.test(tool) : /^(?!.*Bash).*(?:[Aa]gent|Task\b)/.test(lineAround(doc, index));
  });
  const inSentences = (mayNameSpawnTool(doc) ? mentionsOf(doc, blockingWords()) : []).filter(
    (mention) =>
      says(mention.sentence, `${SPAWN_TOOL} (TOOL|BY)`) &&
      !fits(mention, 'NOT $any* $it') &&
      !mention.sentence.passage.fence,
  );
  return [
    ...foreground.map((match) => found(rangeOf(match), 'stale', LATER)),
    ...inSentences.map((mention) => foundInProse(mention, context, 'stale', LATER)),
  ];
}

export const spawnResult: Transform = {
  id: 'spawn-result',
  release: '2.1.198',
  title: 'A spawn returns before its agent has a result',
  explanation: `${LATER} A PostToolUse hook on Agent gets no result; SubagentStop has it.`,
  example: {
    before: '"PostToolUse": [{ "matcher": "Agent", "hooks": [] }]',
    after: '"SubagentStop": [{ "hooks": [] }]',
  },
  // The last three bring in the scripts of such hooks.
  triggers: ['run_in_background', ...SPAWN_IN_PROSE, 'PostToolUse', 'tool_response', 'tool_result', 'tool_output'],
  facts: [TEAM_FACTS.results],
  find(doc, context) {
    const drafts = doc.kind === 'markdown' ? textFindings(doc, context) : hookFindings(doc, context);
    return drafts.length > 0 && (hasForksOff(doc, context) || hasNoBackground(doc, context)) ? [] : drafts;
  },
};
