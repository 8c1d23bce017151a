import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('on-model', {
      match: ['を [$it で] 起動'],
      becomes: '',
      rewrites: [['担当者を opus で起動する。', '担当者を起動する。']],
    }),
  ],
} satisfies RuleSet;
