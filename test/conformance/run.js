// npm run conformance [-- <case or its first part>...]. See docs/conformance.md.
import { missingPrerequisites } from './harness/prerequisites.js';

function stop(...reasons) {
  console.error(['The conformance run cannot start.', ...reasons].join('\n'));
  process.exit(2);
}

const missing = missingPrerequisites();
if (missing.length > 0) stop(...missing);

// Loaded only now, as they count on the prerequisites.
const { CASES } = await import('./cases/index.js');
const { CURRENT, fetchRelease } = await import('./harness/packages.js');
const { runCases, summaryOf, tableOf } = await import('./harness/runner.js');

const asked = process.argv.slice(2);
const answersTo = (name, word) => name === word || name.startsWith(`${word}/`);
const isAsked = (name) => asked.length === 0 || asked.some((word) => answersTo(name, word));

const names = CASES.map(({ name }) => name);
const unknown = asked.filter((word) => !names.some((name) => answersTo(name, word)));
if (unknown.length > 0) stop(`There is no case ${unknown.join(' or ')}. There are:`, ...names);

const cases = CASES.filter(({ name }) => isAsked(name));
await fetchRelease(CURRENT).catch((error) => stop(error.message));

const started = Date.now();
const outcomes = await runCases(cases);
const seconds = Math.round((Date.now() - started) / 1000);

console.log(`\n${tableOf(outcomes)}\n`);
console.log(`${summaryOf(outcomes)} Claude Code ${CURRENT}, ${seconds} s.`);
process.exitCode = outcomes.some(({ result }) => result === 'FAIL') ? 1 : 0;
