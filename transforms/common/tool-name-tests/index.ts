import { isScript, type Kind } from '../../../src/model/document.js';
import { indexAt } from '../../../src/model/range.js';
import { usesSdk } from '../../../src/syntax/sdk.js';
import { matchesInCode, namesFor } from '../hook-input.js';
import { type Document, type Draft, found, MANUAL, safe } from '../kit.js';
import { pythonTests } from './python.js';
import { scriptTests } from './script.js';
import { shellTests } from './shell.js';
import { type NameTest, TOOL_NAME } from './test.js';

const PARSED_TESTS: Partial<Record<Kind, typeof scriptTests>> = { shell: shellTests, python: pythonTests };

/** The lines of code that hold the name as a whole string or pattern. Only the name is in the range. */
const literalsOf = (doc: Document, name: string): ReturnType<typeof matchesInCode> =>
  doc.text.includes(name)
    ? matchesInCode(
        doc,
        new RegExp(String.raw`${name}(?<=(?:["'(^]|^\s*|[=|]~? *|\bin )${name})(?=\\?["']|\$| *(?:[|)&;\]]|-[ao] |$))`),
      )
    : [];

export const holdsName = (doc: Document, name: string): boolean => literalsOf(doc, name).length > 0;

/** `[[ $tool =~ ^Task$ ]]`, a jq filter, a table of handlers: the name on one line with the tool's. */
function testsByPattern(doc: Document, name: string): NameTest[] {
  const subject = new RegExp(`\\b${namesFor(doc, TOOL_NAME)}\\b`);
  const compares = doc.kind === 'shell' ? /=|grep/ : /[!=]=|\.(?:test|match|search|get)\(/;
  return literalsOf(doc, name)
    .filter(({ line: { text } }) => text.length < 500 && subject.test(text) && compares.test(text))
    .map(({ start, end }) => ({ start, end }));
}

/** The places where a hook, or code that uses the Agent SDK, tests whether a tool has this name. */
export function toolNameTests(doc: Document, name: string): NameTest[] {
  const isOurs = isScript(doc) && (doc.role === 'live' || usesSdk(doc));
  if (!isOurs || !new RegExp(`${TOOL_NAME}|tool_use`).test(doc.text) || !holdsName(doc, name)) return [];
  const parsed = (PARSED_TESTS[doc.kind] ?? scriptTests)(doc, name).sort((a, b) => a.start - b.start);
  return [
    ...parsed,
    ...testsByPattern(doc, name).filter(({ start }) => start >= (parsed[indexAt(parsed, start)]?.end ?? 0)),
  ];
}

/** Hooks get the current name of a renamed tool, so a test for the old one alone is never true. Both are accepted afterwards. */
export function renamedToolTests(doc: Document, old: string, current: string): Draft[] {
  const tests = holdsName(doc, current) ? [] : toolNameTests(doc, old);
  const message = `Claude Code now reports this tool as "${current}", so a test for "${old}" is never true. Accept both names.`;
  // A script that names the new tool counts as mended, so its tests are mended together or not at all.
  const edits = tests.flatMap(({ widen }) => widen?.(current) ?? []);
  // After the test, `LIMITS[tool]` would fail in a table that has only the old name.
  const isKey =
    tests.length > 0 &&
    matchesInCode(doc, new RegExp(`[{,]\\s*["']?${old}["']?:|^\\s*["']${old}["']:|\\[["']?${old}["']?\\]=`)).length > 0;
  const fix = edits.length === tests.length && !isKey ? { ...safe(), edits } : MANUAL;
  return tests.map((test) => found(test, 'silent', message, fix));
}
