import { forbids, leadInsOf } from './lead-in.js';
import { fits, type Mention } from './sentence.js';

/**
 * What a clause does with the name in it.
 * - `order`: "Call X". `ban`: "Do not call X". `check`: "If X is missing".
 * - `claim`: "X removes the folder". `history`: "X was removed".
 */
export type Stance = 'order' | 'ban' | 'check' | 'claim' | 'history';

export const isSaidGone = (mention: Mention): boolean => fits(mention, 'GONE');

/** What is not shown to be anything else counts as an order, since a missed order costs most. */
export function stanceOf(mention: Mention): Stance {
  const { doc, passage } = mention.sentence;
  if (isSaidGone(mention)) return 'history';
  if (fits(mention, 'CHECK')) return 'check';
  if (fits(mention, 'BAN') || leadInsOf(doc, passage).some(forbids)) return 'ban';
  return fits(mention, 'CLAIM') ? 'claim' : 'order';
}
