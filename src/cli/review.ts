import { isJson } from '../model/document.js';
import { hasFix } from '../plan/outcome.js';
import { type Answer, type Answers, answered, type Step, stepsOf, viewOf } from '../plan/review.js';
import { changesOf, type Run, totalsOf, withOutcomes } from '../plan/run.js';
import { type Key, renderHelp, renderKeys, renderMenu, renderQuestion, renderWriteQuestion } from '../report/review.js';
import { renderOverview, renderTotals } from '../report/summary.js';
import { renderDiffs } from '../report/text.js';
import { edit } from './editor.js';
import { print, questionStyle, reportStyle, tell } from './output.js';
import { askKey, askLine, confirm } from './terminal.js';

/** Scans again after the user's own edit. */
export type Rescan = (run: Run) => Promise<Run>;

async function keyFor(keys: readonly Key[]): Promise<Key> {
  for (;;) {
    const key = await askKey(renderKeys(keys, questionStyle()), keys);
    if (key !== '?') return key;
    tell(renderHelp(keys, questionStyle()));
  }
}

/** Goes through every place as `git add -p` does. */
async function askEach(first: Run, rescan: Rescan): Promise<{ run: Run; steps: Step[]; answers: Answers }> {
  let [run, steps] = [first, stepsOf(first)];
  // Each entry is what one key decided, so that "back" takes back an "all" or a "skip" whole.
  const history: [string, Answer][][] = [];
  for (;;) {
    const answers = new Map(history.flat());
    const open = steps.filter(({ id }) => !answers.has(id));
    let view: ReturnType<typeof viewOf>;
    const step = open.find((candidate) => {
      view = viewOf(candidate, steps, answers, run);
      return view;
    });
    if (!step || !view) return { run, steps, answers };
    tell(renderQuestion({ number: steps.indexOf(step) + 1, of: steps.length, ...view }, questionStyle()));
    const canFix = view.changed.length > 0;
    const isOffered = (key: Key): boolean =>
      'ya'.includes(key) ? canFix : key !== 'i' || !(isJson(step.file.doc) || step.file.doc.locked);
    const key = await keyFor(([...'ynaseibq?'] as Key[]).filter(isOffered));
    const decide = (which: readonly Step[], answer: Answer): void =>
      void history.push(which.map(({ id }) => [id, answer]));
    const rules = new Set(step.findings.filter(hasFix).map(({ rule, fix }) => rule + fix));
    const isAlike = ({ findings }: Step): boolean =>
      findings.some(hasFix) && findings.filter(hasFix).every(({ rule, fix }) => rules.has(rule + fix));
    if (key === 'q') return { run, steps, answers };
    if (key === 'b') history.pop();
    else if (key === 'a') decide(open.filter(isAlike), true);
    else if (key === 's')
      decide(
        open.filter(({ file }) => file === step.file),
        false,
      );
    else if (key === 'i') decide([step], (await askLine('What is your reason for ignoring it?')).trim());
    else if (key !== 'e') decide([step], key === 'y');
    else {
      tell(edit(step.file.doc.file, step.findings[0]?.line ?? 1) ?? '');
      run = await rescan(run);
      steps = stepsOf(run);
    }
  }
}

async function review(first: Run, rescan: Rescan): Promise<{ chosen: Run; ignored: number }> {
  const { run, steps, answers } = await askEach(first, rescan);
  const chosen = withOutcomes(run, (file) => answered(file, steps, answers, run));
  const ignored = steps
    .filter(({ id }) => typeof answers.get(id) === 'string')
    .flatMap(({ findings }) => findings).length;
  return { chosen, ignored };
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
