import { textBefore } from '../../src/model/lines.js';
import { frontmatterOf, scalarOf } from '../../src/syntax/frontmatter.js';
import { fenceAt } from '../../src/syntax/outline.js';
import { found, matchesOf, rangeOf, replace, review, type Transform } from '../common/kit.js';

/** Not a price, and not escaped. */
const POSITIONAL = /(?<![\\\w$])\$(\d)(?![\w%/+]|[.,-]\$?\d| (?:per|each)\b)/g;

export const positionalArguments: Transform = {
  id: 'positional-arguments',
  release: '2.1.19',
  title: '`$1` is the second argument',
  explanation:
    "The docs once counted from `$1`; Claude Code counts from `$0`. In a command or skill that uses `$1` and never `$0`, each argument is off by one. Where `argument-hint` names no more arguments than the file uses, they are shifted after review. With a `$1` in a fence or a `!` command, which may be the shell's, it is only reported.",
  example: {
    before: 'argument-hint: [service] [stage]\n---\nShip $1 to $2.',
    after: 'argument-hint: [service] [stage]\n---\nShip $0 to $1.',
  },
  triggers: [['$1', /^(?![\w%]|[.,]\d)/]],
  facts: [
    "In a command or skill, `$0` is the first argument and `$1` the second, also inside fences. A shell's own `$1` there must be written `${1}`.",
  ],
  find(doc) {
    if (doc.definition !== 'command' && doc.definition !== 'skill') return [];
    const bodyStart = frontmatterOf(doc)?.end ?? 0;
    const uses = matchesOf(POSITIONAL, doc.text).filter(({ index }) => index > bodyStart);
    const first = uses.find(({ index, 1: number }) => number === '1' && !fenceAt(doc, index));
    const hint = scalarOf(doc, 'argument-hint')?.text;
    if (
      !first ||
      uses.some(({ 1: number }) => number === '0') ||
      /\$ARGUMENTS[[.]\d/.test(doc.text) ||
      (!hint && doc.definition === 'skill')
    )
      return [];
    const named = hint?.match(/\[[^\]]*\]|<[^>]*>|[^\s[<]+/g)?.filter((word) => !/^\W*--/.test(word)).length ?? 0;
    const highest = Math.max(...new Set(uses.map(({ 1: number }) => Number(number))));
    // Beside `$ARGUMENTS`, a single `$1` may be SQL's or a shell's.
    const isOffByOne = named > 0 && highest >= named && (uses.length > 1 || !doc.text.includes('$ARGUMENTS'));
    const canShift =
      isOffByOne &&
      highest === named &&
      // With options, the place of each argument depends on the call.
      !hint?.includes('--') &&
      !uses.some(
        ({ index }) => fenceAt(doc, index) || /!`|`[^`]*(?:awk|sed|WHERE|VALUES)[^`]*$/.test(textBefore(doc, index)),
      );
    const fix = canShift
      ? { ...review(), edits: uses.map((use) => replace(rangeOf(use), `$${Number(use[1]) - 1}`)) }
      : undefined;
    const message =
      '`$1` is the second argument, and nothing here uses `$0`, the first. If `$1` means the first, lower each number by one.';
    return [found(rangeOf(first), isOffByOne ? 'silent' : 'stale', message, fix)];
  },
};
