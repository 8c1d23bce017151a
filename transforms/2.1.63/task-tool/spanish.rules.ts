import type { RuleSet } from '../../../src/prose/rule.js';
import { rename } from './rename.js';

export default {
  rules: [
    rename({ rewrites: [['Usa la herramienta Task para investigar.', 'Usa la herramienta Agent para investigar.']] }),
  ],
} satisfies RuleSet;
