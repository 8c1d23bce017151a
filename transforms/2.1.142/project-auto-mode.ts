import { isShared, settingRule } from '../common/settings.js';

export const projectAutoMode = settingRule({
  id: 'project-auto-mode',
  release: '2.1.142',
  title: 'Project settings cannot choose auto mode',
  explanation: 'It is reported and not moved: in user settings it would apply to every repository.',
  example: { before: '"permissions": { "defaultMode": "auto" }', after: '"permissions": {}' },
  path: ['permissions', 'defaultMode'],
  when: ({ value }, doc) => value === 'auto' && isShared(doc),
  impact: 'silent',
  message:
    'A project cannot choose auto mode, so sessions start in the default mode. Remove this; whoever wants it sets it in their user settings.',
});
