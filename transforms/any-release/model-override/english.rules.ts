import { phrase, type RuleSet } from '../../../src/prose/rule.js';

export default {
  rules: [
    phrase('with-model', {
      match: ["SPAWN ... [(with|on|using) THE? $it model?] ($|',' THEN|to VERB)"],
      becomes: '',
      rewrites: [['Spawn the writer agent with `model: "opus"`.', 'Spawn the writer agent.']],
      allows: ['Spawn the writer agent on opus or a stronger model.'],
    }),
  ],
} satisfies RuleSet;
