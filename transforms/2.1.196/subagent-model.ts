import { VARIABLE_OUTRANKED_SINCE as OUTRANKED_SINCE } from '../../src/catalogue/models.js';
import { reaches } from '../../src/catalogue/releases.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { assignmentsTo } from '../../src/syntax/assignments.js';
import { addPropertyAfter } from '../../src/syntax/json.js';
import { found, MANUAL, review, type Transform, textOf } from '../common/kit.js';
import { isGenerated, settingAt } from '../common/settings.js';
import { dropAssignment } from '../common/variables.js';

const { subagentModel: MODEL, forceSubagentModel: FORCE } = VARIABLES;

export const subagentModel: Transform = {
  id: 'subagent-model',
  release: '2.1.196',
  lastRelease: OUTRANKED_SINCE,
  title: `\`${MODEL.name}\` no longer wins`,
  explanation: `Since ${OUTRANKED_SINCE} the order is: the call, the agent definition (even \`inherit\`), this variable, the lead's model. A variable that kept costs down may no longer do so. \`${FORCE.name}\` (${FORCE.since}) restores the old order, and is offered for review: it is wrong for settings written with the new order in mind.

The value \`inherit\` used to force the lead's model, and now does nothing. It is removed after review; \`${FORCE.name}\` alone has its old effect.`,
  example: {
    before: `"env": { "${MODEL.name}": "haiku" }`,
    after: `"env": { "${MODEL.name}": "haiku", "${FORCE.name}": "1" }`,
  },
  triggers: [MODEL.name],
  triggersAnywhere: [MODEL.name],
  find(doc, context) {
    const { project, target } = context;
    if (
      doc.host?.kind === 'markdown' ||
      [doc.host ?? doc, ...project.settingsFor(doc)].some((other) => other.text.includes(FORCE.name))
    )
      return [];

    const setting = settingAt(doc, 'env', MODEL.name);
    return assignmentsTo(doc, MODEL.name).flatMap((use) => {
      const value = textOf(doc, use.value);
      if (!value) return [];
      if (value === 'inherit')
        return [
          found(
            use,
            'stale',
            `"inherit" no longer forces the lead's model; it does nothing. Remove it, or set ${FORCE.name} alone.`,
            dropAssignment(doc, use, context, false),
          ),
        ];
      if (isGenerated(doc)) return [];
      const canForce = reaches(target, FORCE.since);
      const remedy = canForce ? `If it should win, set ${FORCE.name}.` : 'If it should win, take `model` out of them.';
      const fix = setting && canForce ? review(addPropertyAfter(doc, setting, FORCE.name, '1')) : MANUAL;
      return [
        {
          ...found(
            use,
            'stale',
            `A \`model\` in a call or definition now wins over this variable, so costs can rise. ${remedy}`,
            fix,
          ),
          release: OUTRANKED_SINCE,
        },
      ];
    });
  },
};
