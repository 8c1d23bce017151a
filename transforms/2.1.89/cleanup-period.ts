import { settingRule, VOIDS_FILE } from '../common/settings.js';

export const cleanupPeriod = settingRule({
  id: 'cleanup-period',
  release: '2.1.89',
  title: '`cleanupPeriodDays: 0` voids its settings file',
  explanation: 'It meant "keep nothing". No valid value means that, so it is only reported.',
  example: { before: '"cleanupPeriodDays": 0', after: '"cleanupPeriodDays": 1' },
  path: ['cleanupPeriodDays'],
  when: ({ value }) => value === 0,
  impact: 'silent',
  message: `0 is not a valid period, ${VOIDS_FILE}. Use 1 to keep as little as possible; without the key, transcripts stay for 30 days.`,
});
