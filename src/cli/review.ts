import { isJson } from '../model/document.js';
import { modelCanHelp } from '../plan/for-model.js';
import { hasFix, isSafe } from '../plan/outcome.js';
import {
  type Answer,
  type Answers,
  answered,
  identicalTo,
  SAFE_FIXES,
  type Step,
  stepsOf,
  viewOf,
} from '../plan/review.js';
import { changesOf, type Run, totalsOf, withOutcomes } from '../plan/run.js';
import { renderProblems } from '../report/problems.js';
import { type Question, renderMenu, renderQuestion } from '../report/review.js';
import { counted } from '../report/style.js';
import { renderTotals } from '../report/summary.js';
import { renderDiffs } from '../report/text.js';
import { edit } from './editor.js';
import { print, questionStyle, reportStyle, tell } from './output.js';
import { askKey, askLine, confirm } from './terminal.js';

/** Scans again after the user's own edit. */
type Rescan = () => Run;

const KEYS = {
  y: 'apply this change',
  n: 'leave it as it is, and go on',
  a: 'apply it, and all remaining changes of the same rules',
  o: 'ask about these places one by one',
  s: 'leave the rest of this file',
  e: 'open the place in $EDITOR, then scan again',
  i: 'ignore it from now on, with a comment that gives your reason',
  b: 'take back the last answer',
  q: 'stop, and keep the answers so far',
  '?': 'show this help',
};

type Key = keyof typeof KEYS;

async function askAbout({ change, changed, places }: Question): Promise<Key> {
  const { original } = change;
  const canFix = changed.length > 0;
  const isOffered: Record<string, boolean> = {
    y: canFix,
    a: canFix,
    o: places > 1,
    i: !isJson(original) && !original.locked,
  };
  const menu = Object.entries(KEYS).filter(([key]) => isOffered[key] ?? true);
  const keys = menu.map(([key]) => key as Key);
  const question = canFix ? 'Apply this change?' : 'No fix is offered here. Go on with n.';
  for (;;) {
    const key = await askKey(questionStyle().bold(`${question} [${keys.join()}]`), keys);
    if (key !== '?') return key;
    tell(renderMenu(menu, questionStyle()));
  }
}

/** The first open step that has something to show, with those that are `alike` it. */
function nextQuestion(steps: readonly Step[], answers: Answers, alike: (step: Step, open: Step[]) => Step[]) {
  const open = steps.filter(({ id }) => !answers.has(id));
  for (const step of open) {
    const asked = alike(step, open);
    const here = asked.filter(({ file }) => file === step.file);
    const view = viewOf(step.file, here, steps, answers);
    const elsewhere = asked.filter(({ file }) => file !== step.file).map(({ findings }) => findings[0]);
    const position = { number: steps.indexOf(step) + 1, of: steps.length, places: asked.length };
    if (view) return { step, asked, unanswered: open, question: { ...position, elsewhere, ...view } };
  }
  return undefined;
}

/** The answers that one key gives, for the steps that were asked and perhaps for more of the `open` ones. */
async function answersBy(key: Key, asked: readonly Step[], open: readonly Step[]): Promise<[string, Answer][]> {
  const step = asked[0] as Step;
  if (key === 's') return open.filter(({ file }) => file === step.file).map(({ id }) => [id, false]);
  const answer = key === 'i' ? (await askLine('What is your reason for ignoring it?')).trim() : key === 'y';
  if (key !== 'a') return asked.map(({ id }) => [id, answer]);
  const kindsOf = ({ findings }: Step): string[] => findings.filter(hasFix).map(({ rule, fix }) => rule + fix);
  const accepted = new Set(kindsOf(step));
  const isAlike = (kinds: string[]): boolean => kinds.length > 0 && kinds.every((kind) => accepted.has(kind));
  return open.filter((other) => isAlike(kindsOf(other))).map(({ id }) => [id, true]);
}

interface Choice {
  readonly chosen: Run;
  readonly ignored: number;
}

function choiceBy(answers: Answers, steps: readonly Step[], run: Run): Choice {
  const ignored = steps.flatMap(({ id, findings }) => (typeof answers.get(id) === 'string' ? findings : []));
  return { chosen: withOutcomes(run, (file) => answered(file, steps, answers)), ignored: ignored.length };
}

/** Goes through the places as `git add -p` does. With `takesSafe`, the safe fixes are accepted unasked. */
async function review(first: Run, rescan: Rescan, takesSafe: boolean): Promise<Choice> {
  const stepsFor = (run: Run): Step[] => stepsOf(run).filter(({ findings }) => !takesSafe || !findings.every(isSafe));
  let run = first;
  let steps = stepsFor(run);
  // Each entry is what one key decided, so that "back" takes back an "all" or a "skip" whole.
  const history: [string, Answer][][] = [];
  const given: [string, Answer][] = takesSafe ? [[SAFE_FIXES, true]] : [];
  const apart = new Set<Step>();
  for (;;) {
    const answers = new Map([...given, ...history.flat()]);
    const next = nextQuestion(steps, answers, (step, open) => (apart.has(step) ? [step] : identicalTo(step, open)));
    if (!next) return choiceBy(answers, steps, run);
    const { step, asked, unanswered, question } = next;
    tell(renderQuestion(question, questionStyle()));
    const key = await askAbout(question);
    switch (key) {
      case 'q':
        return choiceBy(answers, steps, run);
      case 'b':
        history.pop();
        break;
      case 'o':
        for (const one of asked) apart.add(one);
        break;
      case 'e':
        tell(edit(step.file.doc.file, step.findings[0].line) ?? '');
        run = rescan();
        steps = stepsFor(run);
        break;
      default:
        history.push(await answersBy(key, asked, unanswered));
    }
  }
}

async function askMenu(run: Run): Promise<string> {
  const style = questionStyle();
  const menu = new Map([
    ['a', `apply the ${run.unsafe ? '' : 'safe '}fixes`],
    ['t', 'take the safe fixes, and review the rest'],
    ['r', 'review every place'],
    ['f', 'finish: your Claude Code mends the rest; asks first'],
    ['d', 'see the diff'],
    ['q', 'quit'],
  ]);
  const { fixed, left } = totalsOf(run);
  if (fixed === 0) menu.delete('a');
  if (fixed === 0 || left === 0) menu.delete('t');
  if (!modelCanHelp(run)) menu.delete('f');
  for (;;) {
    tell([renderProblems(run, false, style), renderTotals(run, false, style), renderMenu(menu, style)]);
    const key = await askKey('What now?', [...menu.keys()]);
    if (key !== 'd') return key;
    print([...renderDiffs(run, reportStyle()), ' ']);
  }
}

/** The run to write; nothing if the user wants nothing written. */
export async function askWhatToWrite(run: Run, rescan: Rescan): Promise<Run | 'finish' | undefined> {
  const key = await askMenu(run);
  if (key === 'f') return 'finish';
  const isReview = key === 'r' || key === 't';
  const { chosen, ignored } = isReview ? await review(run, rescan, key === 't') : { chosen: run, ignored: 0 };
  const files = key === 'q' ? 0 : changesOf(chosen).length;
  const fixes = counted(totalsOf(chosen).fixed, 'finding') + (ignored > 0 ? ` and ignore ${ignored}` : '');
  if (files > 0 && (await confirm(`Fix ${fixes}, in ${counted(files, 'file')}?`))) return chosen;
  tell('Nothing was written.');
  return undefined;
}
