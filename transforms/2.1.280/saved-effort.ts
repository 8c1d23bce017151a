import { isShared, settingRule } from '../common/settings.js';

export const savedEffort = settingRule({
  id: 'saved-effort',
  release: '2.1.280',
  title: "A user's `effortLevel` does not reach new models",
  explanation: 'They run at their own default. In project settings the key still applies to every model.',
  example: { before: '"effortLevel": "high"', after: '"env": { "CLAUDE_CODE_EFFORT_LEVEL": "high" }' },
  path: ['effortLevel'],
  when: ({ value }, doc) =>
    /user|project/.test(doc.scope ?? '') &&
    !isShared(doc) &&
    value !== 'medium' &&
    !/"modelSettings"|CLAUDE_CODE_EFFORT_LEVEL|"model": *"claude-/.test(doc.text),
  impact: 'silent',
  message:
    'New models ignore this `effortLevel`. Choose again with /effort, or set CLAUDE_CODE_EFFORT_LEVEL for all models.',
});
