import { isShared, settingRule } from '../common/settings.js';

export const projectHooksSwitch = settingRule({
  id: 'project-hooks-switch',
  release: '2.1.353',
  title: "A project cannot undo a user's `disableAllHooks`",
  explanation: '`false` in project settings used to turn hooks back on for a user who had turned them off.',
  example: { before: '{ "disableAllHooks": false }', after: '{}' },
  path: ['disableAllHooks'],
  when: ({ value }, doc) => value === false && doc.scope === 'project' && isShared(doc),
  impact: 'stale',
  message: 'This no longer turns hooks on for a user who has turned them off. Remove it.',
});
