import { phrase, type Rule } from '../../../src/prose/rule.js';

/** A new name is right wherever the old one stands. */
export const ANYWHERE: Pick<Rule, 'places' | 'stances'> = {
  places: ['text', 'checklist', 'heading', 'cell', 'code', 'comment', 'tree', 'field', 'quote'],
  stances: ['order', 'ban', 'check', 'claim'],
};

/** For a language whose grammar does not depend on the name. */
export const rename = (examples: Pick<Rule, 'rewrites' | 'allows'>): Rule =>
  phrase('rename', { ...ANYWHERE, match: ['[$it]'], becomes: '$it', ...examples });
