import { lineAround } from '../../src/model/lines.js';

import { found, matchesOf, rangeOf, replace, safeIf, type Transform } from '../common/kit.js';

export const argumentsIndex: Transform = {
  id: 'arguments-index',
  release: '2.1.19',
  title: '`$ARGUMENTS.0` is now `$ARGUMENTS[0]`',
  explanation:
    'The old form expands to all the arguments followed by `.0`. It is converted with the same index; where it may be part of a version number, as in `v$ARGUMENTS.0`, that needs review. Two digits, as in a price, are left alone.',
  example: { before: 'Fix ticket $ARGUMENTS.0', after: 'Fix ticket $ARGUMENTS[0]' },
  triggers: [['$ARGUMENTS.', /^\d/]],
  find: (doc) =>
    matchesOf(/(?<!\\)\$ARGUMENTS\.(0|[1-9](?!\d))(?!\w)/g, doc.kind === 'markdown' ? doc.text : '').flatMap(
      (match) => {
        const range = rangeOf(match);
        if (lineAround(doc, range.start).includes(`$ARGUMENTS[${match[1]}]`)) return [];
        const mayBeVersion =
          /\bv$/.test(doc.text.slice(Math.max(0, range.start - 2), range.start)) ||
          /^\.\d/.test(doc.text.slice(range.end, range.end + 2));
        const message =
          'This now expands to all the arguments, then a dot and a number. Use brackets for one argument.';
        return [found(range, 'silent', message, safeIf(!mayBeVersion, replace(range, `$ARGUMENTS[${match[1]}]`)))];
      },
    ),
};
