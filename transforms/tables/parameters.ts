import { type FormerName, formerNamesOf } from '../../src/catalogue/history.js';
import type { ParameterRecord } from '../../src/catalogue/tool-records.js';
import { TOOLS } from '../../src/catalogue/tools.js';
import { argumentOf, type Call, callsOf } from '../../src/syntax/calls.js';
import { dropArgument } from '../common/calls.js';
import { type Document, type Draft, found, MANUAL, replace, safe, type Transform, textOf } from '../common/kit.js';
import { byRule, describe } from './describe.js';

interface FormerParameter extends FormerName<ParameterRecord> {
  /** Every name of its tool, the current one first. */
  readonly tools: readonly string[];
}

const FORMER_PARAMETERS = Object.entries(TOOLS).flatMap(([tool, { parameters = {}, formerly = {} }]) =>
  formerNamesOf(parameters).map((former): FormerParameter => ({ ...former, tools: [tool, ...Object.keys(formerly)] })),
);

function messageFor({ name, successor, record }: FormerParameter): string {
  const remedy = successor ? `is now \`${successor}\`. Rename it.` : 'is ignored. Remove it.';
  return `\`${name}\` ${remedy} ${record.advice ?? ''}`.trimEnd();
}

function findingIn(doc: Document, call: Call, former: FormerParameter): Draft[] {
  const { name, release, successor, alias, record, tools } = former;
  const arg = tools.includes(call.tool) ? argumentOf(call, name) : undefined;
  // `Bash(timeout)` is a permission rule.
  if (!arg?.keyRange || !arg.value) return [];
  if (successor) {
    const fix = call.closed && !argumentOf(call, successor) ? safe(replace(arg.keyRange, successor)) : MANUAL;
    return [{ release, ...found(arg, alias ? 'stale' : 'silent', messageFor(former), fix) }];
  }
  const mattered = record.mattered?.test(textOf(doc, arg.value));
  const fix = dropArgument(doc, call, arg, !mattered);
  return [{ release, ...found(arg, mattered ? 'silent' : 'stale', messageFor(former), fix) }];
}

export const PARAMETER_TRANSFORMS = byRule(FORMER_PARAMETERS).map((formers): Transform => {
  const [{ name, successor, tools }] = formers;
  const [tool] = tools;
  const treatment = `The argument of ${tool} is renamed or removed in calls, after review where its value mattered.`;
  const description = describe('Parameters', formers, treatment);
  return {
    ...description,
    title: `${tool}: ${description.title}`,
    example: { before: `${tool}(…, ${name}: value)`, after: `${tool}(…${successor ? `, ${successor}: value` : ''})` },
    triggers: formers.flatMap((former) => former.tools.map((called) => `${called}(`)),
    facts: formers.map((former) => `${former.tools[0]}: ${messageFor(former)}`),
    find: (doc) =>
      formers
        .filter((former) => doc.text.includes(former.name))
        .flatMap((former) => callsOf(doc).flatMap((call) => findingIn(doc, call, former))),
  };
});
