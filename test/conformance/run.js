// npm run conformance [-- <case or its first part>... | drift]. See docs/conformance.md.
import { missingPrerequisites } from './harness/prerequisites.js';

function stop(...reasons) {
  console.error(['The conformance run cannot start.', ...reasons].join('\n'));
  process.exit(2);
}

const missing = missingPrerequisites();
if (missing.length > 0) stop(...missing);

// Loaded only now, as they count on the prerequisites.
const { NEWEST_RELEASE } = await import('../../dist/library/index.js');
const { CASES } = await import('./cases/index.js');
const { driftReport } = await import('./drift/report.js');
const { CURRENT, fetchRelease } = await import('./harness/packages.js');
const { runCases, summaryOf, tableOf } = await import('./harness/runner.js');

if (NEWEST_RELEASE !== CURRENT)
  stop(`The catalogue describes ${NEWEST_RELEASE}, but harness/packages.js pins ${CURRENT}.`);

const asked = process.argv.slice(2);
const answersTo = (name, word) => name === word || name.startsWith(`${word}/`);
const isAsked = (name) => asked.length === 0 || asked.some((word) => answersTo(name, word));

const names = [...CASES.map(({ name }) => name), 'drift'];
const unknown = asked.filter((word) => !names.some((name) => answersTo(name, word)));
if (unknown.length > 0) stop(`There is no case ${unknown.join(' or ')}. There are:`, ...names);

const cases = CASES.filter(({ name }) => isAsked(name));
if (cases.length > 0) await fetchRelease(CURRENT).catch((error) => stop(error.message));

const started = Date.now();
const outcomes = await runCases(cases);
const seconds = Math.round((Date.now() - started) / 1000);

if (outcomes.length > 0) console.log(`\n${tableOf(outcomes)}\n`);
if (isAsked('drift')) console.log(`${await driftReport()}\n`);
if (outcomes.length > 0) console.log(`${summaryOf(outcomes)} Claude Code ${CURRENT}, ${seconds} s.`);
process.exitCode = outcomes.some(({ result }) => result === 'FAIL') ? 1 : 0;
