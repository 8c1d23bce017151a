import { revise, unrevised } from '../engine/revision.js';
import type { DraftChange } from '../finish/change.js';
import { type OpenDraft, replay, textsAfter } from '../finish/draft.js';
import { type DraftResult, describeChange, editsTo, hasPassed, resultOf } from '../finish/result.js';
import { documentWith } from '../model/document.js';
import { changesOf } from '../plan/run.js';
import { renderChange } from '../report/draft.js';
import type { FileView } from '../report/file.js';
import { renderMenu } from '../report/review.js';
import { counted } from '../report/style.js';
import { renderDiffs } from '../report/text.js';
import { print, questionStyle, reportStyle, tell } from './output.js';
import { askKey, confirm } from './terminal.js';

/** A change over the accepted ones before it; nothing if it builds on one that was declined. */
function viewsOf(change: DraftChange, accepted: readonly DraftChange[], { files }: OpenDraft): FileView[] | undefined {
  const { texts } = replay(
    accepted.filter(({ number }) => number < change.number),
    files,
  );
  const changed = textsAfter(change, texts, files);
  return (
    changed &&
    [...changed].map(([doc, text]) => {
      const path = files
        .copiesOf(doc)
        .map((copy) => copy.path)
        .join(', ');
      const before = documentWith(doc, { path, text: texts.get(doc) ?? files.maskedOf(doc).text });
      // Both texts are masked already.
      return {
        ...revise(unrevised(before), [{ edits: editsTo(before, text) }]),
        changed: [],
        open: [],
        screen: String,
      };
    })
  );
}

/** The accepted changes. Those that are not `asked` count as accepted. */
async function askEach(draft: OpenDraft, asked: readonly DraftChange[]): Promise<DraftChange[]> {
  const answers: boolean[] = [];
  const accepted = (): DraftChange[] =>
    draft.changes.filter((change) => !asked.includes(change) || answers[asked.indexOf(change)]);
  while (answers.length < asked.length) {
    const change = asked[answers.length] as DraftChange;
    const views = viewsOf(change, accepted(), draft);
    const description = describeChange(change) + (views ? '' : ' It builds on a change that you declined.');
    tell(renderChange(views ?? [], `${answers.length + 1} of ${asked.length}`, description, questionStyle()));
    const key = views
      ? await askKey('Apply it? [y]es, [n]o, [a]ll the rest, [b]ack, [q]uit?', ['y', 'n', 'a', 'b', 'q'])
      : await askKey('[n]ext, [b]ack, [q]uit?', ['n', 'b', 'q']);
    if (key === 'q') break;
    if (key === 'b') answers.pop();
    else if (key === 'a') answers.push(...asked.slice(answers.length).map(() => true));
    else answers.push(key === 'y');
  }
  return accepted();
}

/** Shows the diff, and asks what of it to write. Nothing if the user wants nothing written. */
export async function askAboutDraft(
  draft: OpenDraft,
  unsafe: boolean,
  more: (all: DraftResult) => string[],
): Promise<DraftResult | undefined> {
  const all = resultOf(draft, { accepts: () => true, unsafe });
  const flagged = all.changes.filter((change) => !hasPassed(change));
  print([
    ...renderDiffs({ ...all.run, files: all.run.files.map((file) => ({ ...file, preview: file })) }, reportStyle()),
    ...more(all),
    ' ',
  ]);
  const menu = new Map([['a', 'apply all of this']]);
  if (flagged.length > 0)
    menu.set('f', `go through the ${counted(flagged.length, 'flagged change')}, and apply the rest`);
  if (flagged.length > 0) menu.set('p', 'apply only the safe fixes and what passed the guard');
  if (all.changes.length > 0) menu.set('r', "go through all of the model's changes");
  menu.set('q', 'quit; the draft is kept');
  tell(renderMenu(menu, questionStyle()));
  const key = await askKey('What now?', [...menu.keys()]);
  if (key === 'q' || key === 'a') return key === 'a' ? all : undefined;
  if (key === 'p') return resultOf(draft, { accepts: hasPassed, unsafe });
  const accepted = await askEach(draft, key === 'f' ? flagged : all.changes);
  const chosen = resultOf(draft, { accepts: (change) => accepted.includes(change), unsafe });
  const question = `Write ${counted(chosen.changes.length, 'change')} and the safe fixes, in ${counted(changesOf(chosen.run).length, 'file')}?`;
  return (await confirm(question)) ? chosen : undefined;
}
