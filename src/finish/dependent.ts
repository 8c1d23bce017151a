import type { Document } from '../model/document.js';
import { indexAt, matchesOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import { oncePer } from '../support/once.js';
import { outlineOf } from '../syntax/outline.js';
import type { Change } from './change.js';
import { flagOf } from './flags.js';
import type { Job } from './job.js';

/** With a `flag`, it needs a person's yes. */
export type Judged = Change & { readonly flag?: string };

/** `{name}`, `${name.field}` and `$name`. */
const PLACEHOLDER = /(?:\$\{?|\{)([A-Za-z]\w+)(?![\w:])/g;

/** What may give a placeholder its value: `name = …`, or a name in a sentence, as in "Read the file to get team_name". */
const SOURCE = /(?<![\w${<(-])(?:(\w+)(?= = )|([a-z]+_\w+)(?![\w`*"]*[:=}>]))/g;

const namesOf = (pattern: RegExp, text: string): Set<string> =>
  new Set(matchesOf(pattern, text).map((match) => (match[1] ?? match[2]) as string));

function placeholdersAfter(doc: Document, changes: readonly Change[]): Set<string> {
  return namesOf(
    PLACEHOLDER,
    applySplices(
      doc.text,
      changes.flatMap(({ edits }) => edits),
    ),
  );
}

function orphanedBy({ before, after }: Change, placeholders: ReadonlySet<string>): string | undefined {
  const name = [...namesOf(SOURCE, before)].find((one) => placeholders.has(one) && !after.includes(one));
  return name && `drops \`${name}\`, which other lines still use`;
}

/** The numbers of steps and headings, and of arguments such as `$1`. */
const NUMBERING = /^[\s#*>]*(?:\p{L}+ )?\d+(?=[.):])|\$\d/gmu;

const renumbers = ({ before, after }: Change): boolean =>
  String(before.match(NUMBERING)) !== String(after.match(NUMBERING));

const headingsOf = oncePer((doc: Document) => outlineOf(doc).filter(({ type }) => type === 'heading'));

/** New numbers are true only together: those of one section, and each "see step 3" in the file. */
function renumberedWith(doc: Document, change: Change, held: readonly Change[]): string | undefined {
  const sectionOf = ({ edits: [{ start }] }: Change): number => indexAt(headingsOf(doc), start);
  const isOnlyNumbers = change.before.replace(/\d+/g, '') === change.after.replace(/\d+/g, '');
  const depends = isOnlyNumbers
    ? held.length > 0
    : renumbers(change) && held.some((one) => sectionOf(one) === sectionOf(change));
  return depends ? 'changes a number that depends on another flagged edit' : undefined;
}

/** Each flag may bring more, and a long chain of them is rare. */
const MAX_ROUNDS = 4;

/** `--write` applies only the edits with no flag, so those must be right without the others. */
export function withFlags(changes: readonly Change[], job: Job): Judged[] {
  let judged: Judged[] = [...changes];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const passed = judged.filter(({ flag }) => !flag);
    const written = passed.map(({ after }) => after).join('\n');
    const placeholders = placeholdersAfter(job.base.current, passed);
    const held = judged.filter((change) => change.flag && renumbers(change));
    const reasonFor = (change: Change): string | undefined =>
      flagOf(change, job, written) ??
      orphanedBy(change, placeholders) ??
      renumberedWith(job.base.current, change, held);
    judged = judged.map((change) => (change.flag ? change : { ...change, flag: reasonFor(change) }));
    if (judged.filter(({ flag }) => !flag).length === passed.length) break;
  }
  return judged;
}
