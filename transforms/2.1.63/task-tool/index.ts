import { BUILT_IN_AGENTS, FORMER_TOOLS } from '../../../src/catalogue/tools.js';
import { withoutFix } from '../../../src/model/finding.js';
import { lineAround, lineAt, textBefore } from '../../../src/model/lines.js';
import { withLinks } from '../../../src/prose/headings.js';
import { anyWordOf, wordsOf } from '../../../src/prose/language.js';
import { type RuleSet, rewrite } from '../../../src/prose/rule.js';
import {
  anySays,
  fits,
  isWholeToken,
  type Mention,
  mentionAt,
  outerMentionAt,
  says,
  sentencesOfBlock,
  surroundingsOf,
} from '../../../src/prose/sentence.js';
import { type Call, callsOf } from '../../../src/syntax/calls.js';
import { blockAfter, type Fence, fenceAt } from '../../../src/syntax/outline.js';
import { isListedAt } from '../../../src/syntax/tool-lists.js';
import { isSpawn, SDK } from '../../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  type Edit,
  found,
  insert,
  MANUAL,
  matchesOf,
  oncePer,
  rangeOf,
  replace,
  review,
  safe,
  type Transform,
  textOf,
} from '../../common/kit.js';
import { SPAWNING } from '../../common/prose.js';
import { aliasMessage, entriesNamed, formerEntryFinding, LIST_OPTIONS } from '../../common/tool-lists.js';
import { renamedToolTests } from '../../common/tool-name-tests/index.js';

const RULES = import.meta.glob<RuleSet>('./*.rules.ts', { eager: true, import: 'default' });

const MESSAGE = aliasMessage('Task', 'Agent');

const delegates = oncePer(
  (doc: Document): boolean =>
    /agent/i.test(doc.text) || ['SUBAGENT', 'SPAWN'].some((words) => anyWordOf(words).test(doc.text)),
);

const speaksOfTool = oncePer(
  (doc: Document): boolean => /\b(?:Task|Agent)`? [Tt]ool\b/.test(doc.text) && delegates(doc),
);

/** go-task and Taskmaster are "the Task tool" to their users. */
const usesTaskRunner = oncePer(
  (doc: Document): boolean =>
    /Taskfile|go-task|Task ?[Mm]aster/.test(doc.text) && !anyWordOf('SUBAGENT').test(doc.text),
);

/** `Task(reviewer)` and `Task()`, but not `Task(s)` or an application's `Task("buy milk")`. */
function isShorthand(doc: Document, call: Call, { project }: Context): boolean {
  if (
    !call.name ||
    !call.closed ||
    /(?:\bnew|\bclass|=|\bawait) $/.test(doc.text.slice(Math.max(0, call.start - 6), call.start))
  )
    return false;
  const [first = '...'] = call.args.map((arg) => textOf(doc, arg));
  const sentence = first === '...' ? outerMentionAt(doc, call.name)?.sentence : undefined;
  if (first === '...') return sentence !== undefined && says(sentence, `${SPAWNING}|agent|agents`);
  const isCode = /^(?:py|python|[jt]sx?|javascript|typescript|swift|csharp)$/.test(
    fenceAt(doc, call.start)?.language ?? '',
  );
  // `Task("Researcher", "Find the cause", "researcher")`, in a file that speaks of the tool.
  if (call.args.every(({ key }) => !key) && first.startsWith('"') && call.args.length > 1) return speaksOfTool(doc);
  if (!/^[A-Za-z][\w:-]{2,}$/.test(first) || /^(?:ids?|name|title|\w+_id|self|[A-Z]\w*Model|Base\w*)$/.test(first))
    return false;
  return (
    BUILT_IN_AGENTS.includes(first) ||
    (/^[a-z:-]+$/.test(first) && delegates(doc) && !(isCode && call.args.length > 1)) ||
    project.agentFor(doc, first) !== undefined
  );
}

/** "Task" beside "Agent", as in "`Task` or `Agent`", is about the names. */
function isAboutTheName(mention: Mention): boolean {
  const { sentence } = mention;
  if (sentence.passage.place === 'cell' && anySays(surroundingsOf(mention), 'NAMING')) return true;
  const namesAgent =
    sentence.tokens.some(({ name, kind }) => name === 'Agent' && kind === 'code') || says(sentence, 'Agent TOOL');
  return (
    namesAgent ||
    fits(mention, "Agent (SEPARATOR|'('|'→'|vs) $it|$it TOOL? (SEPARATOR|'('|'→'|vs) Agent !$word") ||
    says(sentence, 'NAMING|tool_name|matcher')
  );
}

/** Lines that stand under the first argument move with it, as the new name is one letter longer. */
function realigned(doc: Document, { start, args: [first, ...rest] }: Call): Edit[] {
  const column = first && first.start < lineAt(doc, start).end ? textBefore(doc, first.start).length : 0;
  return rest.flatMap((arg) => {
    const indent = column > 0 ? textBefore(doc, arg.start) : '';
    return indent.length === column && /^ +$/.test(indent) ? [insert(arg.start - column, ' ')] : [];
  });
}

function callFindings(doc: Document, context: Context): Draft[] {
  return callsOf(doc).flatMap((call) => {
    const { name } = call;
    if (
      call.tool !== 'Task' ||
      !name ||
      isListedAt(doc, name.start) ||
      !(isSpawn(doc, call) || isShorthand(doc, call, context))
    )
      return [];
    const mention = fenceAt(doc, name.start) && call.args.length > 1 ? undefined : mentionAt(doc, name);
    if (mention && isAboutTheName(mention)) return [];
    const withArticle = mention && fits(mention, 'THE $it') ? rewrite(mention, RULES, { renamed: 'Agent' }) : undefined;
    const article = withArticle?.rule.id === 'article' ? withArticle.edits : [];
    const fix = safe(...article, replace(name, 'Agent'), ...realigned(doc, call));
    return [found(name, 'stale', MESSAGE, withLinks(doc, name.start, fix, context.project.documents, true))];
  });
}

/** A first look, which spares splitting every sentence with the plain word. */
const AFTER = `[ \\u00a0-](?:${wordsOf('AFTER_TOOL').join('|')})`;
const MAY_BE_TOOL = new RegExp(
  String.raw`Task(?<![\w./#-]Task)(?:(?=[\`*]|\s?[+(（\u3040-\ud7af]|${AFTER})|(?<=\b(?:${wordsOf('BEFORE_TOOL').join('|')}) Task)\b)`,
  'g',
);

const IN_MID_SENTENCE = /Task(?<=[a-z\d] Task) (?!list|[A-Z\d#])(?=[a-z])/g;

/** In a heading, the word before is no brand if the section says "Task tool" too: "Convert Task Tool Calls". */
function isTool(mention: Mention): boolean {
  if (fits(mention, 'TASK_AS_TOOL')) return true;
  const { doc, passage } = mention.sentence;
  const below = passage.place === 'heading' && passage.block ? blockAfter(doc, passage.block) : undefined;
  return (
    below !== undefined &&
    fits(mention, '$it tool !reference') &&
    sentencesOfBlock(doc, below).some((sentence) =>
      sentence.tokens.some(
        ({ name }, index) => name === 'Task' && fits({ ...mention, sentence, index }, 'TASK_AS_TOOL'),
      ),
    )
  );
}

const searchingFences = oncePer(
  (doc: Document) => new Set(matchesOf(/Task(?:\\s\*)?\\\(/g, doc.text).map(({ index }) => fenceAt(doc, index))),
);

/** Beside a pattern such as `Task\(`, a comment describes what that finds. */
const searchesForName = (doc: Document, fence: Fence | undefined): boolean =>
  fence !== undefined && searchingFences(doc).has(fence);

function sentenceFindings(doc: Document, context: Context): Draft[] {
  const calls = new Set(callsOf(doc).map((call) => call.name?.start));
  return matchesOf(MAY_BE_TOOL, doc.text).flatMap((match) => {
    if (calls.has(match.index) || isListedAt(doc, match.index) || usesTaskRunner(doc)) return [];
    const mention = mentionAt(doc, rangeOf(match));
    if (!mention || !isWholeToken(mention) || !isTool(mention) || isAboutTheName(mention)) return [];
    const { sentence } = mention;
    const mayMeanList = says(sentence, 'TASK_LIST') || /\btasks\b/.test(textOf(doc, sentence));
    if (mayMeanList && !says(sentence, 'SPAWN|SUBAGENT|agent|agents|subagent_type')) return [];
    const rewritten = rewrite(mention, RULES, { renamed: 'Agent' });
    const edits = rewritten?.rule.id === 'article' ? [...rewritten.edits, replace(mention, 'Agent')] : rewritten?.edits;
    // Quoted wording may be a pattern that something searches for.
    const isQuoted = sentence.passage.place === 'quote' && sentence.passage.block && !sentence.passage.fence;
    const inQuotes = sentence.passage.block?.type === 'row' ? MANUAL : edits && review(...edits);
    const fix = searchesForName(doc, sentence.passage.fence) ? MANUAL : isQuoted ? inQuotes : edits && safe(...edits);
    return [
      found(mention, 'stale', MESSAGE, fix && withLinks(doc, mention.start, fix, context.project.documents, true)),
    ];
  });
}

/** A line that would keep the old name elsewhere, as in "Task calls found, but Task is not listed", is not half renamed. */
function inMarkdown(doc: Document, context: Context): Draft[] {
  const drafts = [...callFindings(doc, context), ...sentenceFindings(doc, context)];
  const renamed = new Set(drafts.map(({ start }) => start));
  return drafts.map((draft) => {
    const from = draft.start - textBefore(doc, draft.start).length;
    const others = draft.fix === 'safe' ? matchesOf(IN_MID_SENTENCE, lineAround(doc, draft.start)) : [];
    const isHalf = others.some(({ index }) => !renamed.has(from + index) && !isListedAt(doc, from + index));
    return isHalf ? withoutFix(draft) : draft;
  });
}

export const taskTool: Transform = {
  id: 'task-tool',
  release: FORMER_TOOLS.Task.release,
  title: 'The Task tool is now Agent',
  explanation: `\`Task\` still works as an alias in calls, tool lists, rules and matchers, and is renamed there and in "the Task tool". A list that has both keeps one. The English word, \`TaskCreate\` and the other task-list tools, other products' Task tools and a matcher such as \`^Task\`, which fires for \`TaskCreate\` too, are left alone.

Hooks and the Agent SDK report the tool as \`Agent\`, so code that tests for \`"Task"\` silently stops matching. Such a test is widened to accept both names.`,
  example: { before: 'Start a subagent with the Task tool.', after: 'Start a subagent with the Agent tool.' },
  triggers: [
    ['Task', new RegExp(String.raw`^(?:[^\w .-]|$| [^a-z\d]| [a-z]+[_:=]|${AFTER})`)],
    ...wordsOf('BEFORE_TOOL').map((word) => `${word} Task`),
  ],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: ['The Task tool is now named Agent. Hooks get "Agent" as `tool_name`, so a script must accept that name.'],
  find: (doc, context) => [
    ...entriesNamed(doc, ['Task']).map((entry) => formerEntryFinding(entry)),
    ...(doc.kind === 'markdown' ? inMarkdown(doc, context) : renamedToolTests(doc, 'Task', 'Agent')),
  ],
};
