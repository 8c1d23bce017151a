import { found, matchesOf, rangeOf, type Transform } from '../common/kit.js';

const MESSAGE =
  'Claude Code no longer reads managed settings from ProgramData, so a policy there does not apply. Put it in C:\\Program Files\\ClaudeCode.';

export const managedPath: Transform = {
  id: 'managed-path',
  release: '2.1.75',
  title: "Windows' managed settings have left `C:\\ProgramData`",
  explanation: MESSAGE,
  example: { before: 'C:\\ProgramData\\ClaudeCode', after: 'C:\\Program Files\\ClaudeCode' },
  triggers: [],
  triggersAnywhere: ['ProgramData'],
  find: (doc) =>
    matchesOf(/ProgramData[%}]?[\\/]+ClaudeCode/g, /Program ?Files/.test(doc.text) ? '' : doc.text).map((path) =>
      found(rangeOf(path), /\.(?:md|json)$/.test(doc.file) ? 'stale' : 'silent', MESSAGE),
    ),
};
