import { availableParallelism } from 'node:os';

const EFFECT_SEEN = 'effect seen';
/** The kinds whose pass says less. */
const PASSED = { weaker: 'effect not seen', guard: 'guard' };

/** Where in cases/ it failed, as a bare assertion says little. */
const placeOf = (error) => /cases\/[\w-]+\.js:\d+/.exec(error.stack)?.[0] ?? '';

async function outcomeOf(one) {
  try {
    await one.run();
    const result = PASSED[one.kind] ?? EFFECT_SEEN;
    console.log(`pass  ${one.name}  (${result})`);
    return { ...one, result };
  } catch (error) {
    console.log(`FAIL  ${one.name}  ${placeOf(error)}\n${error.message.slice(0, 4000).replace(/^/gm, '      ')}`);
    return { ...one, result: 'FAIL' };
  }
}

/** Runs a few cases at a time, and gives the outcomes in the order of the cases. */
export async function runCases(cases) {
  const outcomes = [];
  const queue = cases.entries();
  async function work() {
    for (const [index, one] of queue) outcomes[index] = await outcomeOf(one);
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), 4) }, work));
  return outcomes;
}

export const tableOf = (outcomes) =>
  [
    ['Case', 'Kind', 'What it shows', 'Result'],
    ['---', '---', '---', '---'],
    ...outcomes.map(({ name, kind, shows, result }) => [name, kind, shows, result]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

export function summaryOf(outcomes) {
  const count = (wanted) => outcomes.filter(({ result }) => result === wanted).length;
  const passes = [EFFECT_SEEN, ...Object.values(PASSED)].map((result) => `${result}: ${count(result)}`);
  return `${outcomes.length - count('FAIL')} passed (${passes.join(', ')}) and ${count('FAIL')} failed.`;
}
