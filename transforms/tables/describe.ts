import type { FormerName } from '../../src/catalogue/history.js';
import { releaseSpan } from '../../src/catalogue/releases.js';
import type { Description } from '../../src/engine/transform.js';
import { groupedBy } from '../../src/support/grouped.js';

const MAX_TITLE = 90;

/** The former names that share a `rule`, for each such rule. */
export const byRule = <Former extends FormerName>(names: readonly Former[]): [Former, ...Former[]][] =>
  groupedBy(
    names.filter(({ record }) => record.rule),
    ({ record }) => String(record.rule),
  );

function fateOf({ name, release, successor, alias }: FormerName): string {
  const fate = successor ? `is \`${successor}\`` : 'is gone';
  return `- \`${name}\` ${fate} since ${release}${alias ? ', and still works as an alias' : ''}.`;
}

function titleOf(kind: string, names: readonly FormerName[]): string {
  const successors = new Set(names.map(({ successor }) => successor));
  const [successor] = successors;
  const fate = names.every(({ alias }) => alias) ? 'renamed' : 'gone';
  const subject = `${names.map(({ name }) => `\`${name}\``).join(', ')} ${names.length > 1 ? 'are' : 'is'}`;
  const title = `${subject} ${successor && successors.size === 1 ? `now \`${successor}\`` : fate}`;
  return title.length > MAX_TITLE ? `${kind} that are ${fate}` : title;
}

/** The description of a rule, from its records. `treatment` says what it does with the names. */
export function describe(kind: string, names: readonly FormerName[], treatment: string): Omit<Description, 'example'> {
  const advice = new Set(names.flatMap(({ record }) => record.advice ?? []));
  return {
    id: String(names[0]?.record.rule),
    ...releaseSpan(names.map(({ release }) => release)),
    title: titleOf(kind, names),
    explanation: [names.map(fateOf).join('\n'), ...advice, treatment].join('\n\n'),
  };
}
