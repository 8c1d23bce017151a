import { BUILT_IN_AGENTS, FORMER_TOOLS } from '../../src/catalogue/tools.js';
import { lineAround } from '../../src/model/lines.js';
import { withLinks } from '../../src/prose/headings.js';
import { sentenceAround } from '../../src/prose/sentence.js';
import { liveCallsOf } from '../../src/prose/stance.js';
import { isAboutTheName, renameTask, taskToolMentions } from '../../src/prose/task-tool.js';
import type { Call } from '../../src/syntax/calls.js';
import { isListedAt } from '../../src/syntax/tool-lists.js';
import { isSpawn, keepColumn, SDK_PACKAGE } from '../shared/calls.js';
import { type Context, type Document, type Hit, hit, oncePer, safe, type Transform, textOf } from '../shared/kit.js';
import { aliasMessage, entriesNamed, formerEntryHit } from '../shared/tool-lists.js';
import { renamedToolTests } from '../shared/tool-name-tests.js';

const MESSAGE = aliasMessage('Task', 'Agent');

const delegates = oncePer((doc: Document): boolean =>
  /[Ss]ub-?agent|[Tt]eammate|[Ss]pawn|\bagents\b|エージェント|에이전트|代理/.test(doc.text),
);

/** `Task(reviewer)` and `Task()`, but not `Task(s)` or an application's `Task("buy milk")`. */
function isShorthand(doc: Document, call: Call, { project }: Context): boolean {
  const [only, more] = call.args.map((arg) => textOf(doc, arg));
  if (
    more !== undefined ||
    !call.closed ||
    /(?:\bnew|\bclass|=|\bawait) $/.test(doc.text.slice(Math.max(0, call.start - 6), call.start))
  )
    return false;
  if (only === undefined || only === '...')
    return /[Ss]ub-?agent|[Ss]pawn|\bagents?\b/i.test(lineAround(doc, call.start));
  if (!/^[A-Za-z][\w:-]{2,}$/.test(only) || /^(?:ids?|name|title|\w+_id|self|[A-Z]\w*Model|Base\w*)$/.test(only))
    return false;
  return (
    BUILT_IN_AGENTS.includes(only) ||
    (/^[a-z:-]+$/.test(only) && delegates(doc)) ||
    project.agentFor(doc, only) !== undefined
  );
}

function markdownHits(doc: Document, context: Context): Hit[] {
  const { documents } = context.project;
  const calls = liveCallsOf(doc).flatMap((call) => {
    const { name } = call;
    if (
      call.tool !== 'Task' ||
      !name ||
      isListedAt(doc, name.start) ||
      !(isSpawn(doc, call) || isShorthand(doc, call, context))
    )
      return [];
    const line = lineAround(doc, name.start);
    if (isAboutTheName(line.replace(textOf(doc, call), 'Task'))) return [];
    const fix = safe(renameTask(doc, name), ...keepColumn(doc, call, 1));
    return [
      hit(name, 'stale', MESSAGE, line.startsWith('#') ? withLinks(sentenceAround(doc, name), fix, documents) : fix),
    ];
  });
  const starts = new Set(calls.map((found) => found.start));
  const mentions = taskToolMentions(doc, documents).filter((mention) => !starts.has(mention.start));
  return [...calls, ...mentions.map((mention) => hit(mention, 'stale', MESSAGE, mention.fix))];
}

export const taskTool: Transform = {
  id: 'task-tool',
  release: FORMER_TOOLS.Task.release,
  title: 'The Task tool is now Agent',
  explanation: `\`Task\` still works as an alias in calls, tool lists, rules and matchers, and is renamed there and in "the Task tool". A list that has both keeps one. The English word and \`TaskCreate\` and its siblings are left alone.

Hooks and the Agent SDK report the tool as \`Agent\`, so code that tests for \`"Task"\` silently stops matching. Such a test is widened to accept both names.`,
  example: { before: 'allowed-tools: Read, Task, TaskCreate', after: 'allowed-tools: Read, Agent, TaskCreate' },
  triggers: [['Task', /^(?:[^\w .-]|$| [^a-z\d]|[ -]tool| with(?:out)? `?(?:team_|name|sub|run_)| [a-z]+(?:_|[:=]))/]],
  triggersAnywhere: [SDK_PACKAGE],
  async find(doc, context) {
    const listed = entriesNamed(doc, ['Task']).map((entry) => formerEntryHit(entry));
    return [
      ...listed,
      ...(doc.kind === 'markdown' ? markdownHits(doc, context) : await renamedToolTests(doc, 'Task', 'Agent')),
    ];
  },
};
