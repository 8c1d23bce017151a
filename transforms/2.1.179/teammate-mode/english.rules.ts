import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('the-default-is', {
      match: ["DEFAULT (value|mode)? (is|to|':') [$it] ($|')')"],
      // Another clause may go on to say what that default does.
      unless: 'tmux|pane|panes',
      places: ['text', 'cell'],
      becomes: '$it',

      rewrites: [['`teammateMode` defaults to `auto`.', '`teammateMode` defaults to `in-process`.']],
      allows: ['`teammateMode`: the default is `auto`, which opens panes.'],
    }),
  ],
} satisfies RuleSet;
