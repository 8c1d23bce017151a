import { runsOf } from '../../src/syntax/command-line.js';
import { found, type Transform } from '../common/kit.js';

const THEN_CONFIG = /^[\s["']*config/;

export const configCommand: Transform = {
  id: 'config-command',
  release: '2.0.0',
  title: '`claude config` is gone',
  explanation: 'No command replaces it: settings are edited in their files, or given with `--settings`.',
  example: { before: 'claude config set -g theme dark', after: `claude --settings '{"theme": "dark"}'` },
  triggers: [],
  triggersAnywhere: [
    ['claude ', THEN_CONFIG],
    'claude-code config',
    ['claude",', THEN_CONFIG],
    ["claude',", THEN_CONFIG],
  ],
  find: (doc) =>
    runsOf(doc)
      .filter(({ first }) => first === 'config')
      .map((run) => {
        const fails = run.options.some(({ name }) => name === '-g' || name === '--global');
        const message = `\`claude config\` is gone, so this ${fails ? 'exits with 1' : 'goes to the model as a prompt'}. Edit settings.json instead.`;
        const isReference = doc.host?.kind === 'markdown' && !doc.host.definition;
        if (isReference) return found(run, 'stale', message);
        return found(run, fails ? 'error' : 'silent', message);
      }),
};
