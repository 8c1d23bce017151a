import { removeProperty, replaceProperty } from '../../src/syntax/json.js';
import { MANUAL, safe, safeIf } from '../common/kit.js';
import { settingAt, settingRule } from '../common/settings.js';

export const disableArtifact = settingRule({
  id: 'disable-artifact',
  release: '2.1.242',
  title: '`disableArtifact` is now `enableArtifact: false`',
  explanation:
    'The old key is still honoured. `true` is converted. `false` is removed after review, as it may override another scope.',
  example: { before: '"disableArtifact": true', after: '"enableArtifact": false' },
  path: ['disableArtifact'],
  impact: 'stale',
  message: '`disableArtifact` is deprecated. Use `enableArtifact: false` to turn artifacts off.',
  fix(value, doc) {
    const current = settingAt(doc, 'enableArtifact');
    if (value.value !== true) return safeIf(current !== undefined, removeProperty(value));
    if (current) return current.value === false ? safe(removeProperty(value)) : MANUAL;
    return safe(replaceProperty(doc, value, 'enableArtifact', false));
  },
});
