import type { Document } from '../model/document.js';
import { matchesOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import type { Change } from './change.js';
import { flagOf } from './flags.js';
import type { Job } from './job.js';

/** With a `flag`, it needs a person's yes. */
export type Judged = Change & { readonly flag?: string };

/** `{name}`, `${name.field}` and `$name`. */
const PLACEHOLDER = /(?:\$\{?|\{)([A-Za-z]\w+)(?![\w:])/g;

/** What may give a placeholder its value: `name = …`, or a name in a sentence, as in "Read the file to get team_name". */
const SOURCE = /(?<![\w${<-])(?:(\w+)(?= = )|([a-z]+_\w+)(?![\w`*"]*[:=}>]))/g;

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

/** Each flag may bring more, and a long chain of them is rare. */
const MAX_ROUNDS = 4;

/** `--write` applies only the edits with no flag, so those must be right without the others. */
export function withFlags(changes: readonly Change[], job: Job): Judged[] {
  let judged: Judged[] = [...changes];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const passed = judged.filter(({ flag }) => !flag);
    const written = passed.map(({ after }) => after).join('\n');
    const placeholders = placeholdersAfter(job.base.current, passed);
    judged = judged.map((change) =>
      change.flag ? change : { ...change, flag: flagOf(change, job, written) ?? orphanedBy(change, placeholders) },
    );
    if (judged.filter(({ flag }) => !flag).length === passed.length) break;
  }
  return judged;
}
