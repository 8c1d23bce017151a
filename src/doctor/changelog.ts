import { reaches } from '../catalogue/releases.js';

/** One bullet of Claude Code's changelog. */
export interface ChangelogEntry {
  readonly release: string;
  readonly text: string;
  /** What it removes, renames or changes. */
  readonly names: readonly string[];
}

const AREA = /^[\w ]{1,20}: /;
const ONLY_MENDS = /^(?:fix|improv|reduc|\[)/i;
const TAKES_AWAY =
  /\b(?:removed|renamed|deprecated|unshipped|^dropped|retired|replaced|gone|(?:is|are|now) ignored|no longer (?:available|supported|exists?|works?|offered|accepted|read))\b/i;
const CHANGES = /^changed|\bno longer\b|\bby default\b|\bnow (?:requires?|rejects?|defaults?|must|only|called)\b/i;
/** What follows is the new way, or the place. E.g. "Renamed `a` to `b`", "Removed the tip in `/help`". */
const END_OF_SUBJECT = /\s(?:to|from|in|instead|use|set|with(?<=replaced.*)|by|so|when|that|which|under)\s/i;
/** E.g. `a span`, WebFetch, TaskCreate/Get, MAX_TOKENS and "the Glob tool". */
const NAME =
  /`([^`]+)`|\b((?:[A-Z][a-z]+){2,}(?:\/[A-Z][a-z]+)*|[A-Z]{3,}(?:_[A-Z\d]+)+|(?<=the )[A-Z][a-z]+(?=(?: and \w+)? tools?(?!['\w]))|(?<= and )[A-Z][a-z]+(?= tools\b))\b/g;
/** E.g. the `/model` picker. */
const ON_SCREEN = /^ (?:shortcuts?|picker|view|dialog|menu|line|tip|wizard|panel|description)/;
const NO_CONFIGURATION = /^(?:Git[A-Z]\w+|\w+Script|.{0,3}|\W+|\$.*)$|\.(?:md|json)$/;
/** These are often changed in some detail, which no file relies on. E.g. `model`, `/status`, `claude mcp list`. */
const MATTERS_ONLY_IF_GONE = /^(?:[A-Za-z][a-z]+$|\/|claude )/;

/** E.g. TaskCreate/Get stands for TaskCreate and TaskGet. */
function spelledOut(name: string): string[] {
  const [, family, members] = /^([A-Z][a-z]+)([A-Z][a-z]+\/[A-Za-z/]+)$/.exec(name) ?? [];
  return members?.split('/').map((member) => (/.[A-Z]/.test(member) ? member : family + member)) ?? [name];
}

function namesChangedIn(clause: string): string[] {
  const isGone = TAKES_AWAY.test(clause);
  if (/^added/i.test(clause) || !(isGone || CHANGES.test(clause))) return [];
  const [subject = ''] = clause.split(END_OF_SUBJECT);
  return [...subject.matchAll(NAME)]
    .filter((match) => !ON_SCREEN.test(subject.slice(match.index + match[0].length)))
    .map(([, span, bare]) => span ?? (bare as string))
    .filter((name) => !NO_CONFIGURATION.test(name) && (isGone || !MATTERS_ONLY_IF_GONE.test(name)))
    .flatMap(spelledOut);
}

function namesIn(entry: string): string[] {
  const text = entry.replace(AREA, '');
  if (ONLY_MENDS.test(entry) || ONLY_MENDS.test(text)) return [];
  return text.split(/[;.] | — |, and (?![`A-Z])/).flatMap(namesChangedIn);
}

/** The entries after a release that take something away or change it, newest first. */
export function changesIn(changelog: string, after: string): ChangelogEntry[] {
  return changelog.split(/^## /m).flatMap((section) => {
    const release = /^\d+\.\d+\.\d+/.exec(section)?.[0];
    if (!release || reaches(after, release)) return [];
    return (section.match(/(?<=^[-*] ).{1,600}/gm) ?? [])
      .map((text) => ({ release, text, names: namesIn(text) }))
      .filter(({ names }) => names.length > 0);
  });
}
