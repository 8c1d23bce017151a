import { lineAround } from '../../src/model/lines.js';

import { found, matchesOf, rangeOf, replace, safeIf, type Transform } from '../common/kit.js';

export const argumentsIndex: Transform = {
  id: 'arguments-index',
  release: '2.1.19',
  title: '`$ARGUMENTS.0` is now `$ARGUMENTS[0]`',
  explanation:
    'The old form expands to all the arguments followed by `.0`. It is converted; in what may be a version number, such as `v$ARGUMENTS.0`, after review.',
  example: { before: 'Fix ticket $ARGUMENTS.0', after: 'Fix ticket $ARGUMENTS[0]' },
  triggers: [['$ARGUMENTS.', /^\d/]],
  find: (doc) =>
    matchesOf(/(?<!\\)\$ARGUMENTS\.(\d)(?!\w)/g, doc.kind === 'markdown' ? doc.text : '').flatMap((match) => {
      const range = rangeOf(match);
      const current = `$ARGUMENTS[${match[1]}]`;
      const line = lineAround(doc, range.start);
      const mayBeVersion = /\bv\$ARGUMENTS|\$ARGUMENTS\.\d\.\d/.test(line);
      const message = 'This now expands to all the arguments, then a dot and a number. Use brackets for one argument.';
      return line.includes(current)
        ? []
        : [found(range, 'silent', message, safeIf(!mayBeVersion, replace(range, current)))];
    }),
};
