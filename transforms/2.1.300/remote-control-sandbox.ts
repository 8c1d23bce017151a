import { runsOf } from '../../src/syntax/command-line.js';
import { found, replace, safeIf, type Transform } from '../common/kit.js';

export const remoteControlSandbox: Transform = {
  id: 'remote-control-sandbox',
  release: '2.1.300',
  title: '`claude remote-control` refuses `--sandbox` and `--no-sandbox`',
  explanation:
    'Neither option ever had an effect, and the command now exits with an error. `--no-sandbox` is removed. Removing `--sandbox` needs review, as you wanted a sandbox: turn it on with `sandbox.enabled` in the settings.',
  example: { before: 'claude remote-control --no-sandbox', after: 'claude remote-control' },
  triggers: [],
  triggersAnywhere: ['claude remote-control'],
  find: (doc) =>
    runsOf(doc)
      .filter(({ first }) => first === 'remote-control')
      .flatMap(({ options }) => options.filter(({ name }) => name === '--sandbox' || name === '--no-sandbox'))
      .map((option) => {
        const removal = replace({ start: option.start - 1, end: option.end }, '');
        const isAlone = doc.text[option.start - 1] === ' ' && doc.text[option.end] !== '=';
        const message =
          'This option is gone, so the command exits at once. Remove it; `sandbox.enabled` in the settings decides.';
        return found(option, 'error', message, isAlone ? safeIf(option.name === '--no-sandbox', removal) : undefined);
      }),
};
