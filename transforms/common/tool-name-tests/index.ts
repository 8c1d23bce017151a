import { isScript } from '../../../src/model/document.js';
import { indexAt } from '../../../src/model/range.js';
import { usesSdk } from '../../../src/syntax/sdk.js';
import { matchesInCode, namesFor } from '../hook-input.js';
import { type Document, type Draft, found, MANUAL, safe } from '../kit.js';
import { pythonTests } from './python.js';
import { scriptTests } from './script.js';
import { shellTests } from './shell.js';
import { type NameTest, TOOL_NAME } from './test.js';

/** Whether code holds the name as a whole string or pattern. */
export const holdsName = (doc: Document, name: string): boolean =>
  doc.text.includes(name) &&
  matchesInCode(doc, new RegExp(String.raw`(?:["'|(^]|^\s*|=~? )${name}(?:\\?["']|\||\)|\$| \])`)).length > 0;

/** `[[ $tool =~ ^Task$ ]]`, `/^Task$/.test(tool)` or a jq filter. Only the name is in the range. */
function testsByPattern(doc: Document, name: string): NameTest[] {
  const subject = `\\b${namesFor(doc, TOOL_NAME)}\\b`;
  const after = String.raw`(?<=${subject}[\\"'}\])]{0,4} ?(?:=~|[!=]==?|\| ?grep(?: -\w+)*) ?[\\"'^(]{0,5}(?:\w+\|){0,20})${name}\b`;
  const before = String.raw`(?<=[/"'^(|])${name}(?=[|)$][^ ]{0,80}(?:\.test\(|["'], )[\w.]*${subject})`;
  return matchesInCode(doc, new RegExp(`(?=${name})(?:${after}|${before})`)).map(({ start, end }) => ({ start, end }));
}

/** The places where a hook, or code that uses the Agent SDK, tests whether a tool has this name. */
export function toolNameTests(doc: Document, name: string): NameTest[] {
  const isOurs = isScript(doc) && (doc.role === 'live' || usesSdk(doc));
  if (!isOurs || !new RegExp(`${TOOL_NAME}|tool_use`).test(doc.text) || !holdsName(doc, name)) return [];
  const inLanguage = doc.kind === 'shell' ? shellTests : doc.kind === 'python' ? pythonTests : scriptTests;
  const parsed = inLanguage(doc, name).sort((a, b) => a.start - b.start);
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
  const fix = edits.length === tests.length ? { ...safe(), edits } : MANUAL;
  return tests.map((test) => found(test, 'silent', message, fix));
}
