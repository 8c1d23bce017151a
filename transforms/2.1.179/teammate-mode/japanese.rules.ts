import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('the-default-is', {
      match: ["DEFAULT 値? (は|':') [$it] です? $"],
      unless: 'tmux|ペイン',
      places: ['text', 'cell'],
      becomes: '$it',

      rewrites: [['`teammateMode` の既定は `auto` です。', '`teammateMode` の既定は `in-process` です。']],
      allows: ['`teammateMode` の既定は `auto` なので、何もしなくてよい。'],
    }),
  ],
} satisfies RuleSet;
