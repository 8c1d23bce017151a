import { withLinks } from '../../src/prose/headings.js';
import { anyWordOf } from '../../src/prose/language.js';
import { anySays, isWholeToken, type Mention, mentionAt, says, surroundingsOf } from '../../src/prose/sentence.js';
import type { Trigger } from '../../src/support/triggers.js';
import { isListedAt } from '../../src/syntax/tool-lists.js';
import {
  atMostReview,
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  type Impact,
  MANUAL,
  matchesOf,
  rangeOf,
} from './kit.js';

/** Each match of a global pattern that is a word of its own in Markdown: no part of a path, and no entry of a tool list. */
export const mentionsOf = (
  doc: Document,
  pattern: RegExp,
  isWorthALook = (_: RegExpExecArray): boolean => true,
): Mention[] =>
  matchesOf(pattern, doc.kind === 'markdown' ? doc.text : '').flatMap((match) => {
    const mention = !isWorthALook(match) || isListedAt(doc, match.index) ? undefined : mentionAt(doc, rangeOf(match));
    return mention && isWholeToken(mention) ? [mention] : [];
  });

/** Nothing is carried out from a heading, a comment or a description. */
export const impactAt = ({ sentence }: Mention, impact: Impact): Impact =>
  /^(?:heading|comment|field)$/.test(sentence.passage.place) ? 'stale' : impact;

/** The paragraph, item, table row or line of a fence that changes whole or not at all. */
export const unitOf = ({ sentence: { passage } }: Mention): number =>
  1 + ((passage.fence ? undefined : passage.block) ?? passage).start;

export function foundInProse(
  mention: Mention,
  { project }: Context,
  impact: Impact,
  message: string,
  fix: Fix = MANUAL,
): Draft {
  const { doc, passage } = mention.sentence;
  const linked =
    passage.place === 'heading' ? atMostReview(withLinks(doc, mention.start, fix, project.documents)) : fix;
  return { unit: unitOf(mention), ...found(mention, impactAt(mention, impact), message, linked) };
}

/** The Agent tool, by either name. */
export const SPAWN_TOOL = '(Agent|Task)';

/** The triggers of a sentence that names it: "Agent tool", also in another language's script. */
export const SPAWN_IN_PROSE: readonly Trigger[] = ['Agent', 'Task'].map((name) => [
  name,
  /^[`*]* ?(?:[Tt]ool|[\x80-\xff])/,
]);

export const SPAWNING = `SPAWN|SUBAGENT|subagent_type|${SPAWN_TOOL} (TOOL|BY)`;

/** A first look at the text around `offset`, which spares splitting it into sentences. */
export function mayBeAboutSpawns({ text }: Document, offset: number): boolean {
  const near = text.slice(Math.max(0, offset - 400), offset + 400);
  return /Agent|Task|subagent_type/.test(near) || anyWordOf('SPAWN').test(near);
}

/** Whether the sentence, or its paragraph or table row, is about spawning. */
export const isAboutSpawns = (mention: Mention): boolean =>
  says(mention.sentence, SPAWNING) || anySays(surroundingsOf(mention), SPAWNING);

/** A sentence that holds the new name too is about the names. */
export const alsoNames = ({ sentence }: Mention, name: string): boolean =>
  sentence.tokens.some((token) => token.name === name);
