import { lineAt, lineIndexAt, lineRange, lineText } from '../../../src/model/lines.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { passageAt } from '../../../src/prose/passage.js';
import {
  anySays,
  fits,
  type Mention,
  type Sentence,
  says,
  sentencesIn,
  sentencesOfBlock,
} from '../../../src/prose/sentence.js';
import { type Block, outlineOf } from '../../../src/syntax/outline.js';
import { type Context, type Document, oncePer } from '../../common/kit.js';
import { usesTaskList } from '../../common/usage.js';
import { phraseFor } from './words.js';

const BLOCKS_BACK = 12;
const LINES_BACK = 30;

/** "Shut down the dev server" stops no teammate, nor does the label "Shutdown sequence:" or a list of message types. */
const STOPS_NOBODY =
  "RECEIVES|(message|broadcast) (SEPARATOR|'|') shutdown_request|shut down THE (!CREW $word)+ ($|','|and)|^ (!WHEN $word)? shutdown ((sequence|protocol|procedure|process|steps|flow) ':'?|':') $";

/** `disputed`: the text says that no shutdown is needed. */
type Teammates = 'running' | 'stopped' | 'disputed';

function stateAfter(sentence: Sentence): Teammates | undefined {
  if (!says(sentence, 'SHUTDOWN') || says(sentence, STOPS_NOBODY)) return undefined;
  return says(sentence, 'NOT $word? SHUTDOWN|TeamDelete $word? SHUTDOWN') ? 'disputed' : 'stopped';
}

const lastStateIn = (sentences: readonly Sentence[]): Teammates | undefined =>
  sentences.map(stateAfter).findLast(Boolean);

function lastStateInFence(doc: Document, fence: Block, before: number): Teammates | undefined {
  const last = lineIndexAt(doc, Math.min(before, fence.end)) - 1;
  for (let line = last; line > Math.max(lineIndexAt(doc, fence.start), last - LINES_BACK); line--) {
    const code = lineText(doc, line).replace(/^\s*(?:#|\/\/).*/, '');
    if (/(?<![|/] ?)shutdown_request|requestShutdown/.test(code)) return 'stopped';
    if (/\b(?:Agent|Task)\(/.test(code)) return 'running';
    const state = lastStateIn(sentencesIn(doc, passageAt(doc, lineRange(doc, line).start)));
    if (state) return state;
  }
  return undefined;
}

/** Looks back through the block's section and the one above, unless its heading opens one of several cases: "On failure". */
function lastStateAbove(doc: Document, own: Block, offset: number): Teammates | undefined {
  const isBranch = anySays(sentencesOfBlock(doc, own.heading), '^ (on|if|otherwise|else)');
  const top = (isBranch ? own.heading : own.heading?.heading)?.index ?? 0;
  for (const block of outlineOf(doc)
    .slice(Math.max(top, own.index - BLOCKS_BACK), own.index + 1)
    .reverse()) {
    // A table describes, and a heading only names the step that may be this very one.
    if (block.type === 'row' || block.type === 'heading') continue;
    const earlier = sentencesOfBlock(doc, block).filter(({ end }) => end <= offset);
    const state =
      block.type === 'fence' ? lastStateInFence(doc, block, offset) : lastStateIn(earlier.slice(-BLOCKS_BACK));
    if (state) return state;
  }
  return undefined;
}

/** What the last word on the teammates was before a TeamDelete. */
export const teammatesAt = oncePer((mention: Mention): Teammates => {
  const { doc, passage, start } = mention.sentence;
  if (fits(mention, 'SHUTDOWN $any* $it | $it $any* (WHEN|only) ... SHUTDOWN')) return 'stopped';
  return (passage.block && lastStateAbove(doc, passage.block, start)) ?? 'running';
});

/** Below "Clean up the existing team first:", the call makes room for a team and ends no work. */
const makesRoom = ({ doc, passage }: Sentence): boolean =>
  anySays(
    leadInsOf(doc, passage).slice(0, 1),
    '(existing|previous|old|stale|orphaned|next|another) team|既存|기존|现有',
  );

/** A later step of the section, such as "Mark task 9 as completed", needs the tasks that would be cleared. */
function usesTasksAfter({ sentence: { doc }, end }: Mention): boolean {
  const [rest = ''] = doc.text.slice(lineAt(doc, end).end, end + 400).split(/^#{2,6} /m, 1);
  return /\btasks?\b|Task(?:List|Get|Update)|タスク|태스크|任务/.test(rest);
}

/** What is left to do in place of TeamDelete: empty for nothing, and `undefined` where a rule cannot tell. */
export function successorOf(mention: Mention, { project }: Context): string | undefined {
  const { sentence } = mention;
  const teammates = teammatesAt(mention);
  if (teammates === 'disputed' || makesRoom(sentence)) return undefined;
  const skill = sentence.doc.definition
    ? []
    : project.markdownBeside(sentence.doc).filter(({ file }) => file.endsWith('SKILL.md'));
  const hasTasks = [sentence.doc, ...skill].some((doc) => usesTaskList(doc) && /TaskCreate/.test(doc.text));
  if (hasTasks && usesTasksAfter(mention)) return undefined;
  if (teammates === 'stopped') return hasTasks ? phraseFor(sentence, 'clearTasks') : '';
  return phraseFor(sentence, hasTasks ? 'both' : 'shutDown');
}
