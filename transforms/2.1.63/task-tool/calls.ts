import { BUILT_IN_AGENTS } from '../../../src/catalogue/tools.js';
import { lineAt, textBefore } from '../../../src/model/lines.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { outerMentionAt, says } from '../../../src/prose/sentence.js';
import { type Call, callsOf } from '../../../src/syntax/calls.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { isListedAt } from '../../../src/syntax/tool-lists.js';
import { isSpawn, spawnsOf } from '../../common/calls.js';
import { type Context, type Document, type Edit, insert, oncePer, textOf } from '../../common/kit.js';
import { SPAWNING } from '../../common/prose.js';

const delegates = oncePer(
  (doc: Document): boolean =>
    /agent/i.test(doc.text) || ['SUBAGENT', 'SPAWN'].some((words) => anyWordOf(words).test(doc.text)),
);

const speaksOfTool = oncePer(
  (doc: Document): boolean => /\b(?:Task|Agent)`? [Tt]ool\b/.test(doc.text) && delegates(doc),
);

const spawnsWithTask = oncePer((doc: Document): boolean => spawnsOf(doc).some(({ tool }) => tool === 'Task'));

/** `Task(reviewer)` and `Task()`, but not `Task(s)` or an application's `Task("buy milk")`. */
function isShorthand(doc: Document, call: Call, { project }: Context): boolean {
  if (
    !call.name ||
    !call.closed ||
    /(?:\bnew|\bclass|=|\bawait) $/.test(doc.text.slice(Math.max(0, call.start - 6), call.start))
  )
    return false;
  const [first = '...'] = call.args.map((arg) => textOf(doc, arg));
  const sentence = first === '...' ? outerMentionAt(doc, call.name)?.sentence : undefined;
  if (first === '...')
    return sentence !== undefined && (says(sentence, `${SPAWNING}|agent|agents`) || spawnsWithTask(doc));
  const isCode = /^(?:py|python|[jt]sx?|javascript|typescript|swift|csharp)$/.test(
    fenceAt(doc, call.start)?.language ?? '',
  );
  // `Task("Researcher", "Find the cause", "researcher")`, in a file that speaks of the tool.
  if (call.args.every(({ key }) => !key) && first.startsWith('"') && call.args.length > 1) return speaksOfTool(doc);
  if (!/^[A-Za-z][\w:-]{2,}$/.test(first) || /^(?:ids?|name|title|\w+_id|self|[A-Z]\w*Model|Base\w*)$/.test(first))
    return false;
  return (
    BUILT_IN_AGENTS.includes(first) ||
    (/^[a-z:-]+$/.test(first) && delegates(doc) && !(isCode && call.args.length > 1)) ||
    project.agentFor(doc, first) !== undefined
  );
}

/** Lines that stand under the first argument move with it, as the new name is one letter longer. */
export function realigned(doc: Document, { start, args: [first, ...rest] }: Call): Edit[] {
  const column = first && first.start < lineAt(doc, start).end ? textBefore(doc, first.start).length : 0;
  return rest.flatMap((arg) => {
    const indent = column > 0 ? textBefore(doc, arg.start) : '';
    return indent.length === column && /^ +$/.test(indent) ? [insert(arg.start - column, ' ')] : [];
  });
}

/** The calls of `Task` that spawn an agent. */
export const taskCallsIn = (doc: Document, context: Context): Call[] =>
  callsOf(doc).filter(
    (call) =>
      call.tool === 'Task' &&
      call.name &&
      !isListedAt(doc, call.name.start) &&
      (isSpawn(doc, call) || isShorthand(doc, call, context)),
  );
