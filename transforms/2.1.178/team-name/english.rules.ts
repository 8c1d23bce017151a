import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('pair-of-parameters', {
      match: ["[$it (and|'+') name (parameters|params|arguments|args)]"],
      unless: '(COUNT|NOT) $any* $it|$it ... BE',
      becomes: '`name`',
      rewrites: [['Spawn each worker with `team_name` and `name` parameters.', 'Spawn each worker with `name`.']],
    }),
    phrase('what-makes-a-teammate', {
      match: [
        "(SPAWN|teammate|Agent|Task) (!name $any)* (with|using) [THE? $it parameter?] ($|')'|','|to|and VERB|and follow)",
      ],
      unless: '$it $any* name|name $any* $it',
      becomes: 'a `name`',
      needsReview: true,
      rewrites: [['Teammates are spawned with the `team_name` parameter.', 'Teammates are spawned with a `name`.']],
    }),
    phrase('without', {
      match: ['(without|no|omit) THE? [$it] !(SEPARATOR $code)'],
      unless: '$it $any* (name|team|required|needed)|name $any* $it',
      stances: ['order', 'ban', 'claim'],
      becomes: '`name`',
      needsReview: true,
      rewrites: [['Spawn the critic without `team_name`.', 'Spawn the critic without `name`.']],
      allows: ['Spawn the critic with a `name` but without `team_name`.'],
    }),
  ],
} satisfies RuleSet;
