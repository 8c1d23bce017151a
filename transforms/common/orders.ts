// For rules that find an idea in a sentence, where no tool's name marks it.
import { lineAround } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { leadInsOf } from '../../src/prose/lead-in.js';
import { fits, type Mention, outerMentionAt } from '../../src/prose/sentence.js';
import { type Stance, stanceOf } from '../../src/prose/stance.js';
import { type Context, type Document, type Draft, matchesOf, oncePer, rangeOf, textOf } from './kit.js';

/** Each match of a global pattern in Markdown, with its sentence. It may span tokens. `inLine` is a quick first look. */
export const phrasesOf = (doc: Document, pattern: RegExp, inLine = /^/): Mention[] =>
  matchesOf(pattern, doc.kind === 'markdown' ? doc.text : '')
    .filter(({ index }) => inLine.test(lineAround(doc, index)))
    .flatMap((match) => outerMentionAt(doc, rangeOf(match)) ?? []);

/** Both ends count: "never use delegate mode", but "委任モードは使わない". */
export function stanceOfPhrase(phrase: Mention): Stance {
  const last = outerMentionAt(phrase.sentence.doc, { start: phrase.end - 1, end: phrase.end }) ?? phrase;
  return [phrase, last].map(stanceOf).find((stance) => stance !== 'order') ?? 'order';
}

/** Whether Claude is to act on it. A table, a heading or a comment only informs. */
export const isOrdered = (phrase: Mention): boolean =>
  /^(?:text|code)$/.test(phrase.sentence.passage.place) && stanceOfPhrase(phrase) === 'order';

export const isRuledOut = (phrase: Mention): boolean =>
  /ban|history/.test(stanceOfPhrase(phrase)) || fits(phrase, 'NOT ... $it');

export const sentenceTextOf = ({ sentence }: Mention): string => textOf(sentence.doc, sentence);

/** The paragraph or item, with the sentences that introduce it. */
export const textAround = ({ sentence: { doc, passage } }: Mention): string =>
  [...leadInsOf(doc, passage), passage].map((range) => textOf(doc, range).slice(0, 1000)).join('\n');

const speaksOfTeams = oncePer(
  ({ text }: Document): boolean =>
    /TeamCreate|AGENT_TEAMS|shutdown_request/.test(text) ||
    (anyWordOf('TEAMMATE').test(text) && (/Agent|SendMessage/.test(text) || anyWordOf('SPAWN').test(text))),
);

/** A skill's other files need not say again that it runs a team. */
export const isInTeamWorkflow = (doc: Document, { project }: Context): boolean =>
  speaksOfTeams(doc) ||
  speaksOfTeams(project.skillOf(doc) ?? doc) ||
  project.workflowsOf(doc).some(({ entry }) => entry && speaksOfTeams(entry));

/** A file that repeats one idea fails once, at its first failing place. */
export function failingOnce(drafts: Draft[]): Draft[] {
  const first = drafts.find(({ impact }) => impact !== 'stale');
  return drafts.map((draft) => (draft === first ? draft : { ...draft, impact: 'stale' }));
}
