import { settingRule } from '../common/settings.js';

export const autoByDefault = settingRule({
  id: 'auto-by-default',
  release: '2.1.283',
  title: 'Sessions start in auto mode',
  explanation: 'Settings that allow all of Bash and choose no mode are reported, as a classifier now decides.',
  example: { before: '"allow": ["Bash"]', after: '"defaultMode": "default", "allow": ["Bash"]' },
  path: ['permissions'],
  when: (_, { text }) =>
    /"allow":\s*\[[^\]]*"Bash(?:\(\*\))?"/.test(text) && !/"defaultMode"|"disableAutoMode"/.test(text),
  impact: 'stale',
  message:
    'Sessions now start in auto mode, which sets the rule for all of Bash aside. `"defaultMode": "default"` keeps manual mode.',
});
