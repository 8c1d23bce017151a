import { phrase, type RuleSet } from '../../../src/prose/rule.js';
import { ANYWHERE, rename } from './rename.js';

export default {
  rules: [
    phrase('kind-of-agent', {
      ...ANYWHERE,
      match: ['[$it] (subagent|subagents|sub-agent|sub-agents)'],
      becomes: '',
      rewrites: [['Spawn a Task subagent for each file.', 'Spawn a subagent for each file.']],
    }),
    phrase('article', {
      ...ANYWHERE,
      match: ['[a] $it'],
      unless: '(option|plan|phase|step|mode|type|pattern|method) a $it',
      becomes: 'an',
      rewrites: [['Start a Task tool call for each subagent.', 'Start an Agent tool call for each subagent.']],
    }),
    rename({
      rewrites: [['Use the **Task** tool.', 'Use the **Agent** tool.']],
      allows: ['Use the Asana Task tool to file the ticket.', 'The Task tools keep the list of tasks.'],
    }),
  ],
} satisfies RuleSet;
