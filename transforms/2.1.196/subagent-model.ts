import { VARIABLE_OUTRANKED_SINCE as OUTRANKED_SINCE } from '../../src/catalogue/models.js';
import { reaches } from '../../src/catalogue/releases.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { assignmentsTo } from '../../src/syntax/assignments.js';
import { addPropertyAfter } from '../../src/syntax/json.js';
import { found, MANUAL, review, type Transform, textOf } from '../common/kit.js';
import { isGenerated, settingAt } from '../common/settings.js';
import { dropAssignment } from '../common/variables.js';

const { subagentModel: MODEL, forceSubagentModel: FORCE } = VARIABLES;
const INHERIT = `"inherit" no longer forces the lead's model; it does nothing. Remove it, or set ${FORCE.name} alone.`;

export const subagentModel: Transform = {
  id: 'subagent-model',
  release: '2.1.196',
  lastRelease: OUTRANKED_SINCE,
  title: `\`${MODEL.name}\` no longer wins`,
  explanation: `Since ${OUTRANKED_SINCE} a \`model\` in a call or a definition wins over it, so it may no longer keep costs down. \`${FORCE.name}\` restores the old order, and is offered for review. The value \`inherit\` now does nothing, and is removed after review.`,
  example: {
    before: `"env": { "${MODEL.name}": "haiku" }`,
    after: `"env": { "${MODEL.name}": "haiku", "${FORCE.name}": "1" }`,
  },
  triggers: [MODEL.name],
  triggersAnywhere: [MODEL.name],
  isHarmless: true,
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
      if (value === 'inherit') return [found(use, 'stale', INHERIT, dropAssignment(doc, use, context, false))];
      if (!value || isGenerated(doc)) return [];
      const canForce = reaches(target, FORCE.since);
      const remedy = canForce ? `set ${FORCE.name}` : 'take `model` out of them';
      const message = `A \`model\` in a call or definition now wins over this variable, so costs can rise. If it should win, ${remedy}.`;
      const fix = setting && canForce ? review(addPropertyAfter(doc, setting, FORCE.name, '1')) : MANUAL;
      return [{ ...found(use, 'stale', message, fix), release: OUTRANKED_SINCE }];
    });
  },
};
