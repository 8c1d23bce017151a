import { type Finding, worstFirst } from '../model/finding.js';
import { changesOf, type Run, totalsOf } from '../plan/run.js';
import { fewOf } from '../support/few.js';
import { groupedBy } from '../support/grouped.js';
import { harmlessIn, locatedIn, placeOf, problemsIn } from './problems.js';
import { sanitized } from './sanitize.js';
import { counted, fitting } from './style.js';

/** GitHub takes 65,536 characters for a pull request, and there are six lists. */
const LIST_BYTES = 10_000;
const MOST_PROBLEMS = 40;
const PLAIN_WORD = /^(?:\p{L}+(?:['-]\p{L}+)*|\d{1,4}(?:\.\d{1,4})*)$/u;

function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const ticks = '`'.repeat(longest + 1);
  return longest > 0 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

/** GitHub brings `@name`, `#1` and addresses to life even when they are escaped, so all but plain words become code. */
const asText = (text: string): string =>
  sanitized(text.slice(0, 2000)).replace(/(?:`[^`]*`|\S)+/g, (token) => {
    const [, open, word = '', close] = /^(\(?)(.+?)([.,;:)]*)$/s.exec(token) ?? [];
    return PLAIN_WORD.test(word) ? token : `${open}${code(word.replace(/^`([^`]+)`$/, '$1'))}${close}`;
  });

function section(title: string, items: readonly string[], marker = '-', most?: number): string {
  const marked = items.map((item) => `${marker} ${asText(item)}`);
  const lines = fitting(marked, LIST_BYTES, most);
  return lines.length > 0 ? `### ${title}\n\n${lines.join('\n')}` : '';
}

/** One item for each message, with its first places. */
const itemsOf = (findings: readonly Finding[], place: (finding: Finding) => string): string[] =>
  groupedBy(findings, ({ message }) => message).map((same) => {
    const places = [...new Set(same.map((finding) => `\`${place(finding)}\``))];
    return `${same[0].message} In ${fewOf(places, 5)} (${same[0].rule}).`;
  });

/** The text of a pull request. */
export function renderMarkdown(run: Run, isWritten: boolean): string[] {
  const { fixed, left } = totalsOf(run);
  const all = locatedIn(run, false);
  const open = isWritten ? locatedIn(run, true) : run.files.flatMap(({ outcome }) => outcome.left);
  const made = run.files.flatMap(({ outcome }) => [...outcome.edits, ...outcome.fixed]);
  const changes = itemsOf(made.sort(worstFirst), ({ path }) => path);
  const asked = run.files.flatMap(({ replies = [] }) => replies).filter(({ kind }) => kind === 'ask');
  const questions = new Set(asked.map(({ path, text }) => `\`${path}\`: ${text}`));
  const skipped = run.skipped.map(({ path, reason }) => `\`${path}\`: ${reason}.`);
  const fixes = `${isWritten ? 'fixed' : 'can fix'} ${fixed} of ${counted(fixed + left, 'finding')}, in ${counted(changesOf(run).length, 'file')}`;
  return [
    `## Claude Code ${run.survey.context.target}`,
    `cc-migrate ${all.length + made.length > 0 ? fixes : `found nothing to migrate in ${counted(run.survey.scanned, 'file')}`}.`,
    section(`What ${isWritten ? 'was' : 'is'} broken`, problemsIn(all, run, MOST_PROBLEMS), '-', MOST_PROBLEMS),
    harmlessIn(all),
    section(`What ${isWritten ? 'changed' : 'would change'}, and why`, changes),
    section('What needs a look', itemsOf(open.sort(worstFirst), placeOf), '- [ ]'),
    section('Questions for the author', [...questions], '- [ ]'),
    section('Not checked', skipped),
    section('Notes', run.remarks),
  ];
}
