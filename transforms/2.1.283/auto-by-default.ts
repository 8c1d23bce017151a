import { keyRange } from '../../src/syntax/json.js';
import { found, type Transform } from '../common/kit.js';
import { defaultModeFor, rulesIn } from '../common/permissions.js';
import { settingAt } from '../common/settings.js';

const MESSAGE =
  'With no `defaultMode`, sessions start in auto mode, which sets the rule for all of Bash aside. `"defaultMode": "default"` brings manual mode back.';

export const autoByDefault: Transform = {
  id: 'auto-by-default',
  release: '2.1.283',
  title: 'Sessions start in auto mode',
  explanation:
    'A classifier then judges what a broad allow rule used to approve. Settings that allow all of Bash and choose no mode are reported.',
  example: { before: '"allow": ["Bash"]', after: '"defaultMode": "default", "allow": ["Bash"]' },
  triggers: ['"permissions"'],
  find(doc, context) {
    const permissions = settingAt(doc, 'permissions');
    const allowsBash = rulesIn(doc, 'allow').some(({ value }) => /^Bash(?:\(\*\))?$/.test(value));
    if (!permissions || !allowsBash || !doc.scope || doc.text.includes('"disableAutoMode"')) return [];
    return defaultModeFor(doc, context) ? [] : [found(keyRange(permissions), 'stale', MESSAGE)];
  },
};
