import { reaches } from '../catalogue/releases.js';

/** One bullet of Claude Code's changelog. */
export interface ChangelogEntry {
  readonly release: string;
  readonly text: string;
  /** What it removes, renames or changes. */
  readonly names: readonly string[];
}

const NO_CHANGE = /^(?:[\w ]{1,20}: )?(?:fix|improv|reduc|\[)/i;
const TAKES_AWAY =
  /\b(?:removed|renamed|deprecated|unshipped|dropped|retired|replaced|discontinued|gone|(?:is|are|now) ignored|no longer (?:available|supported|exists?|works?|offered|accepted|read|recognized))\b/i;
const CHANGES = /^(?:[\w ]{1,20}: )?changed\b|\bno longer\b|\bby default\b|\bnow (?:requires?|rejects?|defaults?|must|only|called|named)\b/i;
/** What follows is the new way or the setting, e.g. "Removed `a` from `b`" and "Renamed `a` to `b`". */
const END_OF_SUBJECT = /\s(?:to|from|in favou?r of|instead|use|set|with(?<=replaced.*)|by|so|when|that|which|unless|now)\s/i;
/** E.g. `a span`, WebFetch, TaskCreate/Get, MAX_TOKENS and "the Glob tool". */
const NAME = /`([^`]{2,60})`|\b((?:[A-Z][a-z]+){2,}(?:\/[A-Z][a-z]+)*|[A-Z]{3,}(?:_[A-Z\d]+)+|[A-Z][a-z]+(?=(?: and \w+)? tools?(?![\w']| \w+ing)))\b/g;
const NO_CONFIGURATION = /^(?:GitHub|GitLab|JavaScript|TypeScript|JetBrains|OpenTelemetry|The|Removed)$|\.(?:md|json)$|^\W+$/;

/** E.g. TaskCreate/Get stands for TaskCreate and TaskGet. */
function spelledOut(name: string): string[] {
  const [, family, members] = /^([A-Z][a-z]+)((?:[A-Z][a-z]+\/?){2,})$/.exec(name) ?? [];
  return members?.split('/').map((member) => (/.[A-Z]/.test(member) ? member : family + member)) ?? [name];
}

function namesChangedIn(clause: string): string[] {
  const takesAway = TAKES_AWAY.test(clause);
  if (/^(?:[\w ]{1,20}: )?added/i.test(clause) || !(takesAway || CHANGES.test(clause))) return [];
  const [subject = ''] = clause.split(END_OF_SUBJECT);
  return [...subject.matchAll(NAME)]
    .map(([, span, bare]) => span ?? (bare as string))
    .filter((name) => !NO_CONFIGURATION.test(name) && (takesAway || !/^[A-Za-z][a-z]+$/.test(name)))
    .flatMap(spelledOut);
}

/** The entries after one release and up to another that take something away or change it, newest first. */
export function changesIn(changelog: string, after: string, upTo: string): ChangelogEntry[] {
  return changelog.split(/^## /m).flatMap((section) => {
    const release = /^\d+\.\d+\.\d+/.exec(section)?.[0];
    if (!release || reaches(after, release) || !reaches(upTo, release)) return [];
    return (section.match(/(?<=^[-*] ).{1,600}/gm) ?? [])
      .filter((text) => !NO_CHANGE.test(text))
      .map((text) => ({ release, text, names: [...new Set(text.split(/[;.] | — /).flatMap(namesChangedIn))] }))
      .filter(({ names }) => names.length > 0);
  });
}
