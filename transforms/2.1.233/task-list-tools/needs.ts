import { VARIABLES } from '../../../src/catalogue/variables.js';
import { isLiveMarkdown } from '../../../src/model/document.js';
import { lineEndAt, textAfter, textBefore } from '../../../src/model/lines.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { fits, type Mention } from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { groupedBy } from '../../../src/support/grouped.js';
import { callAround } from '../../../src/syntax/calls.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { isAgent } from '../../common/agents.js';
import type { Context, Document, Draft, Edit } from '../../common/kit.js';
import { found, insert, matchesOf, oncePer, review, textOf } from '../../common/kit.js';
import { isOrdered, phrasesOf, textAround } from '../../common/orders.js';
import { isInSetup, ownerOf } from '../../common/set-up.js';
import { turnsTeamsOn } from '../../common/settings.js';
import { hasTaskTools, TASK_LIST_TOOL, usesTaskList } from '../../common/usage.js';

const VARIABLE = VARIABLES.taskTools.name;
const TEAMS = VARIABLES.teams.name;
const TOOLS = new RegExp(TASK_LIST_TOOL, 'g');

function isUse(mention: Mention): boolean {
  const { doc } = mention.sentence;
  const call = callAround(doc, mention.start);
  if (call?.start === mention.start) return /subject|taskId|status|activeForm|List\(\)/.test(textOf(doc, call));
  return (
    fits(mention, 'TO_USE|IT (を|를|을)|(调用|調用|使用) IT') && !anyWordOf('APPLICATION').test(textAround(mention))
  );
}

/** The first step that needs a task-list tool. None if the file allows for their absence. */
const taskStepOf = oncePer((doc: Document): Mention | undefined => {
  if (!isLiveMarkdown(doc) || !TASK_LIST_TOOL.test(doc.text)) return undefined;
  // In CLAUDE.md or a file about an API, `TaskCreate` may be a request schema.
  if (!usesTaskList(doc) && (!doc.definition || anyWordOf('APPLICATION').test(doc.text))) return undefined;
  const mentions = phrasesOf(doc, TOOLS);
  if (mentions.some((mention) => stanceOf(mention) === 'check')) return undefined;
  return mentions.find((mention) => isOrdered(mention) && isUse(mention));
});

export const usersOf = oncePer(({ project }: Context) =>
  project.documents.filter((doc) => usesTaskList(doc) || taskStepOf(doc)),
);

/** The teams flag as a README sets it, in JSON or in a shell. */
const FLAG = new RegExp(`(?:(")${TEAMS}": ?|(?<![$"])${TEAMS}=)(?:1|"1"|"true")`, 'g');

/** Something that a reader pastes: a fence, or a command such as `export FLAG=1`. Elsewhere the flag is only spoken of. */
const isToPaste = (doc: Document, { index, 0: flag }: RegExpExecArray): boolean =>
  fenceAt(doc, index) !== undefined ||
  /(?:export |^\s*|\{ ?)$/.test(textBefore(doc, index)) ||
  textAfter(doc, index + flag.length).startsWith(' claude');

/** The same spelling, on a line above where the flag has a line of its own. */
function besideFlag(doc: Document, { index, 0: flag, 1: quote }: RegExpExecArray): Edit {
  const setting = flag.replace(TEAMS, VARIABLE) + (quote ? ',' : '');
  const lead = textBefore(doc, index);
  const isAlone = /^[\s>]*(?:export )?$/.test(lead) && /^,?\s*(?:#|$)/.test(textAfter(doc, index + flag.length));
  return insert(index, setting + (isAlone ? lineEndAt(doc, index) + lead : ' '));
}

/** For each plugin or project whose set-up lacks the variable: the file that gets its one finding, and the file that needs it. */
const needsOf = oncePer((context: Context): Map<string, Document> => {
  const { project, machine } = context;
  const needs = groupedBy(usersOf(context), (doc) => ownerOf(doc, context)).flatMap((users): [string, Document][] => {
    const [first] = users;
    const isForSettings = project.settingsFor(first).some(turnsTeamsOn) || hasTaskTools(first, context);
    if (machine || (isForSettings && !project.pluginOf(first)) || isInSetup(VARIABLE, first, context)) return [];
    const entries = users.filter(({ definition }) => definition);
    const user = [...entries, ...users].find((doc) => !isAgent(doc) && taskStepOf(doc)) ?? first;
    const readme = project
      .setupFor(user)
      .find((doc) => doc.kind === 'markdown' && doc.text.search(FLAG) >= 0 && project.documents.includes(doc));
    return [[(readme ?? user).file, user]];
  });
  return new Map(needs);
});

export function needIn(doc: Document, context: Context): Draft[] {
  const user = doc.host || doc.text.includes(VARIABLE) ? undefined : needsOf(context).get(doc.file);
  if (!user) return [];
  const step = isAgent(user) ? undefined : taskStepOf(user);
  const lead = `The task list needs ${VARIABLE}=1 on current models, and the set-up does not name it.`;
  const impact = step ? 'error' : 'stale';
  if (user.file === doc.file) {
    const remedy = context.project.pluginOf(doc)
      ? `A plugin cannot set it, so add to the README: "Requires ${VARIABLE}=1."`
      : 'Run `cc-migrate init --task-tools`, or tell users in the README to set it.';
    const use = taskStepOf(doc) ?? phrasesOf(doc, TOOLS)[0];
    return use ? [found(use, impact, `${lead} ${remedy}`)] : [];
  }
  const toPaste = matchesOf(FLAG, doc.text).filter((match) => isToPaste(doc, match));
  const fix = toPaste.length > 0 ? review(...toPaste.map((match) => besideFlag(doc, match))) : undefined;
  const start = toPaste[0]?.index ?? doc.text.search(FLAG);
  const message = `${lead} ${user.path} uses it. Set it beside the teams flag.`;
  return [{ ...found({ start, end: start }, impact, message, fix), isSetup: true }];
}
