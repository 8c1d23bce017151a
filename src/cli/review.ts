import type { Outcome } from '../engine/migration.js';
import { isChanged, revise, unrevised } from '../engine/revision.js';
import type { RuleHit } from '../model/finding.js';
import type { Plan, PlannedFile } from '../plan/plan.js';
import { renderDiff } from '../report/diff.js';
import { printable } from '../report/sanitize.js';
import { counted, styleFor } from '../report/style.js';
import { groupedBy } from '../support/grouped.js';
import { tell } from './output.js';
import { type Questions, withQuestions } from './terminal.js';

/** One question: findings that share their edits go together. */
interface Step {
  readonly file: PlannedFile;
  readonly hits: readonly [RuleHit, ...RuleHit[]];
}

const ANSWERS = ['yes', 'no', 'all', 'skip', 'back', 'quit'] as const;
const CONTEXT_LINES = 2;

const stepsOf = (plan: Plan): Step[] =>
  plan.files.flatMap((file) => {
    const fixable = file.hits.filter((found) => found.fix.grade !== 'manual');
    const editsOf = (found: RuleHit): string =>
      found.fix.edits.map(({ start, end, text }) => `${start} ${end} ${text}`).join();
    return groupedBy(fixable, editsOf).map((hits) => ({ file, hits }));
  });

/** Goes through the steps as `git add -p` does, and returns the accepted ones. */
async function pickSteps(steps: readonly Step[], questions: Questions): Promise<Step[]> {
  const style = styleFor(process.stderr);
  // Each entry is what one answer decided, so that "back" takes back an "all" or a "skip" whole.
  const history: { decided: Step[]; accepts: boolean }[] = [];
  for (;;) {
    const decided = new Set(history.flatMap((entry) => entry.decided));
    const open = steps.filter((step) => !decided.has(step));
    const [step] = open;
    if (!step) break;
    const [{ rule }] = step.hits;
    tell(
      `\n${style.bold(`Change ${decided.size + 1} of ${steps.length}`)}\n${renderDiff(revise(unrevised(step.file.doc), step.hits), step.hits, style, CONTEXT_LINES)}`,
    );
    const answer = await questions.choose(
      style.bold('Apply? [y]es [n]o [a]ll of this rule [s]kip this file [b]ack [q]uit'),
      ANSWERS,
    );
    if (answer === 'quit') break;
    if (answer === 'back') history.pop();
    else if (answer === 'all')
      history.push({ decided: open.filter((other) => other.hits[0].rule === rule), accepts: true });
    else if (answer === 'skip')
      history.push({ decided: open.filter((other) => other.file === step.file), accepts: false });
    else history.push({ decided: [step], accepts: answer === 'yes' });
  }
  return history.flatMap(({ decided, accepts }) => (accepts ? decided : []));
}

async function review(plan: Plan, questions: Questions): Promise<Outcome[]> {
  const accepted = new Map(
    groupedBy(await pickSteps(stepsOf(plan), questions), (step) => step.file.doc.file).map((steps) => [
      steps[0].file,
      steps.flatMap((step) => step.hits),
    ]),
  );
  // A file in which every fix was declined is left wholly alone.
  const choose = (note: boolean): Promise<Outcome[]> =>
    Promise.all(
      plan.files.map((file) =>
        file.choose(
          accepted.get(file) ?? [],
          note && (accepted.has(file) || file.hits.every((found) => found.fix.grade === 'manual')),
        ),
      ),
    );
  const withNotes = await choose(true);
  const noted = withNotes.flatMap(({ original, closing }) =>
    closing ? [`  ${printable(original.path)}: ${closing.start === closing.end ? 'add' : 'remove'}`] : [],
  );
  if (noted.length === 0) return withNotes;
  tell(
    `\nA short note tells Claude what to do where a file still counts on the\nremoved team tools (cc-migrate explain compat-note):\n${noted.join('\n')}`,
  );
  return (await questions.confirm('Make these changes too?', true)) ? withNotes : choose(false);
}

/** The outcome to write for each of the plan's files; nothing if the user wants nothing written. */
export function askWhatToWrite(
  plan: Plan,
  totals: string,
  showDiff: () => Promise<void>,
): Promise<Outcome[] | undefined> {
  return withQuestions(async (questions) => {
    let outcomes: Outcome[] = [];
    for (let answer = ''; answer !== 'quit' && outcomes.length === 0; ) {
      tell(`${answer && '\n'}${totals}\n`);
      answer = await questions.choose(
        `[a]pply the ${plan.unsafe ? '' : 'safe '}fixes, [r]eview one by one, see the [d]iff, [q]uit?`,
        ['apply', 'review', 'diff', 'quit'],
      );
      if (answer === 'diff') await showDiff();
      if (answer === 'apply') outcomes = plan.files.map((file) => file.outcome);
      if (answer === 'review') outcomes = await review(plan, questions);
    }
    const changed = outcomes.filter(isChanged);
    const fixes = counted(
      changed.reduce((sum, outcome) => sum + outcome.fixed.length + Number(Boolean(outcome.closing)), 0),
      'change',
    );
    if (changed.length > 0 && (await questions.confirm(`Write ${fixes} to ${counted(changed.length, 'file')}?`)))
      return outcomes;
    tell('Nothing was written.');
    return undefined;
  });
}
