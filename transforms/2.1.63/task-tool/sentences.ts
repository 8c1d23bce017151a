import { indexAt } from '../../../src/model/range.js';
import { anyWordOf, wordsOf } from '../../../src/prose/language.js';
import { anySays, fits, type Mention, says, sentencesOfBlock, surroundingsOf } from '../../../src/prose/sentence.js';
import { callsOf } from '../../../src/syntax/calls.js';
import { blockAfter, outlineOf } from '../../../src/syntax/outline.js';
import { type Document, oncePer, textOf } from '../../common/kit.js';
import { mentionsOf } from '../../common/prose.js';

export const AFTER_TOOL = `[ \\u00a0-](?:${wordsOf('AFTER_TOOL').join('|')})`;

/** A first look, which spares splitting every sentence with the plain word. */
const MAY_BE_TOOL = new RegExp(
  String.raw`Task(?<![\w./#-]Task)(?:(?=[\`*]|\s?[+(（\u3040-\ud7af]|${AFTER_TOOL})|(?<=\b(?:${wordsOf('BEFORE_TOOL').join('|')}) Task)\b)`,
  'g',
);

const SPAWNS = 'SPAWN|SUBAGENT|agent|agents|subagent_type|エージェント|에이전트|代理|智能体';
const SIGNS_OF_SPAWNS = /agent|エージェント|에이전트|代理|智能体|spawn|delegat|parallel|Explore/i;
const SIGNS_OF_LIST = /Task(?:Create|Update|List|Get)|[Tt]ask list|タスクリスト|タスク一覧|작업 목록|任务列表/;

/** go-task and Taskmaster are "the Task tool" to their users. */
const usesTaskRunner = oncePer(
  (doc: Document): boolean =>
    /Taskfile|go-task|Task ?[Mm]aster/.test(doc.text) && !anyWordOf('SUBAGENT').test(doc.text),
);

/** "Task" beside "Agent", as in "`Task` or `Agent`", is about the names. */
export function isAboutTheName(mention: Mention): boolean {
  const { sentence } = mention;
  if (sentence.passage.place === 'cell' && anySays(surroundingsOf(mention), 'NAMING')) return true;
  return (
    sentence.tokens.some(({ name, kind }) => name === 'Agent' && kind === 'code') ||
    says(sentence, 'Agent TOOL|NAMING|tool_name|matcher') ||
    fits(mention, "Agent (SEPARATOR|'('|'→'|vs) $it|$it TOOL? (SEPARATOR|'('|'→'|vs) Agent !$word")
  );
}

/** In a heading, the word before is no brand if the section says "Task tool" too: "Convert Task Tool Calls". */
function isTool(mention: Mention): boolean {
  if (fits(mention, 'TASK_AS_TOOL')) return true;
  const { doc, passage } = mention.sentence;
  const below = passage.place === 'heading' && passage.block ? blockAfter(doc, passage.block) : undefined;
  return fits(mention, '$it tool !reference') && anySays(sentencesOfBlock(doc, below), '(THE|FUNCTION_WORD) Task tool');
}

const headingsOf = oncePer((doc: Document) => outlineOf(doc).filter(({ type }) => type === 'heading'));

/** The text of the mention's section, as far as it is near. */
function sectionAround({ sentence: { doc }, start }: Mention): string {
  const headings = headingsOf(doc);
  const index = indexAt(headings, start);
  return doc.text.slice(
    Math.max(headings[index]?.start ?? 0, start - 1500),
    Math.min(headings[index + 1]?.start ?? start + 1500, start + 1500),
  );
}

const onlySpawns = oncePer(({ text }: Document): boolean => SIGNS_OF_SPAWNS.test(text) && !SIGNS_OF_LIST.test(text));

/** "Task tool" is also the name of TaskCreate and its family. The nearest text that tells them apart decides. */
export function meaningOf(mention: Mention): 'spawn' | 'list' | 'unknown' {
  const { sentence } = mention;
  const namesList = says(sentence, 'TASK_LIST') || /\btasks\b/.test(textOf(sentence.doc, sentence));
  if (says(sentence, namesList ? 'SPAWN|delegated|subagent|subagents|subagent_type|agent|agents' : SPAWNS))
    return 'spawn';
  if (namesList) return 'list';
  const section = sectionAround(mention);
  if (section.includes('subagent_type')) return 'spawn';
  // In "TodoWrite became the Task tool", it is the list.
  if (section.includes('TodoWrite')) return 'unknown';
  if (sentence.passage.place === 'cell' && anySays(surroundingsOf(mention), 'SPAWN')) return 'spawn';
  if (SIGNS_OF_LIST.test(section)) return SIGNS_OF_SPAWNS.test(section) ? 'unknown' : 'list';
  return SIGNS_OF_SPAWNS.test(section) || onlySpawns(sentence.doc) ? 'spawn' : 'unknown';
}

/** Where sentences name a tool "Task". */
export function taskMentionsIn(doc: Document): Mention[] {
  const calls = new Set(callsOf(doc).map((call) => call.name?.start));
  return mentionsOf(doc, MAY_BE_TOOL, ({ index }) => !calls.has(index) && !usesTaskRunner(doc)).filter(
    (mention) => isTool(mention) && !isAboutTheName(mention),
  );
}
