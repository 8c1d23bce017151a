import { removeProperty } from '../../src/syntax/json.js';
import { review } from '../common/kit.js';
import { settingRule, VOIDS_FILE } from '../common/settings.js';

export const delegateMode = settingRule({
  id: 'delegate-mode',
  release: '2.1.47',
  title: '`defaultMode: "delegate"` voids its settings file',
  explanation:
    'Removing it needs review, as the allow rules in the file start to apply again. The nearest thing to delegate mode is a lead agent with narrow `tools`.',
  example: { before: '"permissions": { "defaultMode": "delegate" }', after: '"permissions": {}' },
  path: ['permissions', 'defaultMode'],
  when: ({ value }) => value === 'delegate',
  impact: 'silent',
  message: `"delegate" is no longer a permission mode, ${VOIDS_FILE}. Removing it puts every rule here back in force.`,
  fix: (value) => review(removeProperty(value)),
});
