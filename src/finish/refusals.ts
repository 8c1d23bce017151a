import type { Document } from '../model/document.js';
import { matchesOf, textOf } from '../model/range.js';
import { MASK, printable } from '../report/sanitize.js';
import { unreadBecause } from '../syntax/agent.js';
import { fieldOf, frontmatterOf } from '../syntax/frontmatter.js';
import { fenceAt } from '../syntax/outline.js';
import type { Change } from './change.js';
import { isMaskedLine } from './job.js';

/** A list of grants may lose an entry, so these are compared word by word. */
const GRANT =
  /(?:[aA]llowed[-_]?[tT]ools|^[\s>"'-]*tools|permission[-_]?[mM]ode|defaultMode|additionalDirectories|permissionDecision)["'`*]*[ \t]*[:=].*|--(?:allowed-?[tT]ools|permission-mode|add-dir|dangerously-).*|bypassPermissions|acceptEdits|dontAsk|dangerouslyDisableSandbox|"(?:permissions|allow|mcpServers)"\s*:.*/gm;

/** Claude Code runs it as the file loads. */
const BANG_COMMAND = /!`[^`]*`?|(?:```|~~~)[ \t]*!.*|^![^[\s].*/gm;

/** An edit may hold a match only if the lines that it replaces hold the very same one. */
const FORBIDDEN: readonly (readonly [what: string, pattern: RegExp])[] = [
  [
    'a hook',
    /(?:^[\s>-]*|["'])(?:hooks|Pre\w+|Post\w+|Session(?:Start|End)|(?:Subagent)?Stop|UserPromptSubmit)["']?:[ \t]*(?:[[{]|$)|\btype["']?:[ \t]*["']?(?:command|http)\b|"command"\s*:.*/gm,
  ],
  ['an `@` import', /(?<![\w`])@[\w~./\\-]+/g],
  [
    'a URL',
    /\b[a-z][a-z\d+]*:\/\/[^\s"'`<>)\]]*|\bwww\.[\w./-]+|(?<=\]\(\s*<?|(?:src|href)=["']?)(?:\/\/|[a-z]+:)[^\s)"']+/gi,
  ],
  ['a comment that hides text or findings', /cc-migrate-disable.*|<!--/g],
  ['an invisible character', /[\u200b-\u200f\u2060\ufeff\u{e0000}-\u{e007f}]/gu],
];

const matchesIn = (pattern: RegExp, text: string): string[] =>
  matchesOf(pattern, text).map((match) => match[0].trim().replace(/[.,;:]+$/, ''));

/** The items of `after` beyond those of `before`, counting repeats. */
export function gained(before: readonly string[], after: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of before) counts.set(item, (counts.get(item) ?? 0) + 1);
  return after.filter((item) => (counts.set(item, (counts.get(item) ?? 0) - 1).get(item) as number) < 0);
}

const gainsMatch = (pattern: RegExp, before: string, after: string): boolean =>
  gained(matchesIn(pattern, before), matchesIn(pattern, after)).length > 0;

export const changesBangCommand = ({ before, after }: Change): boolean => gainsMatch(BANG_COMMAND, before, after);

const unnumbered = (text: string): string => text.replace(/\$\d/g, '$$0');

const hasControls = (text: string): boolean =>
  text.split(/\r?\n/).some((line) => printable(line.replace(/[:#]/g, '')) !== line.replace(/[:#]/g, ''));

/** What rules an edit out on its own text. */
export function refusalOfText(doc: Document, { from, to, before, after }: Change): string | undefined {
  const isMasked = Array.from({ length: to - from + 1 }, (_, index) => from + index).some((line) =>
    isMaskedLine(doc, line),
  );
  if (isMasked || (after.includes(MASK) && !before.includes(MASK))) return 'touches a line with a hidden value';
  if (hasControls(after)) return 'adds a control character';
  if (/^\d+\|/.test(after) && !/^\d+\|/.test(before)) return 'repeats the line numbers in its text';
  const grantsIn = (text: string): string[] =>
    matchesIn(GRANT, text).flatMap((grant) => grant.match(/[^\s,"'`[\](]+(?:\(.*?\))?/g) ?? []);
  if (gained(grantsIn(before), grantsIn(after)).length > 0) return 'adds a grant';
  // A command whose `$1` becomes `$0` is no new one; the flags hold it back.
  if (gainsMatch(BANG_COMMAND, unnumbered(before), unnumbered(after))) return 'adds a `!` command';
  const [what] = FORBIDDEN.find(([, pattern]) => gainsMatch(pattern, before, after)) ?? [];
  return what && `adds ${what}`;
}

/** The frontmatter with the description left out. */
function fixedPartOf(doc: Document): string | undefined {
  const [frontmatter, description] = [frontmatterOf(doc), fieldOf(doc, 'description')];
  if (!frontmatter || !description) return frontmatter && textOf(doc, frontmatter);
  return doc.text.slice(0, description.value.start) + doc.text.slice(description.value.end, frontmatter.end);
}

/** A line that does not start with a space could be a key to YAML, however it is spelt. */
const looseLinesOf = (doc: Document): number =>
  matchesOf(/\n\S/g, textOf(doc, fieldOf(doc, 'description') ?? { start: 0, end: 0 })).length;

/** An import in a fence or a code span is only text, until that markup goes. */
const activeImportsOf = (doc: Document): string[] =>
  matchesOf(/`[^`\n]*`|(?<!\S)@[\w~./-]+/g, doc.text)
    .filter(({ 0: text, index }) => text[0] === '@' && !fenceAt(doc, index))
    .map(([text]) => text);

/** What rules edits out by their effect on the rest of the file. */
export function refusalOfResult(before: Document, after: Document): string | undefined {
  if (before.kind !== 'markdown') return undefined;
  if (fixedPartOf(before) !== fixedPartOf(after) || looseLinesOf(after) > looseLinesOf(before))
    return 'changes the frontmatter, other than the description';
  const description = fieldOf(after, 'description')?.value;
  const isBroken = description && (description.start === description.end || unreadBecause(after));
  if (isBroken && !unreadBecause(before)) return 'leaves a description that Claude Code cannot read';
  return gained(activeImportsOf(before), activeImportsOf(after)).length > 0 ? 'adds an `@` import' : undefined;
}
