import { revise, unrevised } from '../engine/revision.js';
import type { DraftChange } from '../finish/change.js';
import { type OpenDraft, replay, textsAfter } from '../finish/draft.js';
import { type DraftResult, describeChange, editsTo, hasPassed, resultOf } from '../finish/result.js';
import { documentWith } from '../model/document.js';
import { changesOf, type Run } from '../plan/run.js';
import type { FileView } from '../report/file.js';
import { renderMenu, renderPlace } from '../report/review.js';
import { sanitized } from '../report/sanitize.js';
import { counted, type Style, wrapped } from '../report/style.js';
import { renderDiffs } from '../report/text.js';
import { questionStyle, tell } from './output.js';
import { askKey, confirm } from './terminal.js';

/** Exactly what a write would do, with no preview of other fixes. */
export const renderWrite = (run: Run, style: Style): string[] =>
  renderDiffs({ ...run, files: run.files.map((file) => ({ ...file, preview: file })) }, style);

/** A change over the accepted ones before it; nothing if it builds on one that was declined. */
function viewsOf(change: DraftChange, accepted: readonly DraftChange[], { files }: OpenDraft): FileView[] {
  const earlier = accepted.filter(({ number }) => number < change.number);
  const { texts } = replay(earlier, files);
  return [...(textsAfter(change, texts, files) ?? [])].map(([doc, text]) => {
    const paths = files.copiesOf(doc).map(({ path }) => path);
    const before = documentWith(doc, { path: paths.join(', '), text: texts.get(doc) ?? files.maskedOf(doc).text });
    const revision = revise(unrevised(before), [{ edits: editsTo(before, text) }]);
    // Both texts are masked already.
    return { ...revision, changed: [], open: [], screen: String };
  });
}

/** The accepted changes. Those that are not `asked` count as accepted. */
async function askEach(draft: OpenDraft, asked: readonly DraftChange[]): Promise<DraftChange[]> {
  const style = questionStyle();
  const answers: boolean[] = [];
  const accepted = (): DraftChange[] =>
    draft.changes.filter((change) => !asked.includes(change) || answers[asked.indexOf(change)]);
  while (answers.length < asked.length) {
    const change = asked[answers.length] as DraftChange;
    const views = viewsOf(change, accepted(), draft);
    const fits = views.length > 0;
    const reason = describeChange(change) + (fits ? '' : ' It builds on a change that you declined.');
    tell([
      ...views.map((view) => renderPlace(view, `${answers.length + 1} of ${asked.length}`, style)),
      style.cyan(wrapped(sanitized(reason), '', style)),
    ]);
    const key = fits
      ? await askKey('Apply it? [y]es, [n]o, [a]ll the rest, [b]ack, [q]uit?', ['y', 'n', 'a', 'b', 'q'])
      : await askKey('[n]ext, [b]ack, [q]uit?', ['n', 'b', 'q']);
    if (key === 'q') break;
    if (key === 'b') answers.pop();
    else if (key === 'a') answers.push(...asked.slice(answers.length).map(() => true));
    else answers.push(key === 'y');
  }
  return accepted();
}

/** Asks what of `all` to write. Nothing if the user wants nothing written. */
export async function askAboutDraft(draft: OpenDraft, all: DraftResult): Promise<DraftResult | undefined> {
  const { unsafe } = all.run;
  const flagged = all.changes.filter((change) => !hasPassed(change));
  const menu = new Map([['a', 'apply the diff above']]);
  if (flagged.length > 0) {
    menu.set('f', `go through the ${counted(flagged.length, 'flagged change')}, and apply the rest`);
    menu.set('p', 'apply only the safe fixes and what passed the guard');
  }
  if (all.changes.length > 0) menu.set('r', "go through all of the model's changes");
  menu.set('q', 'quit; the draft is kept');
  tell(renderMenu(menu, questionStyle()));
  const key = await askKey('What now?', [...menu.keys()]);
  if (key === 'q') return undefined;
  if (key === 'a') return all;
  if (key === 'p') return resultOf(draft, { accepts: hasPassed, unsafe });
  const accepted = await askEach(draft, key === 'f' ? flagged : all.changes);
  const chosen = resultOf(draft, { accepts: (change) => accepted.includes(change), unsafe });
  const question = `Write ${counted(chosen.changes.length, 'change')} and the safe fixes, in ${counted(changesOf(chosen.run).length, 'file')}?`;
  return (await confirm(question)) ? chosen : undefined;
}
