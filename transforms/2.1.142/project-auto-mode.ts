import { isShared, settingRule } from '../common/settings.js';

export const projectAutoMode = settingRule({
  id: 'project-auto-mode',
  release: '2.1.142',
  title: 'Project settings cannot choose auto mode',
  explanation: 'It is reported and not moved: in user settings it would apply to every repository.',
  example: { before: '"permissions": { "defaultMode": "auto" }', after: '"permissions": {}' },
  path: ['permissions', 'defaultMode'],
  when: ({ value }, doc) => value === 'auto' && isShared(doc),
  impact: 'stale',
  message:
    "A project cannot choose auto mode. Remove this: interactive sessions start in it anyway, unless the user's settings choose another.",
});
