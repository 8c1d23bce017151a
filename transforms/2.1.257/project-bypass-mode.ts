import { isShared, settingRule } from '../common/settings.js';

export const projectBypassMode = settingRule({
  id: 'project-bypass-mode',
  release: '2.1.257',
  title: 'Project settings cannot bypass permissions',
  explanation: 'It is reported and not moved: in user settings it would apply to every repository.',
  example: {
    before: '"permissions": { "defaultMode": "bypassPermissions" }',
    after: '"permissions": { "defaultMode": "default" }',
  },
  path: ['permissions', 'defaultMode'],
  when: ({ value }, doc) => value === 'bypassPermissions' && isShared(doc),
  impact: 'silent',
  message:
    'A project cannot bypass permissions, so sessions start in manual mode. Write "default" to stay there, as without the key they start in auto mode. To bypass, pass --permission-mode.',
});
