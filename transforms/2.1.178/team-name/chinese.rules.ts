import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('what-makes-a-teammate', {
      match: ['(用|带|帶|附) [$it] PARAMETERS? SPAWN'],
      unless: '$it $any* name|name $any* $it',
      becomes: '`name`',
      needsReview: true,
      rewrites: [['请用 `team_name` 参数生成新队友。', '请用 `name` 参数生成新队友。']],
    }),
  ],
} satisfies RuleSet;
