import { phraseFor, type RuleSets } from '../../../src/prose/rule.js';
import type { Mention } from '../../../src/prose/sentence.js';

/** `stopped`: the teammates have been asked to stop by now. Only TeamDelete's text depends on it. */
export type Situation = 'running' | 'stopped';

/**
 * What takes the tool's place: a `step` of its own, or a `link` in a chain of arrows.
 * `stop` ends a sentence, and `intro` is a pattern for one that only announces the call.
 * `title`, unless empty, replaces a heading that does the same.
 */
export type TeamPhrase = `${Situation} ${'step' | 'link'}` | 'stop' | 'intro' | 'title';

/** The rule that rewrites a whole step has this id, and may end in the colon before a fence. */
export const WHOLE_STEP = 'whole-step';

export interface Wording {
  readonly sets: RuleSets<TeamPhrase>;
  situationAt(mention: Mention): Situation;
  /** Whether the text around it says the opposite of what would be written. */
  isDisputedAt?(mention: Mention): boolean;
}

export const phraseAt = (mention: Mention, { sets, situationAt }: Wording, form: 'step' | 'link'): string | undefined =>
  phraseFor(sets, mention.sentence, `${situationAt(mention)} ${form}`);

/** For TeamCreate: one sentence whatever the teammates are doing, and nothing in a chain. */
export const inEverySituation = (step: string) => ({
  'running step': step,
  'stopped step': step,
  'running link': '',
  'stopped link': '',
});
