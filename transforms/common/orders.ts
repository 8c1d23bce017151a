// For rules that find an idea in a sentence, where no tool's name marks it.
import { basename } from 'node:path';
import { withoutAlreadyRight } from '../../src/engine/already-right.js';
import { isSerious } from '../../src/model/finding.js';
import { lineAround } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { leadInsOf } from '../../src/prose/lead-in.js';
import { stepNumberAt } from '../../src/prose/numbering.js';
import { fits, type Mention, outerMentionAt } from '../../src/prose/sentence.js';
import { type Stance, stanceOf } from '../../src/prose/stance.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  matchesOf,
  oncePer,
  type Range,
  rangeOf,
  textOf,
} from './kit.js';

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

const markdownNamesIn = (docs: readonly Document[]): Set<string> =>
  new Set(docs.flatMap(({ text }) => matchesOf(/\.md(?<=([\w.-]{1,80}))/g, text).map((match) => match[1] as string)));

/** The Markdown files that a skill's own files name. */
const namedBySkill = oncePer(({ project }: Context) =>
  oncePer((skill: Document) => markdownNamesIn([skill, ...project.markdownBeside(skill)])),
);

const namedAnywhere = oncePer(({ project }: Context) => markdownNamesIn(project.documents));

/** A skill's folder may hold examples and notes that nothing sends Claude to. */
function isRead(doc: Document, context: Context): boolean {
  const skill = doc.definition ? undefined : context.project.skillOf(doc);
  const [name = ''] = /[\w.-]*$/.exec(basename(doc.file)) ?? [];
  return !skill || namedBySkill(context)(skill).has(name) || namedAnywhere(context).has(name);
}

/** A file that Claude reads fails once for an idea, at its first failing place. */
export function failingOnce(doc: Document, context: Context, drafts: Draft[]): Draft[] {
  const first = drafts.find(isSerious);
  return drafts.map((draft) => (draft === first && isRead(doc, context) ? draft : { ...draft, impact: 'stale' }));
}

/** A numbered step, a line of a fence that starts with the name, or "Call X". */
export const isStep = (mention: Mention): boolean =>
  stepNumberAt(mention.sentence.doc, mention.start) !== undefined ||
  fits(mention, mention.sentence.passage.fence ? '^ $it|USE THE? IT' : '(USE|always) THE? IT');

/** Of a file's orders to use a tool, the plain steps fail, or else the first. The others only speak of those. */
export function failingAmong<T extends Range>(doc: Document, orders: T[], isPlain: (order: T) => boolean): Set<T> {
  if (orders.length === 1 || orders.every(isPlain)) return new Set(orders);
  const meant = orders.filter((order) => withoutAlreadyRight(doc, [found(order, 'error', '')]).some(isSerious));
  return new Set(meant.some(isPlain) ? meant.filter(isPlain) : meant.slice(0, 1));
}
