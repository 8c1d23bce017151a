import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('what-makes-a-teammate', {
      match: ['[$it] (付き|なし|無し|を (付け|指定して))'],
      unless: '$it $any* name|name $any* $it',
      stances: ['order', 'ban', 'claim'],
      becomes: '`name`',
      needsReview: true,
      rewrites: [['担当者は `team_name` 付きで起動する。', '担当者は `name` 付きで起動する。']],
    }),
  ],
} satisfies RuleSet;
