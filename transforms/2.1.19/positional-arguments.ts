import { lineAround, textBefore } from '../../src/model/lines.js';
import { matchAt } from '../../src/model/range.js';
import { inFrontmatter, scalarOf } from '../../src/syntax/frontmatter.js';
import { fenceAt } from '../../src/syntax/outline.js';
import {
  type Document,
  type Draft,
  found,
  matchesOf,
  rangeOf,
  replace,
  review,
  type Transform,
} from '../common/kit.js';
import { isInvocable } from '../common/permissions.js';

const NUMBERED = /(?<!\\)\$\{?(\d)/g;
/** Not `${1}`, `ID$1`, `$10`, or a price such as `$1.50`, `$1-2` and `$1/month`. */
const ARGUMENT =
  /(?<!\$|\b[A-Z]{1,2})\$\d(?![\w%+]|[.,-]\d| (?:per|each)\b|\/(?:\d|(?:[kM]|mo|month|hr|hour|day|year|user|seat)\b(?![./])))/y;
/** Here a `$1` may belong to a shell, SQL or a regular expression. */
const OTHER_LANGUAGE = /\b(?:awk|sed|WHERE|VALUES|SQL|regex)\b|\.replace\(/;

const isArgumentAt = (doc: Document, offset: number): boolean =>
  matchAt(ARGUMENT, doc.text, offset) !== null &&
  !inFrontmatter(doc, offset) &&
  !fenceAt(doc, offset) &&
  !OTHER_LANGUAGE.test(lineAround(doc, offset));

/** One or two capitals make it a price, as in `US$1`. */
const prefixedUses = (doc: Document): Draft[] =>
  matchesOf(/\b(?:ID|PR|NO)\$(\d)\b/g, doc.text).map((use) => ({
    release: '2.1.347',
    ...found(
      rangeOf(use),
      'silent',
      `After one or two capitals, an argument stays as text. Write \`$ARGUMENTS[${use[1]}]\`.`,
    ),
  }));

function shiftFindings(doc: Document): Draft[] {
  const hint = scalarOf(doc, 'argument-hint')?.text;
  if (!hint && doc.definition === 'skill') return [];
  const all = matchesOf(NUMBERED, doc.text);
  const uses = all.filter(({ index }) => isArgumentAt(doc, index));
  const first = uses.find((use) => use[1] === '1');
  if (!first || /\$0(?![\w.])|\$0\.(?!\d)|\$ARGUMENTS[[.]\d/.test(doc.text)) return [];
  const named = hint?.match(/\[[^\]]*\]|<[^>]*>|[^\s[<]+/g)?.filter((word) => !/^\W*--/.test(word)).length ?? 0;
  const highest = Math.max(...new Set(uses.map((use) => Number(use[1]))));
  const isRun = uses.some(({ index }) => /!`[^`]*$/.test(textBefore(doc, index)));
  // With options, the place of each argument depends on the call.
  const canShift = uses.length === all.length && highest === named && !isRun && !hint?.includes('--');
  const edits = uses.map((use) => replace(rangeOf(use), `$${Number(use[1]) - 1}`));
  // A lone `$1` stays as text and the arguments are appended, so Claude still gets the only one.
  const isInPath = /\/\$1\b|\$1\//.test(lineAround(doc, first.index));
  const isLost =
    isRun || isInPath || uses.some((use) => use[1] === '2') || (named > 1 && !doc.text.includes('$ARGUMENTS'));
  const message =
    '`$1` is the second argument, and nothing here uses `$0`, the first. If `$1` means the first, lower each number by one.';
  return [found(rangeOf(first), isLost ? 'silent' : 'stale', message, canShift ? review(...edits) : undefined)];
}

export const positionalArguments: Transform = {
  id: 'positional-arguments',
  release: '2.1.19',
  title: '`$1` is the second argument',
  explanation:
    "Claude Code counts from `$0`, so in a command that uses `$1` and never `$0`, each argument is off by one. Where `argument-hint` names just those arguments, they all move, after review. If one may be a price or a shell's, none does.",
  example: {
    before: 'argument-hint: [service] [stage]\n---\nShip $1 to $2.',
    after: 'argument-hint: [service] [stage]\n---\nShip $0 to $1.',
  },
  triggers: [['$1', /^(?![\w%]|[.,]\d)/], 'ID$', 'PR$', 'NO$'],
  facts: [
    "In a command or skill, `$0` is the first argument and `$1` the second, also inside fences. A shell's own `$1` there must be written `${1}`.",
  ],
  find: (doc) => (isInvocable(doc) ? [...shiftFindings(doc), ...prefixedUses(doc)] : []),
};
