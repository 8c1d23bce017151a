import { textBefore } from '../../src/model/lines.js';
import type { Document } from './kit.js';

/** What parts a new item from the one at `offset`: a line of its own, where that has one. */
export function commaBefore(doc: Document, offset: number): string {
  const lead = textBefore(doc, offset);
  return lead.trim() ? ', ' : `,\n${lead}`;
}
