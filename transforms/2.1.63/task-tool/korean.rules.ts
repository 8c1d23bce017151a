import type { RuleSet } from '../../../src/prose/rule.js';
import { rename } from './rename.js';

export default {
  rules: [rename({ rewrites: [['Task 도구로 조사를 맡긴다.', 'Agent 도구로 조사를 맡긴다.']] })],
} satisfies RuleSet;
