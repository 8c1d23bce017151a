import type { Language } from '../language.js';

/** It shares the script, but modern phrases would be foreign in it, so it has no rules. */
export default {
  id: 'classical-chinese',
  signs: /[之乃其矣焉也]/g,
  weight: 4,
  hasOwnScript: true,
  words: {},
} satisfies Language;
