import { replace } from '../model/edit.js';
import { type Fix, review, safeIf } from '../model/fix.js';
import { lineIndexAt, lineText } from '../model/lines.js';
import { contains, type Range, textOf } from '../model/range.js';
import { shows } from './language.js';
import { english } from './packs/english.js';
import { capitalised, partsOf, phraseFor, type Sentence } from './sentence.js';
import { isNegated } from './stance.js';
import { stepOf, type TeamMention } from './team-mentions.js';
import { addsNothing } from './team-steps.js';

const wordsIn = ({ doc, subject }: Sentence, part: Range): string =>
  `${doc.text.slice(part.start, subject.start)} ${doc.text.slice(subject.end, part.end)}`;

const ARROW = /→|⇒|-{1,2}>|=>/g;

/** A link in `A → TeamCreate → B`. */
export function rewriteLink(mention: TeamMention): Fix | undefined {
  const { sentence, tool } = mention;
  const { doc, subject, pack } = sentence;
  const links = partsOf(sentence, ARROW);
  const index = links.findIndex((link) => contains(link, subject));
  const link = links[index];
  if (!link || links.length < 2) return undefined;
  const before = doc.text.slice(link.start, subject.start);
  const after = doc.text.slice(subject.end, link.end);
  const opensChain = before === '' || (index === 0 && /[:：(（"—]\**\s*$/.test(before));
  const closesChain = after === '' || (index === links.length - 1 && /^\s*[)）"]/.test(after));
  // `TeamCreate → what it does` is a legend, not a chain.
  const isLegend = index === 0 && links.length === 2;
  if (!opensChain || !closesChain || isLegend || sentence.place === 'frontmatter') return undefined;

  const others = links.filter((other) => other !== link).map((other) => textOf(doc, other));
  const next = links[index + 1];
  const isSure = pack !== undefined && !isNegated(sentence);
  const spawnsLater = others.slice(index).some((text) => /spawn|\b(?:Task|Agent)\b|스폰|起動/i.test(text));
  if (tool === 'create' && next && (spawnsLater || !pack) && links.length > 2)
    return safeIf(isSure, replace({ start: subject.start, end: next.start }, ''));
  if (!pack) return undefined;
  const text = pack.phrases.link[stepOf(mention)];
  const isTitleCase =
    others.every((other) => /^[^a-z]/.test(other)) && others.some((other) => /^[A-Z][a-z]+\b/.test(other));
  const shown = isTitleCase ? capitalised(text) : text;
  const isBracketed = doc.text[subject.start] === '[';
  // What the next lines say of the call would no longer have a subject.
  const isExplainedBelow =
    /^[\s│|]*(?:→|->)/.test(lineText(doc, lineIndexAt(doc, subject.end) + 1)) && links.length === 2 && others[0] === '';
  return safeIf(isSure && !isExplainedBelow, replace(subject, isBracketed ? `[${shown}]` : shown));
}

const CLAUSE_GAP =
  /[,;]\s+(?:(?:and|then)\s+)*|\s(?:and\s+)?then\s|\s(?:[—–]|--?)\s|[:：]\**\s|[、，；：]|(?<=[후뒤])\s|\s?[(（]|[)）]/g;

/** "…, then call TeamDelete" */
export function rewriteClause(mention: TeamMention): Fix | undefined {
  const { sentence, tool } = mention;
  const { doc, pack, subject } = sentence;
  if (!pack || sentence.place === 'frontmatter' || sentence.place === 'heading') return undefined;
  const clauses = partsOf(sentence, CLAUSE_GAP).filter((clause) => clause.end > clause.start);
  const index = clauses.findIndex((clause) => contains(clause, subject));
  const [previous, clause, next] = [clauses[index - 1], clauses[index], clauses[index + 1]];
  if (!clause || clauses.length < 2 || !addsNothing(pack, tool, wordsIn(sentence, clause))) return undefined;
  const gapBefore = previous ? doc.text.slice(previous.end, clause.start) : '';
  const gapAfter = next ? doc.text.slice(clause.end, next.start) : '';
  const words = wordsIn(sentence, clause);
  if (textOf(doc, clause).split('"').length % 2 === 0 || /→|->/.test(words)) return undefined;
  const isBare = !/[^\s`*]/.test(words);
  const isOrder =
    pack !== english || /^\W*(?:first |then |always |now )?(?:call|use|run|invoke|create|delete|clean)\b/i.test(words);
  // A bare name is a step only in a sequence; elsewhere it is the subject of what follows.
  const isInSequence =
    /then|[후뒤]/.test(gapBefore + (previous ? textOf(doc, previous).slice(-1) : '')) ||
    (gapBefore.startsWith(',') && !next && tool === 'delete' && stepOf(mention) === 'cleanup');
  if ((isBare ? !isInSequence : !isOrder) || /[(（]/.test(gapBefore) || /[:：—–]|\s-/.test(gapAfter)) return undefined;

  // A remark on the call alone, such as a reference, would be left without its subject.
  if (!previous && /[(（]/.test(gapAfter)) return undefined;
  // Cleanup can no longer be chosen, so an "if" around it would promise what it cannot keep.
  if (tool === 'delete' && /\b(?:if|unless)\b/i.test(sentence.before) && stepOf(mention) === 'cleanup')
    return undefined;
  const isOpen = next !== undefined && !/[(（]/.test(gapAfter);
  const rest = doc.text.slice(clause.end, sentence.end);
  if (tool === 'create' && next && isOpen && /spawn|\bAgent\b|스폰|起動|生成/i.test(rest)) {
    // The next clause does the spawning, and has to take over the part that forms the team: the name.
    const spawn = /^spawn (?:the )?(?=teammates|workers|agents|members)/.exec(textOf(doc, next))?.[0];
    const text = /^[A-Z]/.test(words) ? 'Spawn named ' : 'spawn named ';
    return spawn ? review(replace({ start: clause.start, end: next.start + spawn.length }, text)) : undefined;
  }
  const phrase = phraseFor(sentence, (isOpen ? pack.phrases.openClause : pack.phrases.lastClause)[stepOf(mention)]);
  return review(replace(clause, /^[A-Z]/.test(words) ? capitalised(phrase) : phrase));
}

/** "agent teams (TeamCreate)": the name is only a gloss. */
export function dropGloss({ sentence, tool }: TeamMention): Fix | undefined {
  const { subject, before, after } = sentence;
  // After "create a team" or "clean up" it says how, which the reader still needs to know.
  if (tool === 'delete' || /creat|作成|생성|[创創]建/i.test(before.slice(-40))) return undefined;
  const opening = /(?<=(?:[Tt]eams?|チーム|팀|[团團][队隊])\**) ?[(（](?:via |using )?$/.exec(before);
  return opening && /^[)）]/.test(after)
    ? review(replace({ start: subject.start - opening[0].length, end: subject.end + 1 }, ''))
    : undefined;
}

/** "via TeamCreate", "before calling TeamDelete" */
export function swapPhrase({ sentence, tool }: TeamMention): Fix | undefined {
  const { subject, pack } = sentence;
  // Said of creating a team, these would claim that spawning makes files, fails as the tool did, or gives an agent its own team.
  if (shows(pack, 'failure', sentence.text) || /\.claude\/|\bown\b/.test(sentence.text)) return undefined;
  if (pack && addsNothing(pack, tool, `${sentence.before} ${sentence.after}`)) return undefined;
  for (const swap of pack?.swaps ?? []) {
    const before = swap.before ? swap.before.exec(sentence.before)?.[0] : '';
    const after = swap.after ? swap.after.exec(sentence.after)?.[0] : '';
    if (swap.tool !== tool || before === undefined || after === undefined) continue;
    const needsSpace = swap.text.startsWith('`') && /[^\s(（、，。*]$/.test(sentence.before);
    return review(
      replace(
        { start: subject.start - before.length, end: subject.end + after.length },
        (needsSpace ? ' ' : '') + phraseFor(sentence, swap.text),
      ),
    );
  }
  return undefined;
}
