import { basename, dirname } from 'node:path';
import { MESSAGE_KEY, TEAM_PARAMETER } from '../catalogue/calls.js';
import { FORMER_TOOLS } from '../catalogue/tools.js';
import type { Revision } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { lineAt } from '../model/lines.js';
import { matchesOf, textOf } from '../model/range.js';
import { fewOf } from '../support/few.js';
import { oncePerText } from '../support/once.js';
import { displayPath } from '../workspace/locations.js';
import type { Survey } from './survey.js';

const GENERATED = /^\W*(?:auto-?generated|generated (?:by|from)|do not edit)/im;
/** A shorter line is too common to show that one file copies another. */
const MIN_COPIED = 30;
const MIN_QUOTED = 6;
const STALE_WORDS = [...Object.keys(FORMER_TOOLS), TEAM_PARAMETER, MESSAGE_KEY, 'CLAUDE_'];

const naming = (places: readonly { path: string }[], remark: string): string[] =>
  places.length > 0
    ? [
        `${fewOf(
          places.map(({ path }) => path),
          3,
        )}: ${remark}`,
      ]
    : [];

/** What a test would call the file: a skill by its folder, the rest by their own names. */
const nameOf = ({ file }: Document): string => basename(basename(file) === 'SKILL.md' ? dirname(file) : file, '.md');

/** Tests and copies that hold a line which a fix changes, or that name a changed file and quote text which it loses. */
function quoting(changes: readonly Revision[], bystanders: readonly Document[]): Document[] {
  if (changes.length === 0 || bystanders.length === 0) return [];
  const lines = new Set(
    changes.flatMap(({ original, splices }) =>
      splices
        .map(({ start }) => lineAt(original, start).start)
        .filter((start, index, all) => start !== all[index - 1])
        .map((start) => textOf(original, lineAt(original, start)).trim()),
    ),
  );
  const byName = new Map(changes.map((change) => [nameOf(change.original), change]));
  const isLostBy = oncePerText((name) => {
    const { original, current } = byName.get(name) as Revision;
    return oncePerText((text) => original.text.includes(text) && !current.text.includes(text));
  });
  return bystanders.filter(({ text, kind }) => {
    if (text.split('\n').some((line) => line.length >= MIN_COPIED && lines.has(line.trim()))) return true;
    if (kind === 'markdown') return false;
    const quotes = matchesOf(/(["'`/])((?:(?!\1).){1,200})\1/g, text).map((match) => match[2] as string);
    const named = [...new Set(text.match(/[\w-]+/g))].filter((word) => byName.has(word));
    const stale = quotes.filter((quote) =>
      STALE_WORDS.some((word) => quote === word || (quote.length >= MIN_QUOTED && quote.includes(word))),
    );
    return stale.some(
      (quote) => (quote.length >= MIN_COPIED && lines.has(quote)) || named.some((name) => isLostBy(name)(quote)),
    );
  });
}

/** What was passed over, and what else a write touches. */
export function remarksOn(changes: readonly Revision[], { cwd, bystanders, checkouts }: Survey): string[] {
  const changed = changes.map(({ original }) => original);
  const passedOver = checkouts.map((folder) => ({ path: displayPath(cwd, folder) }));
  return [
    ...naming(passedOver, 'a checkout of its own, which is checked only when you name it.'),
    ...naming(
      changed.filter((doc) => doc.isGitIgnored),
      'ignored by git, so only `cc-migrate undo` can take a change back.',
    ),
    ...naming(
      changed.filter((doc) => GENERATED.test(doc.text.slice(0, 1500))),
      'marked as generated, so make sure that the source changes too.',
    ),
    ...naming(quoting(changes, bystanders), 'a test or a copy that quotes text which a fix changes. Update it too.'),
  ];
}
