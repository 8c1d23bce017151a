import type { RuleSet } from '../../../src/prose/rule.js';
import { rename } from './rename.js';

export default {
  rules: [rename({ rewrites: [['请使用 Task 工具进行调查。', '请使用 Agent 工具进行调查。']] })],
} satisfies RuleSet;
