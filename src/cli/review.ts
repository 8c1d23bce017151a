import { isJson } from '../model/document.js';
import { hasFix } from '../plan/outcome.js';
import { type Answer, type Answers, answered, type Step, stepsOf, viewOf } from '../plan/review.js';
import { changesOf, type PlannedFile, type Run, totalsOf, withOutcomes } from '../plan/run.js';
import { type Key, renderHelp, renderKeys, renderMenu, renderQuestion, renderWriteQuestion } from '../report/review.js';
import { renderOverview, renderTotals } from '../report/summary.js';
import { renderDiffs } from '../report/text.js';
import { edit } from './editor.js';
import { print, questionStyle, reportStyle, tell } from './output.js';
import { askKey, askLine, confirm } from './terminal.js';

/** Scans again after the user's own edit. */
export type Rescan = () => Promise<Run>;

async function keyFor(keys: readonly Key[]): Promise<Key> {
  for (;;) {
    const key = await askKey(renderKeys(keys, questionStyle()), keys);
    if (key !== '?') return key;
    tell(renderHelp(keys, questionStyle()));
  }
}

function nextQuestion(steps: readonly Step[], answers: Answers, run: Run) {
  for (const [index, step] of steps.entries()) {
    const view = answers.has(step.id) ? undefined : viewOf(step, steps, answers, run);
    if (view) return { step, number: index + 1, of: steps.length, ...view };
  }
  return undefined;
}

function keysFor({ doc }: PlannedFile, canFix: boolean): Key[] {
  const canIgnore = !isJson(doc) && !doc.locked;
  return [...(canFix ? 'yna' : 'n'), ...(canIgnore ? 'sei' : 'se'), ...'bq?'] as Key[];
}

/** The answers that one key gives, for `step` and perhaps for more of the `open` ones. */
async function answersBy(key: Key, step: Step, open: readonly Step[]): Promise<[string, Answer][]> {
  if (key === 'i') return [[step.id, (await askLine('What is your reason for ignoring it?')).trim()]];
  if (key === 's') return open.filter(({ file }) => file === step.file).map(({ id }) => [id, false]);
  if (key !== 'a') return [[step.id, key === 'y']];
  const kindsOf = ({ findings }: Step): string[] => findings.filter(hasFix).map(({ rule, fix }) => rule + fix);
  const accepted = new Set(kindsOf(step));
  const isAlike = (kinds: string[]): boolean => kinds.length > 0 && kinds.every((kind) => accepted.has(kind));
  return open.filter((other) => isAlike(kindsOf(other))).map(({ id }) => [id, true]);
}

/** Goes through every place as `git add -p` does. */
async function askEach(first: Run, rescan: Rescan): Promise<{ run: Run; steps: Step[]; answers: Answers }> {
  let run = first;
  let steps = stepsOf(run);
  // Each entry is what one key decided, so that "back" takes back an "all" or a "skip" whole.
  const history: [string, Answer][][] = [];
  for (;;) {
    const answers = new Map(history.flat());
    const question = nextQuestion(steps, answers, run);
    if (!question) return { run, steps, answers };
    const { step, changed } = question;
    tell(renderQuestion(question, questionStyle()));
    const key = await keyFor(keysFor(step.file, changed.length > 0));
    const open = steps.filter(({ id }) => !answers.has(id));
    if (key === 'q') return { run, steps, answers };
    if (key === 'b') history.pop();
    else if (key === 'e') {
      tell(edit(step.file.doc.file, step.findings[0].line) ?? '');
      run = await rescan();
      steps = stepsOf(run);
    } else history.push(await answersBy(key, step, open));
  }
}

async function review(first: Run, rescan: Rescan): Promise<{ chosen: Run; ignored: number }> {
  const { run, steps, answers } = await askEach(first, rescan);
  const ignored = steps.flatMap(({ id, findings }) => (typeof answers.get(id) === 'string' ? findings : []));
  return { chosen: withOutcomes(run, (file) => answered(file, steps, answers, run)), ignored: ignored.length };
}

/** The run to write; nothing if the user wants nothing written. */
export async function askWhatToWrite(run: Run, rescan: Rescan, more: readonly string[] = []): Promise<Run | undefined> {
  const style = questionStyle();
  const hasModelEdits = run.files.some(({ outcome }) => outcome.edits.length > 0);
  // Nobody should be asked to apply a model's edits unseen.
  print([...(hasModelEdits ? renderDiffs(run, reportStyle()) : []), ...more, more.length > 0 ? ' ' : '']);
  for (;;) {
    tell([...(run.files.length > 5 ? renderOverview(run, false, style) : []), `${renderTotals(run, false, style)}\n`]);
    const key = await askKey(renderMenu(run.unsafe, hasModelEdits), ['a', 'r', 'd', 'q']);
    if (key === 'd') {
      print([...renderDiffs(run, reportStyle()), ' ']);
      continue;
    }
    const { chosen, ignored } = key === 'r' ? await review(run, rescan) : { chosen: run, ignored: 0 };
    const files = key === 'q' ? 0 : changesOf(chosen).length;
    if (files > 0 && (await confirm(renderWriteQuestion(totalsOf(chosen).fixed, ignored, files)))) return chosen;
    tell('Nothing was written.');
    return undefined;
  }
}
