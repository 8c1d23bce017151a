import { OLD_TEAM_FORM } from '../catalogue/calls.js';
import { TASK_LIST_TOOLS } from '../catalogue/tools.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Document } from '../model/document.js';
import type { Workflow } from '../model/workflow.js';
import { fewOf } from '../support/few.js';
import { GOAL, languageAdvice, STYLE, TEAM_SETUP, TEAM_WALK } from './brief.js';
import { renderState } from './check.js';
import type { OpenDraft } from './draft.js';
import { anyOf, bounded, listed, placesNaming } from './excerpts.js';
import { filesOf, isDone, leftIn } from './jobs.js';
import { renderNewer } from './newer.js';
import {
  ABOUT_TEAMS,
  assignedTo,
  renderWaiting,
  type Surroundings,
  surroundingsOf,
  type Visit,
  workflowsNamed,
} from './scope.js';

const USES_TEAMS = new RegExp(`${OLD_TEAM_FORM.source}|teammate|shutdown_request|${VARIABLES.teams.name}`, 'i');
/** Above this size, `start` gives one workflow at a time. */
const MAX_TOGETHER = 40_000;

/** `path (80 lines, 3 on teams, 1 with an old form)`, so that a model can tell what is worth reading. */
function sized({ path, text }: Document): string {
  const lines = text.trimEnd().split('\n');
  const count = (pattern: RegExp, what: string): string => {
    const { length } = lines.filter((line) => pattern.test(line));
    return length > 0 ? `, ${length} ${what}` : '';
  };
  return `${path} (${lines.length} lines${count(ABOUT_TEAMS, 'on teams')}${count(OLD_TEAM_FORM, 'with an old form')})`;
}

/** Each file once. Those that have no finding and say nothing of teams are only counted. */
function renderFiles(workflows: readonly Workflow[], draft: OpenDraft): string[] {
  const told = new Set<Document>();
  return workflows.flatMap((workflow) => {
    const docs = filesOf([workflow], draft.files);
    const fresh = docs.filter(
      (doc) => !told.has(doc) && (ABOUT_TEAMS.test(doc.text) || draft.findingsIn(doc).length > 0),
    );
    for (const doc of fresh) told.add(doc);
    const rest =
      docs.length > fresh.length ? [`${docs.length - fresh.length} that are listed above or silent on teams`] : [];
    return listed(`Workflow ${workflow.name}`, [...fresh.map(sized), ...rest], 30);
  });
}

function setupOf(own: readonly Document[], others: readonly Document[], draft: OpenDraft): string[] {
  const usesTasks = own.some(({ text }) => anyOf(TASK_LIST_TOOLS).test(text) || /shared task list/i.test(text));
  return [VARIABLES.teams, ...(usesTasks ? [VARIABLES.taskTools] : [])].map(
    ({ name }) =>
      `${name} is needed. Named at: ${fewOf(placesNaming(name, [...own, ...others], draft), 12) || 'no place'}.`,
  );
}

const isOld = ({ text }: Document): boolean => OLD_TEAM_FORM.test(text);

/** The facts of the rules that have findings in `own`, and for a team, those that its files touch on. */
function factsFor({ own, others }: Surroundings, usesTeams: boolean, draft: OpenDraft): Set<string> {
  const ids = new Set(own.flatMap((doc) => draft.findingsIn(doc).map(({ rule }) => rule)));
  if (usesTeams) ids.add('team-create');
  const scripts = others.filter((doc) => doc.kind !== 'markdown' && isOld(doc));
  const applies = (cue: RegExp): boolean => usesTeams && [...own, ...scripts].some(({ text }) => cue.test(text));
  return new Set(
    draft.survey.transforms.flatMap(({ id, facts = [], factsIf = [] }) => [
      ...(ids.has(id) ? facts : []),
      ...factsIf.flatMap(([cue, fact]) => (applies(cue) ? fact : [])),
    ]),
  );
}

/** `isNew` lets each piece of advice through once. */
function renderStart(workflows: readonly Workflow[], draft: OpenDraft, isNew: (text: string) => boolean): string {
  const { own, others } = surroundingsOf(workflows, draft);
  const usesTeams = own.some(({ text }) => USES_TEAMS.test(text));
  const facts = factsFor({ own, others }, usesTeams, draft);
  const worthALook = others
    .filter(({ text }) => !usesTeams || ABOUT_TEAMS.test(text))
    .sort((a, b) => Number(isOld(b)) - Number(isOld(a)));
  return [
    `# Bring these workflows up to Claude Code ${draft.survey.context.target}`,
    ...[GOAL].filter(isNew),
    ...listed('Facts', [...(usesTeams ? [TEAM_SETUP] : []), ...facts].filter(isNew)),
    ...listed('Walk each team workflow, and check', usesTeams ? TEAM_WALK.filter(isNew) : []),
    ...listed('Edit as the author would', [...STYLE, languageAdvice()].filter(isNew)),
    ...renderFiles(workflows, draft),
    ...listed('Settings, hooks, docs and tests around them', worthALook.map(sized), 12),
    ...listed('Set-up', usesTeams ? setupOf(own, others, draft) : []),
    ...renderNewer(own, draft.files),
    ...renderState(own, draft),
  ].join('\n\n');
}

export function start(draft: OpenDraft, { workflow }: { workflow?: string }, visit: Visit): string {
  // A call without a name may come from a new conversation, which has had nothing.
  if (!workflow) visit.said.clear();
  const asked = workflow
    ? workflowsNamed(workflow, draft, visit)
    : assignedTo(visit, draft).filter((one) => !isDone(one, draft));
  if (asked.length === 0) return 'No workflow has a finding that waits for you.';
  const isSmall = (): boolean => asked.length <= 40 && renderStart(asked, draft, () => true).length < MAX_TOGETHER;
  visit.current =
    workflow || isSmall() ? asked : [asked.find((one) => leftIn(one, draft) > 0) ?? (asked[0] as Workflow)];
  const given = visit.current.map(({ name }) => name);
  const text = renderStart(visit.current, draft, (piece) => {
    given.push(piece);
    return !visit.said.has(piece);
  });
  for (const piece of given) visit.said.add(piece);
  return bounded(text, 'Mend these; `check` then gives the next.') + renderWaiting(draft, visit);
}
