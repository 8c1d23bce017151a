import { OLD_TEAM_FORM, TEAM_PARAMETER, TEAM_TOOL } from '../catalogue/calls.js';
import type { Document } from '../model/document.js';
import { isSerious } from '../model/finding.js';
import { hunksBetween } from '../report/hunks.js';
import type { OpenDraft } from './draft.js';
import { atMost, bounded, listed, placesIn, renderFindings, section } from './excerpts.js';
import { assignedTo, renderWaiting, surroundingsOf, type Visit, workflowsNamed } from './scope.js';

const LEFT_TO_RULES = `Left to the rules\n\nAt the write, a rule deletes the old argument or step on these lines. Leave a plain \`${TEAM_PARAMETER}\` argument to it. Mend a step yourself, with all that refers to it: the rule reads no context.`;

/** The latest changes to some files, their open findings, and the lines whose safe fix waits for the write. */
export function renderState(docs: readonly Document[], draft: OpenDraft): string[] {
  const paths = new Set(docs.map(draft.files.pathOf));
  const changes = draft.changes.filter(({ replacements }) => replacements.some(({ path }) => paths.has(path)));
  const reasons = changes.toReversed().map(({ number, why }) => `${number}: ${why.slice(0, 80)}`);
  const automatic = docs.flatMap((doc) => {
    const lines = new Set(draft.findingsIn(doc).flatMap(({ fix, line }) => (fix === 'safe' ? [line] : [])));
    return lines.size > 0 ? [`${doc.path}: ${[...lines].join(', ')}`] : [];
  });
  const open = renderFindings(draft, docs, (doc) => draft.openIn(doc));
  return [
    ...listed('Changes so far in these files', reasons, 20),
    ...section('Open findings', open),
    ...listed(LEFT_TO_RULES, automatic),
  ];
}

/** The old forms on lines that no finding points to, as in a test or a doc. */
function leftoversIn(doc: Document, draft: OpenDraft): string[] {
  const places = placesIn(doc, OLD_TEAM_FORM, draft);
  const found = places.length > 0 && doc.role === 'live' ? draft.findingsIn(doc) : [];
  const told = new Set([...found.map(({ line }) => line), ...draft.notedLinesOf(doc)]);
  return places.flatMap(({ line, text }) => (told.has(line) ? [] : [`${doc.path}:${line}|${text}`]));
}

/** What the rules will make of the old team steps that the model has left to them. */
function ruleEditsIn(doc: Document, draft: OpenDraft): string[] {
  if (!draft.findingsIn(doc).some(({ fix }) => fix === 'safe')) return [];
  const text = draft.textOf(doc);
  return hunksBetween(text, draft.files.settledText(doc, text, draft.rules), 1)
    .filter(({ lines }) => lines.some((line) => line[0] === '-' && TEAM_TOOL.test(line)))
    .map(({ oldStart, lines }) => [`${doc.path}:${oldStart}`, ...atMost(20, lines)].join('\n'));
}

export function check(draft: OpenDraft, { workflow }: { workflow?: string }, visit: Visit): string {
  const workflows = workflow ? workflowsNamed(workflow, draft, visit) : (visit.current ?? assignedTo(visit, draft));
  const { own, others } = surroundingsOf(workflows, draft);
  const open = own.flatMap((doc) => draft.openIn(doc));
  const failing = open.filter(isSerious).length;
  const dropped = draft.dropped.map(({ number, why }) => `${number}: ${why}`);
  const ruleEdits = own.flatMap((doc) => ruleEditsIn(doc, draft));
  const leftovers = [...own, ...others].flatMap((doc) => leftoversIn(doc, draft));
  const sections = [
    `Open: ${failing} failing, ${open.length - failing} stale. Changes in the draft: ${draft.changes.length}.`,
    ...listed('Dropped, as the file was edited since', dropped, 20),
    ...renderState(own, draft),
    ...listed('What the rules will write: edit it yourself if that reads wrong', ruleEdits, 15),
    ...listed('Other lines with an old form: mend those that are untrue now', leftovers, 15),
  ];
  return (
    bounded(sections.join('\n\n'), 'Mend these, then check again.') + (visit.current ? renderWaiting(draft, visit) : '')
  );
}
