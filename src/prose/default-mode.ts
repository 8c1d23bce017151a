import type { Document } from '../model/document.js';
import { insert, replace } from '../model/edit.js';
import { type Fix, MANUAL, review, safeIf } from '../model/fix.js';
import { lineAround, textAfter, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf } from '../model/range.js';
import { packFor, shows } from './language.js';
import { type Sentence, sentenceAround } from './sentence.js';

const SETTING = /teammate-?[Mm]ode/;
const SAID_BEFORE =
  /(?:\bdefaults?(?: value| mode)?(?: (?:of|for) \S+)?(?: is| to|:| =)|(?:デフォルト|既定)値?(?:は|:|：)|기본값?(?:은|:)|(?:默[认認]|[预預][设設])值?(?:是|[为為]|：))\s?[`*"]*$/i;
const MARKED_AFTER = /^([`*"]*)(\s?[(（](?:the )?(?:default|デフォルト|既定|기본값?|默[认認]|[预預][设設])[)）])/i;
const SAID_AFTER = /^[`*"]*(?: is the default|\s?がデフォルト|\s?が既定)/;

/** Moves "(default)" to the nearby entry for `in-process`. */
function moveMark(doc: Document, auto: Range, closing: string, mark: string): Fix {
  const from = Math.max(0, auto.start - 400);
  const entries = matchesOf(/^[ \t>]*[|*-][ \t]*[`*"]*in-process[`*"]*/gm, doc.text.slice(from, auto.end + 600));
  const sameLine = /in-process[`*"]*/.exec(lineAround(doc, auto.start));
  const isEntry = /^[ \t>]*[|*-][ \t]*[`*"]*$/.test(textBefore(doc, auto.start));
  const target =
    isEntry && entries[0]
      ? rangeOf(entries[0], from)
      : sameLine && !isEntry && rangeOf(sameLine, auto.start - textBefore(doc, auto.start).length);
  const unmark = replace({ start: auto.end + closing.length, end: auto.end + closing.length + mark.length }, '');
  return target ? review(unmark, insert(target.end, mark)) : review(unmark);
}

/** Keeps what the sentence goes on to say of `auto`, as a statement of its own. */
function splitDescription({ subject, before, after, pack }: Sentence): Fix {
  const [opening = '', closing = ''] = [/[`*"]*$/.exec(before)?.[0], /^[`*"]*/.exec(after)?.[0]];
  const joint = pack?.relativeClause.opening.exec(after.slice(closing.length))?.[0];
  if (!pack || !joint) return MANUAL;
  const { stop, subject: lead } = pack.relativeClause;
  const range = { start: subject.start, end: subject.end + closing.length + joint.length };
  return review(replace(range, `in-process${closing}${stop}${opening}auto${closing}${lead}`));
}

/** Statements that `teammateMode` defaults to `auto`. */
export function defaultModeClaims(doc: Document): (Range & { fix: Fix })[] {
  return matchesOf(/(?<![\w-])auto(?![\w-])/g, doc.text).flatMap((match) => {
    const auto = rangeOf(match);
    const line = lineAround(doc, auto.start);
    if (
      !shows(packFor(doc, line, auto.start), 'isDefault', line) ||
      /2\.1\.179|\b(?:was|used to|changed|previously|until)\b|以前|変更|이전/.test(line)
    )
      return [];
    const nearby = doc.text.slice(Math.max(0, auto.start - 600), auto.end + 600);
    if (!SETTING.test(line) && !(nearby.includes('in-process') && (SETTING.test(nearby) || nearby.includes('tmux'))))
      return [];
    const after = textAfter(doc, auto.end);
    const marked = MARKED_AFTER.exec(after);
    if (marked) return [{ ...auto, fix: moveMark(doc, auto, marked[1] as string, marked[2] as string) }];
    if (!SAID_BEFORE.test(textBefore(doc, auto.start)) && !SAID_AFTER.test(after)) return [];
    // What follows may describe `auto`, and would then be said of the wrong mode.
    const sentence = sentenceAround(doc, auto);
    const describesAuto = /tmux|pane|ペイン|분할|窗格/i.test(doc.text.slice(auto.end, sentence.block.end));
    const endsThere = /^[`*")）]*(?: is the default|\s?(?:です|である|이다|입니다))?$/.test(sentence.after);
    return [
      {
        ...auto,
        fix: describesAuto
          ? splitDescription(sentence)
          : safeIf(endsThere && SETTING.test(line), replace(auto, 'in-process')),
      },
    ];
  });
}
