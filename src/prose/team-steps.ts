import type { Document } from '../model/document.js';
import { remove, replace } from '../model/edit.js';
import { type Fix, review, safeIf } from '../model/fix.js';
import {
  indentOf,
  lineIndexAt,
  lineStart,
  lineText,
  neighbourLine,
  neighbourText,
  textAfter,
  textBefore,
} from '../model/lines.js';
import { indexAt, matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { callAround } from '../syntax/calls.js';
import { codeFenceAt, commentMarkerAt, FENCE_LINE } from '../syntax/fences.js';
import { isOnlyFiller, shows } from './language.js';
import { english } from './packs/english.js';
import type { PhrasePack, Step, TeamTool } from './packs/pack.js';
import { carriesRoster } from './roster.js';
import { capitalised, LABEL, phraseFor, type Sentence } from './sentence.js';
import { isLeanedOn, stepOf, type TeamMention } from './team-mentions.js';

/** The tool's own arguments, and the team's name in quotes. */
const OWN_ARGUMENTS =
  /`(?:team_name|description|agent_type)\b[^`]*`|\b(?:team_name|description)\s?[:=]?\s?"[^"]*"|\bteam_name\b|([`"「])(?![A-Z])[^\s`"/.「」]+[`"」]/g;

/** Whether `text`, the words around the tool's name, says no more than "use the tool". */
export const addsNothing = (pack: PhrasePack, tool: TeamTool, text: string): boolean =>
  isOnlyFiller(pack, tool, tool === 'create' ? text.replace(OWN_ARGUMENTS, ' ') : text);

const SPAWNS =
  /[Ss]pawn|\b(?:Agent|Task)(?:\(|:|`? ?(?:[Tt]ool|ツール|도구|工具))|subagent_type|起動|スポーン|스폰|派生|生成/g;

const spawnsIn = oncePer((doc: Document): Range[] => matchesOf(SPAWNS, doc.text).map((match) => rangeOf(match)));

/** Where nothing later spawns the teammates, this step has to. A diagram is a whole flow, so there only its own lines count. */
function sentenceFor({ sentence, end }: TeamMention, { phrases }: PhrasePack, step: Step): string {
  const { doc, lead } = sentence;
  const flow = /[├└+]/.test(lead) ? codeFenceAt(doc, end) : undefined;
  const next = step === 'spawn' ? spawnsIn(doc)[indexAt(spawnsIn(doc), end) + 1] : undefined;
  return next && next.start < (flow?.end ?? doc.text.length) ? phrases.teamForms : phrases.sentence[step];
}

/** Whether the line that introduces a fence speaks of a variable that would go with the call. */
export function losesVariable({ sentence }: TeamMention): boolean {
  const { doc } = sentence;
  const fence = codeFenceAt(doc, sentence.start);
  const leadIn = fence ? neighbourText(doc, fence.start, -1) : '';
  return matchesOf(/\$\{?\w+/g, sentence.text).some(([variable]) => leadIn.includes(variable));
}

/** A call that is a statement of its own becomes a comment, so that no fence is left empty. */
export function rewriteStatement(mention: TeamMention): Fix | undefined {
  const { call, sentence, tool } = mention;
  const { doc } = sentence;
  const fence = codeFenceAt(doc, mention.start);
  const before = textBefore(doc, mention.start);
  const after = textAfter(doc, mention.end);
  const tail = /^[:;]?(?:[ \t]*|[ \t]+(?:#|\/\/|←)[ \t]*(.*))$/.exec(after);
  if (!call || !fence || !tail || !/^[ \t>]*(?:await )?$/.test(before)) return undefined;

  const pack = sentence.pack ?? english;
  const remark = tail[1] && !addsNothing(pack, tool, tail[1]) ? ` — ${tail[1]}` : '';
  const comment = `${commentMarkerAt(doc, fence, mention.start)} ${phraseFor(sentence, sentenceFor(mention, pack, stepOf(mention)))}${remark}`;
  const range = { start: mention.start - before.length + indentOf(before).length, end: mention.end + after.length };
  const above = neighbourText(doc, mention.start, -1);
  const isGoverned =
    /^[\s}]*(?:if|elif|else|try|while|for|retry|until)\b.*[:{]\s*$/i.test(above) &&
    indentOf(above).length < indentOf(before).length;
  return safeIf(sentence.pack !== undefined && !isGoverned && !isLeanedOn(mention), replace(range, comment));
}

/** A comment that explains the gone call right below it would contradict what takes the call's place. */
export function dropCaption({ sentence, tool }: TeamMention): Fix | undefined {
  const { doc, place, block, before, lead } = sentence;
  const below = lineText(doc, lineIndexAt(doc, block.end) + 1).trim();
  const captions =
    place === 'comment' &&
    before === '' &&
    /^\s*(?:#|\/\/)\s*$/.test(lead) &&
    below.startsWith(tool === 'create' ? 'TeamCreate(' : 'TeamDelete(');
  return captions ? review(remove({ start: block.start - lead.trimStart().length, end: block.end })) : undefined;
}

function startsTeamCall(doc: Document, index: number): boolean {
  const start = lineStart(doc, index) + indentOf(lineText(doc, index)).length;
  const call = callAround(doc, start);
  const isOwnCall = call
    ? /^Team/.test(call.tool) && !carriesRoster(call)
    : /^\s*Team(?:Create|Delete)\b/.test(lineText(doc, index));
  return isOwnCall && codeFenceAt(doc, start) !== undefined;
}

/** What a sentence that ends in a colon leads into. */
function introduces(sentence: Sentence): 'call' | 'other' | undefined {
  const { doc } = sentence;
  let next = neighbourLine(doc, lineIndexAt(doc, sentence.end), 1) ?? -1;
  const opensFence = FENCE_LINE.test(lineText(doc, next)) && !codeFenceAt(doc, sentence.start);
  const isNested =
    indentOf(lineText(doc, next)).length > indentOf(sentence.lead).length &&
    next > lineIndexAt(doc, sentence.block.end);
  if (!/[:：]\**$/.test(sentence.text) && !(sentence.end >= sentence.block.end - 1 && (isNested || opensFence)))
    return undefined;
  if (opensFence) next++;
  return startsTeamCall(doc, next) ? 'call' : 'other';
}

const AFTER_SHUTDOWN =
  /\b(?:only )?(?:after|once) (?:all |the )*(?:teammates|members|workers) (?:have |are )?(?:been )?(?:shut down|stopped)\b/i;

/** A sentence that says nothing but "use the tool" can be replaced whole, as nothing can be lost. */
export function rewriteSentence(mention: TeamMention): Fix | undefined {
  const { sentence, tool } = mention;
  const { pack, place, doc } = sentence;
  if (!pack || place === 'frontmatter' || place === 'heading' || place === 'cell') return undefined;
  const label = LABEL.exec(sentence.before)?.[0] ?? '';
  const words = `${sentence.before.slice(label.length)} ${sentence.after}`;
  const waits = tool === 'delete' ? AFTER_SHUTDOWN.exec(sentence.after)?.[0] : undefined;
  if (!addsNothing(pack, tool, waits ? words.replace(AFTER_SHUTDOWN, '') : words)) return undefined;
  // "Calls …" goes on with a subject that stands above the list.
  if (/^\W*(?:calls|runs|uses|creates)\b/i.test(sentence.before.slice(label.length))) return undefined;
  const leadsInto = introduces(sentence);
  const isStopped =
    /[.。]/.test(doc.text[sentence.end] ?? '') || (mention.call !== undefined && !/[:：]\**$/.test(sentence.text));
  if (leadsInto === 'other' && !isStopped) return undefined;
  // An arrow at either end makes it a link in a chain that runs over several lines.
  if (/^\s*(?:→|-+>)|(?:→|-+>)\s*$/.test(sentence.text)) return undefined;

  const step = tool === 'delete' && /\b(?:removes|deletes|cleans)\b/i.test(words) ? 'cleanup' : stepOf(mention);
  const emphasis = textOf(doc, { start: sentence.start + label.length, end: sentence.end });
  const unpaired = (emphasis.match(/\*\*/g)?.length ?? 0) % 2 === 1;
  const opening = unpaired && emphasis.startsWith('**') ? '**' : '';
  const closing = unpaired && !opening ? '**' : '';
  const whole = leadsInto === 'call' ? pack.phrases.heading[step] : sentenceFor(mention, pack, step);
  const phrase = waits ? `${capitalised(english.phrases.lastClause.cleanup)} ${waits.replace(/^only /i, '')}` : whole;
  const text = opening + phraseFor(sentence, phrase) + closing + (/[:：](?=\**$)/.exec(sentence.text)?.[0] ?? '');
  const isChecklist = sentence.lead.includes('[');
  // Without a number or a bullet, a line in a fence may be a cell of a diagram or have branches below it.
  const below = lineText(doc, lineIndexAt(doc, sentence.end) + 1);
  const mayBeDrawn =
    place === 'code' && ((!/\S/.test(sentence.lead) && !/\S/.test(words)) || /^[\s│|]*(?:→|->)/.test(below));
  const isCertain =
    !mayBeDrawn &&
    leadsInto !== 'other' &&
    !(leadsInto && label) &&
    !isChecklist &&
    !waits &&
    !isLeanedOn(mention) &&
    !shows(pack, 'condition', label);
  return safeIf(isCertain, replace({ start: sentence.start + label.length, end: sentence.end }, text));
}
