import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { type Fix, safeIf } from '../model/fix.js';
import { lineAround, textAfter, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { fenceAt } from '../syntax/fences.js';
import { inFrontmatter } from '../syntax/frontmatter.js';
import { isListedAt } from '../syntax/tool-lists.js';
import { withLinks } from './headings.js';
import { sentenceAround } from './sentence.js';
import { isWrongExample } from './stance.js';

/** `Task` becomes `Agent`, and the "a" before it "an". */
export function renameTask(doc: Document, name: Range): Edit {
  const article = /(?<![\w-])(a|A) [`*]*$/.exec(textBefore(doc, name.start));
  if (!article || (article[1] === 'A' && /\w $/.test(textBefore(doc, name.start - article[0].length))))
    return replace(name, 'Agent');
  return replace({ start: name.start - article[0].length, end: name.end }, `${article[1]}n${article[0].slice(1)}Agent`);
}

const TASK_AS_TOOL =
  /(?<![\w./#-])Task(?=[`*]{0,3}[ \u00a0\u3000-]?(?:[Tt]ool(?![\w-])|ツール|도구|工具)| \((?:subagent|teammate)|`? (?:with(?:out)?|\+) `?(?:team_name|name\b|subagent_type|run_in_background)|`(?! ?(?:class|type|model|object|struct)))/g;
/** The sentence is about the two names, so that swapping one would make it nonsense. */
const ABOUT_THE_NAME =
  /\b(?:renamed|[Ee]arlier (?:revisions|versions)|formerly|previously|alias|legacy|old name|listed as)\b|\bAgent[`*]*(?: [Tt]ool)? ?(?:\/|or|\(|,|vs) ?[`*]*Task\b|\bTask[`*]*(?: [Tt]ool)? ?(?:\/|or|\(|,|vs|→|->) ?[`*]*Agent\b|旧|tool_name|matcher/;

const usesTaskRunner = oncePer(
  (doc: Document): boolean => /Taskfile|go-task/.test(doc.text) && !/[Ss]ub-?agent/.test(doc.text),
);

export const isAboutTheName = (line: string): boolean => ABOUT_THE_NAME.test(line);

/** "the Task tool" in sentences. Never the English word, and never TaskCreate or the "Task tools" that it is one of. */
export function taskToolMentions(doc: Document, documents: readonly Document[]): (Range & { fix: Fix })[] {
  return matchesOf(TASK_AS_TOOL, doc.text).flatMap((match) => {
    const name = rangeOf(match);
    const line = lineAround(doc, name.start);
    if (isListedAt(doc, name.start)) return [];
    if (isAboutTheName(line) || /\bAgent(?:`|\*\*| tool| ツール|\()/.test(line) || isWrongExample(doc, name.start))
      return [];
    const isOnlyCode = /^`(?![`*]{0,2}[ \u00a0\u3000-]?(?:[Tt]ool|ツール|도구|工具|with|\+))/.test(
      textAfter(doc, name.end),
    );
    if (isOnlyCode && (doc.text[name.start - 1] !== '`' || !/\b(?:[Ss]pawn|[Ss]ub-?agent|teammate)/.test(line)))
      return [];
    // go-task and Taskmaster are "the Task tool" to their users, and the task list is to some.
    if (/Task ?[Mm]aster|Task[`*]* [Tt]ool\W{1,4}Task(?:Create|Update|List)/.test(line)) return [];
    const mayMeanTaskList =
      /\btasks\b|task list|Task(?:Create|Update|List|Get)/i.test(line) && !/agent|spawn|teammate|delegat/i.test(line);
    if (mayMeanTaskList || usesTaskRunner(doc)) return [];
    // Quoted wording may be a pattern that something searches for.
    const isQuoted =
      !fenceAt(doc, name.start) &&
      !inFrontmatter(doc, name.start) &&
      /(?:^|[\s(|])"[^"]*$/.test(textBefore(doc, name.start));
    const fix = safeIf(!isQuoted, renameTask(doc, name));
    return [
      { fix: /^[ \t>]*#{1,6} /.test(line) ? withLinks(sentenceAround(doc, name), fix, documents) : fix, ...name },
    ];
  });
}
