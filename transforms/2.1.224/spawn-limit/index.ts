import { FORMER_VARIABLES, VARIABLES } from '../../../src/catalogue/variables.js';
import { isScript } from '../../../src/model/document.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { matchesInCode } from '../../common/hook-input.js';
import { type Context, type Document, type Draft, found, type Transform, textOf } from '../../common/kit.js';
import { dropAssignment, remedyFor, usesOf } from '../../common/variables.js';
import { CAP, capFindings, VARIABLE } from './prose.js';

const MESSAGES = {
  guard: `This cap limited cost, and Claude Code no longer applies it. Remove it; ${VARIABLES.maxConcurrent.name} limits only how many run at once.`,
  hook: `Claude Code no longer caps spawns at ${CAP}, so this hook stops them for no reason. Remove it, unless the limit is your own budget.`,
};

const variableFindings = (doc: Document, context: Context): Draft[] =>
  usesOf(doc, VARIABLE)
    .filter(({ start }) => doc.kind !== 'markdown' || doc.role === 'other' || fenceAt(doc, start))
    .map(({ assignment, ...use }) => {
      const value = Number(assignment ? textOf(doc, assignment.value) || Number.NaN : Number.NaN);
      const fix = assignment && dropAssignment(doc, assignment, context, value >= CAP);
      return value < CAP
        ? found(use, 'silent', MESSAGES.guard, fix)
        : found(
            use,
            'stale',
            `There is no cap on spawns per session any more, so ${VARIABLE} does nothing. ${remedyFor(VARIABLE, context)}`,
            fix,
          );
    });

/** A hook that counts spawns and compares the count with the cap, or with a number just below it. */
function hookFindings(doc: Document): Draft[] {
  const isAboutCap =
    doc.role === 'live' &&
    isScript(doc) &&
    /\b200\b/.test(doc.text) &&
    /spawn|subagent/i.test(doc.text) &&
    anyWordOf('COUNTING').test(doc.text);
  return (
    isAboutCap
      ? matchesInCode(doc, /(?<=(?:-g[et]|-l[et]|[<>]=?|(?:MAX|LIMIT|CAP)\w* ?[=:]-?) ?"?)(?:200|1[5-9]\d)\b/)
      : []
  )
    .filter(({ line }) => /spawn|agent|count|total|\b(?:n|max|limit|cap)\b/i.test(line.text))
    .filter(({ line }) => !/status|len(?:gth)?\b|\$\{#|chars?|lines?|size|width|ms\b/i.test(line.text))
    .map((number) => found(number, 'silent', MESSAGES.hook));
}

export const spawnLimit: Transform = {
  id: 'spawn-limit',
  release: FORMER_VARIABLES[VARIABLE].release,
  title: 'The cap of 200 spawns per session is gone',
  explanation: `\`${VARIABLE}\` does nothing, and "Subagent spawn limit reached" no longer occurs. The variable is removed from settings, shell scripts, env files and CI workflows, unless something in the project reads it. A value below 200 was a cost guard that is now lost, so that removal needs review. It never becomes \`${VARIABLES.maxConcurrent.name}\`, which counts running agents.

A rule that says no more than "the cap is 200" now says that there is none, once for a list of such rules. That needs review unless it names Claude Code's cap, as the limit may be the author's own. Guards derived from the cap, and hooks that enforce it, are reported. The number 200 alone is not a finding.`,
  example: {
    before: '- At most 200 subagents per session; beyond that, Subagent spawn limit reached',
    after: '- There is no total cap on subagents per session (the concurrency and depth limits still apply)',
  },
  triggers: [
    VARIABLE,
    'Subagent spawn limit',
    '２００',
    '二百',
    'wo hundred',
    'wo-hundred',
    ['200', /^(?![.,]?\d|ms\b| (?:OK|lines)\b)/],
  ],
  triggersAnywhere: [VARIABLE],
  facts: [
    `There is no cap on how many agents a session spawns in total; ${VARIABLE} and the error "Subagent spawn limit reached" are gone, so nothing needs to count spawns. At most 64 subagents run at once (${VARIABLES.maxConcurrent.name}; teammates do not count), and they nest 3 deep (${VARIABLES.maxDepth.name}). A limit that is the author's own budget stays.`,
  ],
  find: (doc, context) => [
    ...variableFindings(doc, context),
    ...hookFindings(doc),
    ...(doc.kind === 'markdown' && doc.role !== 'other' && !context.failuresOnly ? capFindings(doc, context) : []),
  ],
};
