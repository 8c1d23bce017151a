import type { Document } from '../model/document.js';
import { type Edit, remove, replace } from '../model/edit.js';
import { type Fix, MANUAL, review, safeIf } from '../model/fix.js';
import { lineAround, lineAt, textAfter, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf, textOf, trimmed } from '../model/range.js';
import { withLinks } from './headings.js';
import { isOnlyFiller, shows } from './language.js';
import { capitalised, cellsAt, LABEL, leadInOf, type Sentence, says, sentenceAround, splitAt } from './sentence.js';
import { isWrongExample } from './stance.js';

const REFUSAL = /[Ss]ubagent spawn limit reached/;
const CAP_TOKENS =
  /[Ss]ubagent spawn limit reached(?: \([^)]*\))?|CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION(?:=200)?|(?<![\w.,$#/-])200(?![\w%]|[.,]\d)/g;
const AGENTS = /sub-?agent|spawn|\bagents\b|エージェント|起動|スポーン|에이전트|스폰|子代理|子智能[体體]/i;
const OTHER_UNIT =
  /^\+?[`*]*[ -]?(?:OK|lines?|ms|chars?|characters|words|tokens|files|items|rows|requests|users|px|[KMG]i?B|k|seconds|turns|messages|calls|tasks|results|spawns?\/s|spawns? per sec)\b|^\s?(?:行|文字|字|トークン|秒|줄|자|토큰)/i;
const PART_GAP = /[;；、，・]\s*|,\s+(?:and\s+|but\s+)?|\s(?:and|but|[—–/])\s|\s?[(（]|[)）]/g;

function isAboutCap(sentence: Sentence, token: string): boolean {
  const { doc, subject, pack } = sentence;
  const line = sentence.place === 'cell' ? lineAround(doc, subject.start) : sentence.text;
  const saysGone =
    shows(pack, 'gone', line) ||
    /\bno (?:total |lifetime )?(?:cap|limit)\b|\b2\.1\.224\b|no effect|上限[はが]?(?:ない|なし)/i.test(line);
  if (saysGone || isWrongExample(doc, subject.start)) return false;
  if (token !== '200') return true;
  if (
    OTHER_UNIT.test(textAfter(doc, subject.end)) ||
    /(?:HTTP|status|code|returns?)\W*$/i.test(textBefore(doc, subject.start))
  )
    return false;
  const near = sentence.place === 'cell' ? line : `${sentence.before.slice(-60)}200${sentence.after.slice(0, 60)}`;
  const clause = `${sentence.before.split(PART_GAP).at(-1)}200${sentence.after.split(PART_GAP)[0]}`;
  if (shows(pack, 'otherLimit', clause) && !shows(pack, 'total', clause)) return false;
  return shows(pack, 'total', near) && (AGENTS.test(near) || AGENTS.test(leadInOf(sentence)) || REFUSAL.test(line));
}

const namesCap = (text: string): boolean => matchesOf(CAP_TOKENS, text).length > 0;

function rewriteRow(sentence: Sentence): Fix {
  const { doc, pack } = sentence;
  const cells = cellsAt(doc, sentence.start) ?? [];
  const value = cells.find((cell) => /^\W*200\W*$/.test(textOf(doc, cell).replace(/[体個件回개个]/, '')));
  const row = trimmed(doc.text, lineAt(doc, sentence.start));
  if (!pack || shows(pack, 'otherLimit', textOf(doc, row))) return MANUAL;
  if (!value || textOf(doc, row).includes('CLAUDE_CODE_')) return review(remove(row));
  const refusals = cells.filter((cell) => REFUSAL.test(textOf(doc, cell)));
  return review(replace(value, pack.phrases.noCapCell), ...refusals.map((cell) => replace(cell, '—')));
}

/** Replaces the clauses about the cap and keeps every other clause. */
function rewriteClauses(sentence: Sentence): Fix {
  const { doc, pack } = sentence;
  if (!pack || !sentence.complete || sentence.place === 'frontmatter' || sentence.place === 'code') return MANUAL;
  const start = sentence.start + (LABEL.exec(sentence.before)?.[0].length ?? 0);
  const text = doc.text
    .slice(start, sentence.end)
    .replace(/`[^`]*`|"[^"]*"|「[^」]*」/g, (span) => 'x'.repeat(span.length));
  const parts = splitAt(doc, { start, end: sentence.end }, text, PART_GAP).filter((part) => part.end > part.start);
  const isFiller = (part: Range): boolean => isOnlyFiller(pack, 'spawnCap', textOf(doc, part).replace(CAP_TOKENS, ' '));
  const isOtherLimit = (part: Range): boolean => shows(pack, 'otherLimit', textOf(doc, part));
  const first = parts.findIndex((part) => namesCap(textOf(doc, part)));
  const last = parts.findLastIndex((part) => namesCap(textOf(doc, part)));
  const run = parts.slice(first, last + 1);
  const [head, tail] = [run[0], run.at(-1)];
  if (!head || !tail || run.some(isOtherLimit)) return MANUAL;

  const others = parts.filter((part) => !run.includes(part));
  const span = { start: head.start, end: tail.end };
  const count = (pattern: RegExp): number => matchesOf(pattern, textOf(doc, span)).length;
  const unclosed = count(/[(（]/g) - count(/[)）]/g);
  if (unclosed < 0 || count(/\*\*/g) % 2 === 1 || (unclosed > 0 && !/[)）]/.test(doc.text[span.end] ?? '')))
    return MANUAL;
  const onlyRefusal = !/200|PER_SESSION/.test(textOf(doc, span));
  // "…, so split large jobs" would not follow from the new text.
  const drawsConclusion = shows(pack, 'conclusion', doc.text.slice(head.start, sentence.end));
  if (drawsConclusion || (onlyRefusal && others.length > 0)) return MANUAL;
  const phrase =
    others.some(isOtherLimit) || /[(（]$/.test(doc.text[head.start - 1] ?? '')
      ? pack.phrases.noSpawnCapShort
      : pack.phrases.noSpawnCap;
  const edit: Edit = replace(
    { start: span.start, end: span.end + unclosed },
    head.start === start && !/^[a-z]/.test(text) ? capitalised(phrase) : phrase,
  );
  const restsOnCap = shows(pack, 'refersBack', doc.text.slice(sentence.end + 1, sentence.block.end).trimStart());
  return safeIf(
    run.every(isFiller) && others.every(isOtherLimit) && !onlyRefusal && !restsOnCap && !says(sentence, 'condition'),
    edit,
  );
}

/** Rules written around the cap of 200 spawns a session. `settings` are the places that set its variable instead. */
export function spawnCapRules(
  doc: Document,
  settings: ReadonlySet<number>,
  documents: readonly Document[],
): (Range & { fix: Fix })[] {
  const rules: (Range & { fix: Fix })[] = [];
  for (const match of matchesOf(CAP_TOKENS, doc.text)) {
    if (match.index < (rules.at(-1)?.end ?? 0) || settings.has(match.index)) continue;
    // Most numbers are settled here, before their sentence is worked out.
    if (match[0] === '200' && !AGENTS.test(doc.text.slice(Math.max(0, match.index - 400), match.index + 200))) continue;
    const sentence = sentenceAround(doc, rangeOf(match));
    if (!isAboutCap(sentence, match[0])) continue;
    if (sentence.place === 'cell') rules.push({ ...lineAt(doc, match.index), fix: rewriteRow(sentence) });
    else
      rules.push({
        start: sentence.start,
        end: sentence.end,
        fix: withLinks(sentence, rewriteClauses(sentence), documents),
      });
  }
  return rules;
}
