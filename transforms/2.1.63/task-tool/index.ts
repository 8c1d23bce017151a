import { FORMER_TOOLS } from '../../../src/catalogue/tools.js';
import { textBefore } from '../../../src/model/lines.js';
import { withLinks } from '../../../src/prose/headings.js';
import { wordsOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { anySays, fits, type Mention, mentionAt } from '../../../src/prose/sentence.js';
import type { Call } from '../../../src/syntax/calls.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { SDK } from '../../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  type Edit,
  type Fix,
  found,
  insert,
  MANUAL,
  matchesOf,
  oncePer,
  type Range,
  replace,
  safe,
  safeIf,
  type Transform,
} from '../../common/kit.js';
import { aliasMessage, entriesNamed, formerEntryFinding, LIST_OPTIONS } from '../../common/tool-lists.js';
import { renamedToolTests } from '../../common/tool-name-tests/index.js';
import { realigned, taskCallsIn } from './calls.js';
import { AFTER_TOOL, isAboutTheName, meaningOf, taskMentionsIn } from './sentences.js';
import { inWholeSections, isCertain } from './whole.js';

const MESSAGE = aliasMessage('Task', 'Agent');

/** In French, "du Task tool" would become "de l'Agent tool". */
const SWAPS_FREELY = ['english', 'japanese', 'korean', 'chinese'];

/** "a Task" becomes "an Agent", but "Option A Task" keeps its letter. */
function articleEdits(mention: Mention | undefined): Edit[] {
  const article = mention?.sentence.tokens[mention.index - 1];
  if (!article || !fits(mention, 'a $it') || fits(mention, '(option|plan|phase|step|mode|type|pattern|method) a $it'))
    return [];
  return [insert(article.end, 'n')];
}

function callFinding(doc: Document, call: Call): Draft[] {
  const name = call.name as Range;
  const mention = fenceAt(doc, name.start) && call.args.length > 1 ? undefined : mentionAt(doc, name);
  if (mention && isAboutTheName(mention)) return [];
  return [
    found(name, 'stale', MESSAGE, safe(...articleEdits(mention), replace(name, 'Agent'), ...realigned(doc, call))),
  ];
}

/** Beside a pattern such as `Task\(`, a comment describes what that finds. */
const searchingFences = oncePer(
  (doc: Document) => new Set(matchesOf(/Task(?:\\s\*)?\\\(/g, doc.text).map(({ index }) => fenceAt(doc, index))),
);

function sentenceFix(doc: Document, mention: Mention): Fix {
  const { passage, language } = mention.sentence;
  // Quoted wording may be a pattern that something searches for.
  const isQuoted = passage.place === 'quote' && passage.block !== undefined && !passage.fence;
  const isSearchedFor = passage.fence
    ? searchingFences(doc).has(passage.fence)
    : isQuoted && passage.block.type === 'row';
  const describesTest = anySays(
    [mention.sentence, ...leadInsOf(doc, passage).slice(0, 1)],
    'transcript|transcripts|grep|greps|asserts|parses',
  );
  if (isSearchedFor || describesTest || !SWAPS_FREELY.includes(language.id)) return MANUAL;
  if (!fits(mention, '$it (subagent|subagents|sub-agent|sub-agents)'))
    return safeIf(!isQuoted, ...articleEdits(mention), replace(mention, 'Agent'));
  // "A Task subagent" is just a subagent.
  const isInMidSentence = /[a-z\d,] $/.test(textBefore(doc, mention.start)) && doc.text[mention.end] === ' ';
  return isInMidSentence ? safeIf(!isQuoted, replace({ start: mention.start, end: mention.end + 1 }, '')) : MANUAL;
}

function sentenceFinding(doc: Document, mention: Mention): Draft[] {
  const meaning = meaningOf(mention);
  if (meaning === 'list') return [];
  if (meaning === 'unknown')
    return [found(mention, 'stale', 'If this Task tool spawns an agent, its name is now Agent.')];
  return [found(mention, 'stale', MESSAGE, sentenceFix(doc, mention))];
}

function inMarkdown(doc: Document, context: Context): Draft[] {
  const drafts = [
    ...taskCallsIn(doc, context).flatMap((call) => callFinding(doc, call)),
    ...taskMentionsIn(doc).flatMap((mention) => sentenceFinding(doc, mention)),
  ].map((draft) => {
    const fix = isCertain(doc, draft) ? { grade: draft.fix, edits: draft.edits } : MANUAL;
    return found(draft, 'stale', draft.message, withLinks(doc, draft.start, fix, context.project.documents));
  });
  return inWholeSections(doc, drafts);
}

export const taskTool: Transform = {
  id: 'task-tool',
  release: FORMER_TOOLS.Task.release,
  title: 'The Task tool is now Agent',
  explanation: `\`Task\` still works as an alias in calls, tool lists, rules and matchers, and is renamed there and in "the Task tool" where the text shows that it spawns, a whole section at a time. A list that has both keeps one. The English word, \`TaskCreate\` and the other task-list tools, other products' Task tools and a matcher such as \`^Task\`, which fires for \`TaskCreate\` too, are left alone.

Hooks and the Agent SDK report the tool as \`Agent\`, so code that tests for \`"Task"\` silently stops matching. Such a test is widened to accept both names.`,
  example: { before: 'Start a subagent with the Task tool.', after: 'Start a subagent with the Agent tool.' },
  triggers: [
    ['Task', new RegExp(String.raw`^(?:[^\w .-]|$| [^a-z\d]| [a-z]+[_:=]|${AFTER_TOOL})`)],
    ...wordsOf('BEFORE_TOOL').map((word) => `${word} Task`),
  ],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  isChoice: true,
  facts: ['The Task tool is now named Agent. Hooks get "Agent" as `tool_name`, so a script must accept that name.'],
  find(doc, context) {
    const tests = renamedToolTests(doc, 'Task', 'Agent');
    if (context.failuresOnly) return tests;
    const entries = entriesNamed(doc, ['Task']).map(formerEntryFinding);
    return [...entries, ...(doc.kind === 'markdown' ? inMarkdown(doc, context) : tests)];
  },
};
