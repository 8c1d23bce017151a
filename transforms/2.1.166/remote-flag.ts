import { optionsNamed } from '../../src/syntax/command-line.js';
import { found, replace, safe, type Transform } from '../common/kit.js';

const MESSAGE = '`--remote` is the old name of `--cloud`. Use the new one.';

export const remoteFlag: Transform = {
  id: 'remote-flag',
  release: '2.1.166',
  title: '`claude --remote` is now `claude --cloud`',
  explanation:
    'The old option works as an alias, and is renamed where it is given to `claude`. `--remote-control` is another option, and stays.',
  example: { before: 'claude --remote "Fix the flaky test"', after: 'claude --cloud "Fix the flaky test"' },
  triggers: ['--remote'],
  triggersAnywhere: ['--remote'],
  find: (doc) =>
    optionsNamed(doc, '--remote').map((option) => found(option, 'stale', MESSAGE, safe(replace(option, '--cloud')))),
};
