import { FORMER_VARIABLES, VARIABLES } from '../../src/catalogue/variables.js';
import { spawnCapRules } from '../../src/prose/spawn-cap.js';
import { codeFenceAt } from '../../src/syntax/fences.js';
import { hit, type Transform } from '../shared/kit.js';
import { currentUses, dropAssignment } from '../shared/variables.js';

const VARIABLE = 'CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION';
const OLD_DEFAULT = 200;
const MESSAGES = {
  guard: `This cap limited cost, and Claude Code no longer applies it. Remove it; ${VARIABLES.maxConcurrent.name} limits only how many run at once.`,
  unused: `There is no cap on spawns per session any more, so ${VARIABLE} does nothing. Remove it.`,
  rule: 'There is no cap on spawns per session any more, so this rule holds Claude back for nothing. Only the concurrency and depth limits remain.',
};

export const spawnLimit: Transform = {
  id: 'spawn-limit',
  release: FORMER_VARIABLES[VARIABLE].release,
  title: 'The cap of 200 spawns per session is gone',
  explanation: `\`${VARIABLE}\` does nothing, and "Subagent spawn limit reached" no longer occurs. The variable is removed from settings, shell scripts, env files and CI workflows. A value below 200 was a cost guard that is now lost, so that removal needs review. It never becomes \`${VARIABLES.maxConcurrent.name}\`, which counts running agents.

Rules written around the cap now say that there is none; a clause about the concurrency or depth limit survives. The number 200 alone is not a finding.`,
  example: {
    before: '- At most 200 subagents per session; beyond that, Subagent spawn limit reached',
    after: '- There is no total cap on subagents per session (the concurrency and depth limits still apply)',
  },
  triggers: [VARIABLE, 'Subagent spawn limit', ['200', /^(?![.,]?\d|ms\b| (?:OK|lines)\b)/]],
  triggersAnywhere: [VARIABLE],
  find(doc, { project }) {
    const hasRules = doc.kind === 'markdown' && doc.role !== 'other';
    const uses = currentUses(doc, VARIABLE).filter((use) => !hasRules || codeFenceAt(doc, use.start));
    const settings = uses.map((use) => {
      const wasGuard = /^\d+$/.test(use.value ?? '') && Number(use.value) < OLD_DEFAULT;
      const isKnown = Number(use.value) >= OLD_DEFAULT;
      return hit(
        use,
        wasGuard ? 'silent' : 'stale',
        wasGuard ? MESSAGES.guard : MESSAGES.unused,
        dropAssignment(use, uses, isKnown),
      );
    });
    const rules = hasRules ? spawnCapRules(doc, new Set(uses.map((use) => use.name.start)), project.documents) : [];
    return [...settings, ...rules.map((rule) => hit(rule, 'stale', MESSAGES.rule, rule.fix))];
  },
};
