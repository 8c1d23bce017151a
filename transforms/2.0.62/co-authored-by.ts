import { addPropertyAfter, propertiesOf, removeProperty, replaceProperty, valueNode } from '../../src/syntax/json.js';
import { MANUAL, review, safe } from '../common/kit.js';
import { settingAt, settingRule } from '../common/settings.js';

export const coAuthoredBy = settingRule({
  id: 'co-authored-by',
  release: '2.0.62',
  title: '`includeCoAuthoredBy` is now `attribution`',
  explanation:
    'The old key is still honoured. `false` becomes empty attribution texts. Removing `true` needs review, as it may override a `false` in another scope.',
  example: { before: '"includeCoAuthoredBy": false', after: '"attribution": { "commit": "", "pr": "" }' },
  path: ['includeCoAuthoredBy'],
  impact: 'stale',
  message: '`includeCoAuthoredBy` is deprecated. Use `attribution`.',
  fix(value, doc) {
    const texts = ['commit', 'pr'];
    if (texts.some((key) => settingAt(doc, 'attribution', key))) return safe(removeProperty(value));
    if (value.value !== false) return review(removeProperty(value));
    const attribution = settingAt(doc, 'attribution');
    if (!attribution) return safe(replaceProperty(doc, value, 'attribution', { commit: '', pr: '' }));
    const [first] = propertiesOf(attribution).map(valueNode);
    return first ? safe(removeProperty(value), ...texts.map((key) => addPropertyAfter(doc, first, key, ''))) : MANUAL;
  },
});
