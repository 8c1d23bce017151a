import { basename } from 'node:path';
import { type Document, isScript } from '../model/document.js';
import { type Finding, isSerious, worstFirst } from '../model/finding.js';
import { textOf } from '../model/range.js';
import { findingsOf } from '../plan/outcome.js';
import type { Run } from '../plan/run.js';
import type { Survey } from '../plan/survey.js';
import { fewOf } from '../support/few.js';
import { groupedBy } from '../support/grouped.js';
import { inFrontmatter } from '../syntax/frontmatter.js';
import { blockAt } from '../syntax/outline.js';
import { commandOf } from '../workspace/workflows.js';
import { sanitized } from './sanitize.js';
import { counted, fitting, type Style, wrapped } from './style.js';

/** A finding with the text that it is placed in. */
export type Located = Finding & { readonly doc: Document; readonly survey: Survey };

type Group = [Located, ...Located[]];

/** Before a write, every finding. After it, those that are left, at their new lines. */
export const locatedIn = (run: Run, isWritten: boolean): Located[] =>
  run.files.flatMap(({ doc, outcome, survey }) => {
    if (!isWritten) return findingsOf(outcome).map((finding) => ({ doc, survey, ...finding }));
    const open = outcome.open.filter(({ reported }) => survey.isShown(reported));
    return open.map(({ now }) => ({ doc: outcome.current, survey, ...now }));
  });

export const placeOf = ({ path, line }: Pick<Finding, 'path' | 'line'>): string => `${path}:${line}`;

const firstSentence = (message: string): string => message.replace(/(?<=\.) .*/s, '');

/** What messages about one fact share, whatever names they quote: `No agent is named "a", so …` and `… "b", so …`. */
function factOf({ rule, message }: Finding): string {
  const cause = firstSentence(message).replace(/, so .*|\.$/, '');
  const words = cause.replace(/`[^`]*`|"[^"]*"|\S+/g, (word) => (/[`"\d/_]/.test(word) ? '' : word));
  return words === cause ? cause : `${rule} ${words}`;
}

/** E.g. "Phase 2", "ステップ2" or "2. Review", but not "3 ways to review". */
const NUMBERED_HEADING = /^[^\p{L}\d]*(?:(step|phase|stage) |ステップ ?|(?=[\d.]+[.:)]))(\d+(?:\.\d+)*)/iu;

/** "step 2" below "## Step 2: Review" or in an item "2.", and else the line. */
function stepOf({ doc, start, line }: Located): string {
  let block = blockAt(doc, start);
  const heading = block?.type === 'heading' ? block : block?.heading;
  const [, word = 'step', number] = NUMBERED_HEADING.exec(heading ? textOf(doc, heading) : '') ?? [];
  if (number) return `${word.toLowerCase()} ${number}`;
  while (block?.parent) block = block.parent;
  return /^\d/.test(block?.marker ?? '') ? `step ${block?.marker.slice(0, -1)}` : `line ${line}`;
}

const isEntry = ({ doc }: Located): boolean => doc.definition === 'command' || doc.definition === 'skill';

/** The workflow that a failing step stops, as "/review", and where: "at step 2", or "in checks.md". */
function stopOf(finding: Located): { name: string; where: string }[] {
  const { doc, impact, start, survey } = finding;
  const { project } = survey.context;
  if (impact !== 'error' || doc.kind !== 'markdown' || inFrontmatter(doc, start)) return [];
  if (isEntry(finding)) return [{ name: commandOf(doc, project), where: `at ${stepOf(finding)}` }];
  const entry = project.skillOf(doc);
  return entry ? [{ name: commandOf(entry, project), where: `in ${basename(doc.path)}` }] : [];
}

function kindOf({ doc }: Located): string {
  if (isScript(doc)) return /(?:^|\/)hooks\//.test(doc.path) ? 'hook script' : 'script';
  return doc.definition ?? (doc.kind === 'settings' ? 'settings file' : 'file');
}

/** `phrase` is the rule's own wording for several files, if it has one. */
function sentenceOf(findings: Group, phrase: string | undefined): string {
  const firsts = groupedBy(findings, ({ path }) => path).map(([first]) => first);
  const kinds = new Set(firsts.map(kindOf));
  const files = counted(firsts.length, kinds.size === 1 ? kindOf(findings[0]) : 'file');
  if (phrase && firsts.length > 1) return `${files} ${phrase}.`;
  const fact = firstSentence(findings[0].message);
  const stops = (firsts.some(isEntry) ? firsts.filter(isEntry) : firsts).flatMap(stopOf);
  const [stop, second, ...others] = groupedBy(stops, ({ name }) => name).map(([first]) => first);
  if (!stop) return `In ${files}: ${fact}`;
  const subjects = [
    `${stop.name} stops ${stop.where}`,
    second && `${second.name} ${second.where}`,
    others.length > 0 && `and ${others.length} more`,
  ];
  return `${subjects.filter(Boolean).join(', ')}: ${fact}`;
}

/** One line for each fact that breaks something, worst first. What holds back other fixes comes before all. */
export function problemsIn(located: readonly Located[], { survey }: Run, most: number): string[] {
  const phrases = new Map(survey.transforms.map(({ id, problem }) => [id, problem]));
  const keyOf = (finding: Finding): string => phrases.get(finding.rule) ?? `${finding.impact} ${factOf(finding)}`;
  const blocks = (group: Group): number => Number(group.some(({ blocksOthers }) => blocksOthers));
  const entriesFirst = (a: Located, b: Located): number => Number(isEntry(b)) - Number(isEntry(a));
  return groupedBy(located.filter(isSerious).sort(entriesFirst).sort(worstFirst), keyOf)
    .sort((a, b) => blocks(b) - blocks(a) || worstFirst(a[0], b[0]) || b.length - a.length)
    .map((group, index) => {
      const { rule } = group[0];
      // Those past `most` are only counted, so their files need no outline.
      const sentence = index < most ? sentenceOf(group, phrases.get(rule)) : '';
      return sanitized(`${sentence.slice(0, 300)} (${rule}, at ${fewOf(group.map(placeOf), 1)})`);
    });
}

export function harmlessIn(located: readonly Finding[]): string {
  const harmless = located.filter((finding) => !isSerious(finding));
  const rules = groupedBy(harmless, ({ rule }) => rule).sort((a, b) => b.length - a.length);
  const names = fewOf(
    rules.map(([{ rule }]) => rule),
    4,
  );
  return names && `${counted(harmless.length, 'finding is', 'findings are')} harmless today: ${names}.`;
}

/** With its heading and last lines, the list fits the 2 KB that some programs show of an output. */
const LIST_BYTES = 1700;
const MOST_LISTED = 16;

export function renderProblems(run: Run, isWritten: boolean, style: Style): string {
  const located = locatedIn(run, isWritten);
  const unchecked = run.skipped.filter(({ loaded }) => loaded).map(({ path }) => sanitized(path));
  const problems = problemsIn(located, run, MOST_LISTED);
  const title = `${counted(problems.length, 'problem')}${isWritten ? ' left' : ''} on Claude Code ${run.survey.context.target}`;
  const lines = fitting(
    problems.map((problem) => `- ${problem}`),
    LIST_BYTES,
    MOST_LISTED,
  );
  const harmless = harmlessIn(located);
  return [
    unchecked.length > 0 && wrapped(`Skipped, although Claude Code may load it: ${fewOf(unchecked, 1)}.`, '', style),
    problems.length > 0 && style.bold(style.red(title)),
    ...lines.map((line) => wrapped(line, '  ', style).trimStart()),
    harmless &&
      wrapped(problems.length + unchecked.length > 0 ? harmless : `Nothing is broken. ${harmless}`, '', style),
  ]
    .filter(Boolean)
    .join('\n');
}
