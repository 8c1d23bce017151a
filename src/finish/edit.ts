import { type Document, documentWith } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { matchesOf } from '../model/range.js';
import { MASK } from '../report/sanitize.js';
import { CLAUDE_NAME } from '../report/secrets.js';
import { counted } from '../report/style.js';
import { UsageError } from '../support/errors.js';
import { fewOf } from '../support/few.js';
import { sha256 } from '../support/sha256.js';
import { fileAt } from './browse.js';
import { holds, type Replacement, replacementOf } from './change.js';
import type { OpenDraft, Texts } from './draft.js';
import { anyOf, bounded, everyFileOf, placesNaming, renderFindings } from './excerpts.js';
import { flagsOf, namesOf, unnumbered } from './guard/flags.js';
import { gained, lostLinks, refusalOf } from './guard/refusals.js';
import { newerFlagsOf } from './newer.js';
import type { Note } from './store.js';

interface TextEdit {
  readonly path: string;
  readonly old: string;
  readonly new: string;
}

const MAX_WORDS = 400;
const MAX_FLAGS = 3;

const asLine = (text: string): string => text.replace(/\s+/g, ' ').trim().slice(0, MAX_WORDS);

const refusal = (reason: string): UsageError => new UsageError(`Refused, and none of its edits was made: ${reason}.`);

/** Says where a near miss is, which spares the model another read. */
function whyNotOnce(text: string, old: string): string {
  const places = matchesOf(new RegExp(anyOf([old]), 'g'), text).map(
    ({ index }) => text.slice(0, index).split('\n').length,
  );
  if (places.length > 0) return `occurs on lines ${fewOf(places.map(String), 10)}. Include a neighbouring line`;
  const lines = text.split('\n');
  const wanted = old.split('\n');
  const missing = wanted.find((line) => !text.includes(line));
  const anchor =
    wanted.find((line) => line.trim().length > 8 && text.includes(line.trim()))?.trim() ?? old.trim().slice(0, 20);
  const at = lines.findIndex((line) => line.includes(anchor));
  const nearby = at < 0 ? '' : `. Line ${at + 1} comes close: ${JSON.stringify(lines[at]?.slice(0, 300))}`;
  return `does not occur${missing ? `, as ${JSON.stringify(missing.slice(0, 80))} is not in the draft` : ''}. Copy it from \`read\`, without the line numbers${nearby}`;
}

/** Each mask with the label before it and the character after it, which say what its value is. */
const masksOf = (text: string): string =>
  matchesOf(/•{3,}\S?/g, text)
    .map(
      ({ 0: mask, index }) =>
        (/(?:\S+[ \t]*){0,2}$/.exec(text.slice(Math.max(0, index - 24), index))?.[0] ?? '') + mask,
    )
    .join('\n');

function editedText(text: string, edit: TextEdit, doc: Document): string {
  const old = edit.old.replaceAll('\r\n', '\n');
  const fresh = edit.new.replaceAll('\r\n', '\n');
  if (old === '' && text !== '') throw refusal(`${doc.path} exists, so \`old\` must name the text to replace`);
  const start = text.indexOf(old);
  if (start < 0 || (old !== '' && text.includes(old, start + 1)))
    throw refusal(`in ${doc.path}, \`old\` ${whyNotOnce(text, old)}`);
  const result = text.slice(0, start) + fresh + text.slice(start + old.length);
  if (masksOf(result) === masksOf(text)) return result;
  throw refusal(
    `in ${doc.path}, it touches a hidden value. Each ${MASK} must stay, in its order and with the words just before it; move the text around it, or ask the author`,
  );
}

/** The new texts, and how to get them again. An edit that is repeated for an identical copy counts once. */
function applied(edits: readonly TextEdit[], draft: OpenDraft): { changed: Texts; replacements: Replacement[] } {
  const changed = new Map<Document, string>();
  const replacements: Replacement[] = [];
  const seen = new Set<string>();
  for (const edit of edits) {
    const doc = fileAt(draft, edit.path, edit.old === '');
    const key = JSON.stringify([doc.file, edit.old, edit.new]);
    if (seen.has(key) || edit.old === edit.new) continue;
    seen.add(key);
    const text = changed.get(doc) ?? draft.textOf(doc);
    changed.set(doc, editedText(text, edit, doc));
    replacements.push(replacementOf(draft.files.pathOf(doc), text, changed.get(doc) as string));
  }
  return { changed, replacements };
}

function checkAllowed(changed: Texts, draft: OpenDraft): void {
  for (const [doc, text] of changed) {
    const before = draft.files.withText(doc, draft.textOf(doc));
    const after = draft.files.withText(doc, text);
    const reason = doc.locked ? `cannot be written: ${doc.locked}` : refusalOf(before, after);
    if (reason) throw refusal(`in ${doc.path}, it ${reason}`);
    const links = lostLinks(before, after);
    const linksThere = (other: Document): boolean => {
      const known = changed.get(other) ?? draft.texts.get(other) ?? other.text;
      return links.some((link) => known.includes(link));
    };
    const linking = links.length > 0 ? everyFileOf(draft).find(linksThere) : undefined;
    if (linking)
      throw refusal(`${linking.path} links to a heading that ${doc.path} loses. Mend the link in the same call`);
  }
}

/** `--write` applies only the changes with no flag, so those must be right without the others. */
function dependenceOf(doc: Document, text: string, draft: OpenDraft): string[] {
  const path = draft.files.pathOf(doc);
  const old = draft.textOf(doc);
  const onlyRenumbers = unnumbered(old) === unnumbered(text);
  const isNeeded = (one: Replacement): boolean =>
    one.path === path && (onlyRenumbers || (!holds(text, one.after) && holds(old, one.after)));
  const needed = draft.changes.find(({ flags, replacements }) => flags.length > 0 && replacements.some(isNeeded));
  return needed ? [`builds on change ${needed.number}`] : [];
}

function flagsFor(doc: Document, text: string, draft: OpenDraft): string[] {
  const old = draft.textOf(doc);
  const real = draft.files.withText(doc, old).text;
  const stale = draft
    .findingsIn(doc)
    .map(({ line, endLine, start, end }) => ({ line, endLine, text: real.slice(start, end) }));
  const own = flagsOf(documentWith(doc, { text: old }), documentWith(doc, { text }), stale);
  const flags = [...newerFlagsOf(doc, old, text, draft.files), ...own];
  return flags.length > 0 ? flags : dependenceOf(doc, text, draft);
}

/** Names that a change took out of a file altogether, where other files still use them. */
function stillNamed(before: Texts, draft: OpenDraft): string[] {
  const lost = [...before].flatMap(([doc, old]) => {
    const now = draft.textOf(doc);
    const names = gained(namesOf(now), namesOf(old));
    return names.filter(
      (name) => /^\S{6,}$/.test(name) && !now.includes(name) && !CLAUDE_NAME.test(name) && /[-_$<{/]/.test(name),
    );
  });
  return [...new Set(lost)].slice(0, 10).flatMap((name) => {
    const places = fewOf(placesNaming(name, everyFileOf(draft), draft), 4);
    return places ? [`\`${name}\` is still named at ${places}.`] : [];
  });
}

const reasonOf = ({ rule, message }: Finding): string => `${rule} ${message}`;

/** The findings of `after` beyond those of `before`. */
function beyond(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const reasons = new Set(gained(before.map(reasonOf), after.map(reasonOf)));
  return after.filter((finding) => reasons.has(reasonOf(finding)));
}

function addChange(draft: OpenDraft, why: string, edits: readonly TextEdit[]): string {
  const { changed, replacements } = applied(edits, draft);
  const docs = [...changed.keys()];
  if (docs.every((doc) => changed.get(doc) === draft.textOf(doc))) throw refusal('it changes nothing');
  checkAllowed(changed, draft);
  const texts = new Map(docs.map((doc) => [doc, draft.textOf(doc)]));
  const had = new Map(docs.map((doc) => [doc, draft.findingsIn(doc)]));
  const ownFlags = [...changed].flatMap(([doc, text]) => flagsFor(doc, text, draft));
  const came = (doc: Document): Finding[] => beyond(had.get(doc) ?? [], draft.findingsIn(doc));
  const { number, flags } = draft.add(changed, () => ({
    number: draft.stored.changes.length + 1,
    why,
    flags: [...new Set([...ownFlags, ...(docs.flatMap(came).length > 0 ? ['brings a new finding'] : [])])].slice(
      0,
      MAX_FLAGS,
    ),
    replacements,
    call: callKeyOf(edits),
  }));
  const gone = docs.flatMap((doc) => gained(draft.findingsIn(doc).map(reasonOf), (had.get(doc) ?? []).map(reasonOf)));
  const left = docs.flatMap((doc) => {
    const lines = [...new Set(draft.openIn(doc).map(({ line }) => String(line)))];
    return lines.length > 0 ? [`Still open in ${doc.path}: line ${fewOf(lines, 15)}.`] : [];
  });
  const fresh = renderFindings(draft, docs, came);
  const verdict = flags.length > 0 ? `Flagged for the author's yes, as it ${flags[0]}` : 'Passed';
  const head = `${verdict}. Change ${number} is in the draft, and closes ${counted(gone.length, 'finding')}.`;
  return [head, ...left, ...stillNamed(texts, draft), ...(fresh ? ['New findings:', fresh] : [])].join('\n');
}

const callKeyOf = (edits: readonly TextEdit[]): string =>
  sha256(JSON.stringify(edits.map((edit) => [edit.path, edit.old, edit.new]))).slice(0, 16);

/** A call that is repeated after a stop changes nothing, unless a later change took its text back. */
export const edit = (draft: OpenDraft, { why, edits }: { why: string; edits: readonly TextEdit[] }): string =>
  draft.locked(() => {
    const isInPlace = ({ path, after }: Replacement): boolean =>
      holds(draft.textOf(draft.files.firstCopyOf(draft.files.at(path) as Document)), after);
    const key = callKeyOf(edits);
    const same = draft.changes.find(({ call }) => call === key);
    if (same?.replacements.every(isInPlace)) return `Change ${same.number} is in the draft already.`;
    return bounded(addChange(draft, asLine(why), edits), 'Call `check` for the rest.');
  });

/** Records a question or a keep. One that is repeated counts once. */
export const note = (
  draft: OpenDraft,
  kind: Note['kind'],
  args: { path: string; line: number; text: string },
): string =>
  draft.locked(() => {
    const doc = fileAt(draft, args.path);
    const quote = draft.textOf(doc).split('\n')[args.line - 1];
    if (quote === undefined) throw new UsageError(`${doc.path} has no line ${args.line}.`);
    const added: Note = { kind, path: draft.files.pathOf(doc), line: args.line, quote, text: asLine(args.text) };
    const isSame = (one: Note): boolean =>
      one.path === added.path && one.line === added.line && one.text === added.text;
    draft.save({ notes: [...draft.stored.notes.filter((one) => !isSame(one)), added] });
    return `Recorded for line ${args.line}: ${quote.trim().slice(0, 80)}`;
  });
