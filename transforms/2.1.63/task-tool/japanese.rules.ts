import type { RuleSet } from '../../../src/prose/rule.js';
import { rename } from './rename.js';

export default {
  rules: [
    rename({
      rewrites: [['Task ツールで調査を任せる。', 'Agent ツールで調査を任せる。']],
      allows: ['Task ツールでタスクリストを更新する。'],
    }),
  ],
} satisfies RuleSet;
