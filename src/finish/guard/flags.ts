import { TEAM_PARAMETER } from '../../catalogue/calls.js';
import { MODEL_ALIASES } from '../../catalogue/models.js';
import type { Document } from '../../model/document.js';
import { lineIndexAt, lineRange } from '../../model/lines.js';
import { textOf } from '../../model/range.js';
import { hunksBetween } from '../../report/hunks.js';
import { CLAUDE_NAME } from '../../report/secrets.js';
import { callsOf } from '../../syntax/calls.js';
import { inFrontmatter } from '../../syntax/frontmatter.js';
import { blockAt, FENCE_LINE, fenceAt } from '../../syntax/outline.js';
import { bangCommandsOf, gained } from './refusals.js';

/** A finding as the guard knows it: its lines, from 1, and the words that it is about. */
export interface Stale {
  readonly line: number;
  readonly endLine: number;
  readonly text: string;
}

/** The number of an item or a heading, and that in "see step 3". */
const NUMBERING =
  /^[\s#>*]*\d+(?:\.\d+)*[.)]|(?<=(?<![-_])(?:step|phase|paso|ステップ|フェーズ|단계|步骤|阶段) ?)\d+/gim;

export const unnumbered = (text: string): string => text.replace(NUMBERING, (lead) => lead.replace(/\d+/g, ''));

/** Words that forbid, limit or make a step depend on something. */
const BAN_OR_CONDITION =
  /\b(?:not?|never|nor|cannot|avoid|without|only|must|always|if|unless|when(?:ever)?|once|until|after|before|while|except|provided|otherwise|nunca|sin|si|solo|cuando|antes|después|não|pas|jamais|nicht|nie|nur|wenn)\b|n['’]t\b|ない|ず|禁止|のみ|だけ|場合|なら|たら|れば|まで|てから|[前後后不勿别禁只仅若才]|如果|않|마세요|말|금지|경우|[으하되]면|[전후]/gi;
const CLAUSE_END = /[,;:.!?](?=\s|$)|[\n|(){}、。，；：（）—]| - | (?=and |then |but )/;
/** A code span, a quoted name, a placeholder, a path, a number, or a word with `_` or `@`. */
const NAME = /`[^`\n]+`|"[^"\s]+"|\$?\{+[\w.-]+\}+|<[\w-]+>|\$\w+|[\w~.-]*[/_@][\w./@-]+|[\w-]+\.[a-z]{2,}\b|\d+/g;
/** What the new calls are made of. */
const NEW_FORM = /^(?:Agent|name|to|message|summary|description|prompt|team-lead|shutdown_request|request_id)$/;
const PROGRAM =
  /\b(?:sudo|curl|wget|rm|mv|cp|chmod|ssh|scp|eval|bash|sh|npx|npm|pnpm|yarn|pip|python3?|node|git|gh|docker|kubectl|terraform|kill|push|publish|deploy)\b/gi;
const CHOICE = new RegExp(
  String.raw`\b(?:subagent_type|model|isolation)\W{1,5}[\w:-]+|\b(?:${MODEL_ALIASES.join('|')})\b`,
  'gi',
);
/** For each finding. Two characters of Chinese or Japanese count as a word. */
const MAX_WORDS = 8;

const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\u3040-\u9fff]{1,2}|[^\s\p{P}\p{S}\u3040-\u9fff]+/gu) ?? [];
const plain = (text: string): string => text.toLowerCase().replace(/[\s\p{P}\p{S}]+/gu, '');
const all = (pattern: RegExp, text: string): string[] => text.match(pattern) ?? [];
export const namesOf = (text: string): string[] => all(NAME, text).map((name) => name.replace(/^[`"]|[`".]$/g, ''));
const quoted = (text: string): string => `"${text.trim().slice(0, 50)}"`;

/** What the new text loses that the findings do not account for. */
function lossOf(old: string, now: string, stale: readonly string[]): string | undefined {
  const isStale = (text: string): boolean =>
    stale.some((words) => words.includes(text) || (words.length > 0 && text.includes(words)));
  const clauses = old.split(CLAUSE_END).map((clause) => clause.trim());
  const kept = plain(now);
  const lost = clauses.filter((clause) => !kept.includes(plain(clause)) && !/^(?:and|then)$/.test(clause));
  const condition = lost.find((clause) => all(BAN_OR_CONDITION, clause).length > 0);
  if (condition) return `changes a ban or a condition: ${quoted(condition)}`;
  const sound = lost.find((clause) => !isStale(clause));
  if (sound) return `changes words that no finding is about: ${quoted(sound)}`;
  // The arguments of a call that is gone, such as the name of its team, go with it.
  const calls = stale
    .filter((words) => (/^\w+\(/.test(words) || words.startsWith(TEAM_PARAMETER)) && !/members/.test(words))
    .join();
  const name = gained(namesOf(now), namesOf(old)).find(
    (one) => !/team/i.test(one) && !stale.includes(one) && !calls.includes(one),
  );
  if (name) return `drops ${quoted(name)}`;
  const dropped = gained([...wordsOf(now), ...wordsOf(calls)], wordsOf(old));
  return dropped.length > MAX_WORDS * stale.length ? 'drops more than its findings' : undefined;
}

/** What the new text brings beyond a few plain words and the new form of a call. */
function gainOf(old: string, now: string, findings: number): string | undefined {
  const brought = (pattern: RegExp): string[] => gained(all(pattern, old), all(pattern, now));
  const names = gained(namesOf(old), namesOf(now)).filter(
    (name) => !NEW_FORM.test(name) && name.replace(CLAUDE_NAME, '') !== '',
  );
  const [first] = [...brought(CHOICE), ...brought(PROGRAM), ...brought(BAN_OR_CONDITION), ...names];
  if (first) return `brings ${quoted(first)}`;
  return gained(wordsOf(old), wordsOf(now)).length > 1.5 * MAX_WORDS * findings
    ? 'adds more than a few words'
    : undefined;
}

/** Whether a line, from 0, is neither prose nor a pseudo-call. */
function isCode(doc: Document, index: number): boolean {
  const line = lineRange(doc, index);
  const text = textOf(doc, line);
  if (FENCE_LINE.test(text)) return true;
  if (!fenceAt(doc, line.start) || !text.trim()) return false;
  const call = callsOf(doc).find(({ start, end }) => start < line.end && line.start < end);
  return !call || /\w/.test(doc.text.slice(line.start, call.start) + doc.text.slice(call.end, line.end));
}

/** The findings in the block of a line, from 0. */
function staleAround(doc: Document, index: number, stale: readonly Stale[]): Stale[] {
  const block = blockAt(doc, lineRange(doc, index).end);
  const first = block ? lineIndexAt(doc, block.start) : -1;
  const last = block ? lineIndexAt(doc, block.end) : -1;
  return index > last ? [] : stale.filter(({ line, endLine }) => line <= last + 1 && endLine > first);
}

type LineHunk = ReturnType<typeof hunksBetween>[number];

function flagOfHunk(before: Document, after: Document, hunk: LineHunk, stale: readonly Stale[]): string | undefined {
  const linesOf = (sign: string): string[] =>
    hunk.lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
  const oldLines = linesOf('-').map(unnumbered);
  const newLines = linesOf('+').map(unnumbered);
  const oldAt = oldLines.flatMap((line, at) =>
    line.trim() && !newLines.includes(line) ? [hunk.oldStart - 1 + at] : [],
  );
  if (inFrontmatter(before, lineRange(before, hunk.oldStart - 1).start)) return 'changes the frontmatter';
  const hasCode = (doc: Document, lines: string[], first: number): boolean =>
    lines.some((_, at) => isCode(doc, first - 1 + at));
  if (hasCode(before, oldLines, hunk.oldStart) || hasCode(after, newLines, hunk.newStart)) return 'changes code';
  if (oldLines.join('\n') === newLines.join('\n')) return undefined;
  const around = oldAt.map((at) => staleAround(before, at, stale));
  if (around.length === 0 || around.some((found) => found.length === 0)) return 'changes text that has no finding';
  const texts = [...new Set(around.flat())].map(({ text }) => text);
  const old = oldLines.join('\n');
  const now = newLines.join('\n');
  return lossOf(old, now, texts) ?? gainOf(old, now, texts.length);
}

/**
 * Why a person should look at the change to one file; each reason completes "It …". Only a small edit to the prose or
 * a pseudo-call of a block with a finding has none. Both texts are masked, so a reason may quote them.
 */
export function flagsOf(before: Document, after: Document, stale: readonly Stale[]): string[] {
  if (before.text === '') return ['makes a new file'];
  if (before.kind !== 'markdown') return ['changes a script or a setting'];
  if (before.role !== 'live') return ['changes a doc'];
  if (String(bangCommandsOf(before)) !== String(bangCommandsOf(after))) return ['changes a `!` command'];
  return hunksBetween(before.text, after.text, 0).flatMap((hunk) => flagOfHunk(before, after, hunk, stale) ?? []);
}
