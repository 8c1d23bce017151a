import { formerNamesOf } from '../../src/catalogue/history.js';
import { FORMER_TOOLS, type FormerTool, isDistinctName } from '../../src/catalogue/tools.js';
import { fits, type Mention, tokenOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { argumentOf, type Call, callsOf } from '../../src/syntax/calls.js';
import { SDK } from '../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  MANUAL,
  replace,
  safe,
  type Transform,
  textOf,
} from '../common/kit.js';
import { alsoNames, foundInProse, mentionsOf } from '../common/prose.js';
import { aliasMessage, entriesNamed, formerEntryFinding, LIST_OPTIONS } from '../common/tool-lists.js';
import { renamedToolTests } from '../common/tool-name-tests/index.js';
import { byRule, describe } from './describe.js';

const ENDS_LIST_ENTRY = /^(?:[ \t]*(?:["'(,|\]#\r\n]|$)| [A-Z]\w+[ \r\n])/;

const ALIASES =
  'They are renamed in lists, rules, matchers and calls. Hook scripts that test for an old name accept both.';
const DEAD_NAMES =
  'They are removed from lists, rules and matchers, or renamed where the successor is not listed. That wakes the entry up, so it needs review.';

function isUse(mention: Mention, call: Call | undefined, { name, successor, alias, record }: FormerTool): boolean {
  if (fits(mention, 'DECLARED|BAN') || tokenOf(mention).name !== name) return false;
  if (successor && alsoNames(mention, successor)) return false;
  // With nothing to advise but the new name, only a call that is written out is worth a finding.
  if (!alias && !record.advice) return Boolean(call?.args.some(({ key, value }) => key && value));
  // A word such as `View` names the tool only in a call that has one of its parameters.
  if (!isDistinctName(name))
    return Boolean(call?.args.some(({ key = '', value }) => value && record.parameters?.[key]));
  // Other frameworks have a `TaskOutput(raw=…)` class.
  return call ? !/^[A-Z]/.test(mention.sentence.doc.text[mention.end + 1] ?? '') : fits(mention, '$it TOOL|TO_USE');
}

/** The parameters that have no rule of their own are renamed with their tool. */
function renamed(mention: Mention, call: Call | undefined, { successor = '', record }: FormerTool): Fix {
  const parameters = formerNamesOf(record.parameters ?? {}).filter((former) => !former.record.rule);
  // The new name would stand beside the old parameter, as in "use KillShell with the shell_id".
  const following = call ? '' : mention.sentence.doc.text.slice(mention.end, mention.end + 300);
  if (parameters.some(({ name }) => following.includes(name))) return MANUAL;
  const keys = parameters.flatMap(({ name, successor: key }) => {
    const arg = call && argumentOf(call, name);
    return key && arg?.keyRange && arg.value ? [replace(arg.keyRange, key)] : [];
  });
  return safe(replace(mention, successor), ...keys);
}

function useFinding(mention: Mention, call: Call | undefined, former: FormerTool, context: Context): Draft {
  const { name, successor, alias, record } = former;
  if (alias && successor)
    return foundInProse(mention, context, 'stale', aliasMessage(name, successor), renamed(mention, call, former));
  // "Reading it via TaskOutput floods the context" states a fact.
  const isStatement = /^[A-Z][a-z]{2,}ing [^,]*$/.test(textOf(mention.sentence.doc, mention.sentence));
  const isOrder = stanceOf(mention) === 'order' && (call !== undefined || (fits(mention, 'TO_USE') && !isStatement));
  const advice = record.advice ?? `Call ${successor}, with its own parameters.`;
  const message = `${name} no longer exists, so ${isOrder ? 'this step fails' : 'this text is out of date'}. ${advice}`;
  return foundInProse(mention, context, isOrder ? 'error' : 'stale', message);
}

/** Calls and sentences are looked at for an alias, and for a dead name with advice or a successor. */
function textFindings(doc: Document, former: FormerTool, context: Context): Draft[] {
  const { name, alias, successor, record } = former;
  const isExplained = alias || record.advice;
  const isWorthALook = isExplained
    ? (isDistinctName(name) || record.parameters) && doc.text.includes(name)
    : successor && isDistinctName(name) && doc.text.includes(`${name}(`);
  if (!isWorthALook) return [];
  const calls = new Map(callsOf(doc).map((call) => [call.start, call]));
  return mentionsOf(doc, new RegExp(`${name}(?<![\\w.<]${name})(?!\\w)`, 'g'))
    .filter((mention) => isUse(mention, calls.get(mention.start), former))
    .map((mention) => useFinding(mention, calls.get(mention.start), former, context));
}

function findingsFor(doc: Document, former: FormerTool, context: Context): Draft[] {
  const { name, release, successor, alias } = former;
  const entries = entriesNamed(doc, [name]).map(formerEntryFinding);
  const tests = alias && successor && doc.kind !== 'markdown' ? renamedToolTests(doc, name, successor) : [];
  return [...entries, ...textFindings(doc, former, context), ...tests].map((draft) => ({ release, ...draft }));
}

export const TOOL_TRANSFORMS = byRule(Object.values(FORMER_TOOLS)).map((formers): Transform => {
  const [{ name, successor, alias, record }] = formers;
  const names = formers.map((former) => former.name);
  return {
    ...describe('Tools', formers, alias ? ALIASES : DEAD_NAMES),
    example: { before: `tools: Glob, ${name}`, after: `tools: Glob${successor ? `, ${successor}` : ''}` },
    triggers: names.map((word) => (isDistinctName(word) ? word : [word, ENDS_LIST_ENTRY])),
    triggersAnywhere: [...LIST_OPTIONS, ...SDK],
    facts: record.advice ? [`These tools no longer exist: ${names.join(', ')}. ${record.advice}`] : undefined,
    find: (doc, context) => formers.flatMap((former) => findingsFor(doc, former, context)),
  };
});
