import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from '../src/syntax/outline.js';
import { markdownNodesOf } from '../src/syntax/remark.js';
import { runs } from './support/generators.js';

const BLOCKS = [
  '# Title',
  '### 2. A step',
  'A paragraph\nover two lines.',
  'Do this:',
  '- one\n- two\n  that goes on',
  '1. first\n   - inner\n   - `code`\n2. second',
  '* [ ] to do',
  '- item\n\n  ```sh\n  # no heading\n  ```',
  '```js\n- no item\n\n## no heading\n```',
  '~~~\n```\n~~~',
  '````md\n```\ninner\n```\n````',
  '> quoted\n> - item',
  '***',
  '<!-- a comment -->',
  '日本語の段落。',
];
const TYPES = { heading: 'heading', listItem: 'item', code: 'fence' };

test('the outline has the headings, items and fences that remark finds, on the same lines', () =>
  fc.assert(
    fc.property(
      fc.boolean(),
      fc.array(fc.constantFrom(...BLOCKS)),
      fc.constantFrom('\n', '\r\n'),
      (hasHead, blocks, end) => {
        const text = `${hasHead ? '---\nname: a\n# no heading\n---\n' : ''}${blocks.join('\n\n')}\n`.replaceAll(
          '\n',
          end,
        );
        const ours = outlineOf({ kind: 'markdown', text })
          .filter(({ type }) => Object.values(TYPES).includes(type))
          .map(({ type, start }) => `${text.slice(0, start).split('\n').length} ${type}`);
        const remarks = markdownNodesOf(text)
          .filter(({ type }) => type in TYPES)
          .map(({ type, position }) => `${position.start.line} ${TYPES[type]}`);
        expect(ours.sort()).toEqual(remarks.sort());
      },
    ),
    runs(200),
  ));
