import { OLD_TEAM_FORM, TEAM_PARAMETER, TEAM_TOOL } from '../catalogue/calls.js';
import { TASK_LIST_TOOLS } from '../catalogue/tools.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Document } from '../model/document.js';
import { isSerious } from '../model/finding.js';
import type { Workflow } from '../model/workflow.js';
import { hunksBetween } from '../report/hunks.js';
import { counted } from '../report/style.js';
import { UsageError } from '../support/errors.js';
import { GOAL, languageAdvice, STYLE, TEAM_SETUP, TEAM_WALK } from './brief.js';
import type { OpenDraft } from './draft.js';
import {
  anyOf,
  atMost,
  bounded,
  bulleted,
  everyFileOf,
  MAX_RESULT,
  placesIn,
  renderFindings,
  section,
} from './excerpts.js';
import { filesOf, groupsOf, idOf, isDone, shownOf } from './jobs.js';
import { renderNewer } from './newer.js';

const USES_TEAMS = new RegExp(`${OLD_TEAM_FORM.source}|teammate|shutdown_request|${VARIABLES.teams.name}`, 'i');
const ABOUT_TEAMS = /team|SendMessage|subagent_type|チーム|팀|团队|團隊/i;
/** Above this size, `start` gives one workflow at a time. */
const MAX_TOGETHER = 30_000;

/** What a server keeps between calls. */
export interface Visit {
  readonly jobId?: string;
  /** The workflows of the last `start`. */
  current?: readonly Workflow[];
  /** The advice and facts that the model has had. */
  readonly said: Set<string>;
}

/** Where nothing fails, a session of the user's own gets the workflows with harmless findings. */
function assignedTo({ jobId }: Visit, draft: OpenDraft): Workflow[] {
  const { files, survey } = draft;
  const groups = groupsOf(files).filter((group) => jobId === undefined || idOf(group, files) === jobId);
  if (groups.length > 0 || jobId !== undefined) return groups.flat();
  return survey.context.project
    .workflows()
    .filter((one) => filesOf([one], files).some((doc) => draft.openIn(doc).length > 0));
}

function named(name: string, draft: OpenDraft, visit: Visit): Workflow[] {
  const isMeant = (one: Workflow): boolean => [one.name, one.name.slice(1), one.entry?.path].includes(name);
  const found = draft.survey.context.project.workflows().filter(isMeant);
  if (found.length > 0) return found;
  const names = assignedTo(visit, draft).map((one) => one.name);
  throw new UsageError(`There is no such workflow. These need work: ${atMost(40, names).join(', ') || 'none'}.`);
}

/** The files of some workflows, and the others that may have to agree with them. */
function surroundingsOf(workflows: readonly Workflow[], draft: OpenDraft): { own: Document[]; others: Document[] } {
  const own = filesOf(workflows, draft.files);
  const shared = shownOf(
    workflows.flatMap(({ config, setupDocs }) => [...config, ...setupDocs]),
    draft.files,
  );
  const names = workflows.flatMap(({ entry, name }) => (entry ? [name.replace(/.*[/:]/, '')] : []));
  const naming = new RegExp(`[/:\`"'](?:${anyOf(names).source})(?![\\w-])`);
  const groups = groupsOf(draft.files);
  const taken = new Set(filesOf(groups.flat(), draft.files));
  // The docs on teams that name no workflow go with the first.
  const isFirst = groups.length === 0 || workflows.includes(groups[0]?.[0] as Workflow);
  const related = everyFileOf(draft).filter((doc) =>
    naming.test(doc.text) ? ABOUT_TEAMS.test(doc.text) : isFirst && !taken.has(doc) && OLD_TEAM_FORM.test(doc.text),
  );
  return { own, others: [...new Set([...shared, ...related])].filter((doc) => !own.includes(doc)) };
}

/** `path (80 lines, 3 on teams)`, so that a model can tell what is worth reading. */
function sized(doc: Document, draft: OpenDraft): string {
  const lines = (draft.texts.get(doc) ?? doc.text).split('\n');
  const onTeams = lines.filter((line) => ABOUT_TEAMS.test(line)).length;
  const old = lines.filter((line) => OLD_TEAM_FORM.test(line)).length;
  return `${doc.path} (${lines.length} lines${onTeams > 0 ? `, ${onTeams} on teams` : ''}${old > 0 ? `, ${old} with an old form` : ''})`;
}

function renderWorkflow(workflow: Workflow, draft: OpenDraft, listed: Set<Document>): string {
  const docs = filesOf([workflow], draft.files);
  const matters = (doc: Document): boolean => ABOUT_TEAMS.test(doc.text) || draft.findingsIn(doc).length > 0;
  const fresh = docs.filter((doc) => matters(doc) && !listed.has(doc));
  for (const doc of fresh) listed.add(doc);
  const rest =
    docs.length > fresh.length ? [`${docs.length - fresh.length} more, listed above or silent on teams`] : [];
  return `${workflow.name}\n${bulleted([
    ...atMost(
      30,
      fresh.map((doc) => sized(doc, draft)),
    ),
    ...rest,
  ])}`;
}

function renderSetup(docs: readonly Document[], own: readonly Document[], draft: OpenDraft): string {
  const placesOf = (name: string): string[] =>
    docs.flatMap((doc) => placesIn(doc, anyOf([name]), draft).map(({ line }) => `${doc.path}:${line}`));
  const usesTasks = own.some((doc) => anyOf(TASK_LIST_TOOLS).test(draft.texts.get(doc) ?? doc.text));
  const variables = [VARIABLES.teams, ...(usesTasks ? [VARIABLES.taskTools] : [])];
  return bulleted(
    variables.map(
      ({ name }) =>
        `${name} is needed, and named ${atMost(12, placesOf(name)).join(', ').replace(/^./, 'at $&') || 'nowhere'}.`,
    ),
  );
}

/** The findings that are open, and the lines whose safe fix waits for the write. */
function renderOpen(docs: readonly Document[], draft: OpenDraft): string[] {
  const automatic = docs.flatMap((doc) => {
    const lines = new Set(draft.findingsIn(doc).flatMap(({ fix, line }) => (fix === 'safe' ? [line] : [])));
    return lines.size > 0 ? [`${doc.path}: ${[...lines].join(', ')}`] : [];
  });
  const advice = `When the draft is written, a rule deletes the old argument or step on these lines. Leave a plain \`${TEAM_PARAMETER}\` argument to it. Mend a step yourself, with all that refers to it: the rule reads no context.`;
  return [
    ...section(
      'Open findings',
      renderFindings(
        draft,
        docs.map((doc) => [doc, draft.openIn(doc)]),
      ),
    ),
    ...section('Left to the rules', automatic.length > 0 ? `${advice}\n${bulleted(automatic)}` : ''),
  ];
}

function renderChanges({ own }: { own: readonly Document[] }, draft: OpenDraft): string {
  const paths = new Set(own.map(draft.files.pathOf));
  const changes = draft.changes.filter(({ replacements }) => replacements.some(({ path }) => paths.has(path)));
  return bulleted(
    atMost(
      20,
      changes.toReversed().map(({ number, why }) => `${number}: ${why.slice(0, 80)}`),
    ),
  );
}

/** `isNew` lets each piece of advice through once. */
function renderStart(workflows: readonly Workflow[], draft: OpenDraft, isNew: (text: string) => boolean): string {
  const around = surroundingsOf(workflows, draft);
  const { others } = around;
  const usesTeams = around.own.some(({ text }) => USES_TEAMS.test(text));
  const rules = new Set(around.own.flatMap((doc) => draft.findingsIn(doc).map(({ rule }) => rule)));
  if (usesTeams) rules.add('team-create');
  if (usesTeams && others.some((doc) => doc.kind !== 'markdown' && OLD_TEAM_FORM.test(doc.text)))
    rules.add('team-name');
  const facts = draft.survey.transforms.flatMap(({ id, facts: own = [] }) => (rules.has(id) ? own : []));
  const walk = usesTeams ? TEAM_WALK.map((step, index) => `${index + 1}. ${step}`) : [];
  const listed = new Set<Document>();
  const worthALook = others
    .filter(({ text }) => !usesTeams || ABOUT_TEAMS.test(text))
    .sort((a, b) => Number(OLD_TEAM_FORM.test(b.text)) - Number(OLD_TEAM_FORM.test(a.text)));
  return [
    `# Bring these workflows up to Claude Code ${draft.survey.context.target}`,
    ...[GOAL].filter(isNew),
    ...section('Facts', bulleted([...new Set([...(usesTeams ? [TEAM_SETUP] : []), ...facts])].filter(isNew))),
    ...section('Walk each team workflow, and check', walk.filter(isNew).join('\n')),
    ...section('Edit as the author would', bulleted([...STYLE, languageAdvice()].filter(isNew))),
    ...section('Workflows', workflows.map((one) => renderWorkflow(one, draft, listed)).join('\n\n')),
    ...section(
      'Settings, hooks, docs and tests around them',
      bulleted(
        atMost(
          25,
          worthALook.map((doc) => sized(doc, draft)),
        ),
      ),
    ),
    ...section('Set-up', usesTeams ? renderSetup([...around.own, ...around.others], around.own, draft) : ''),
    ...section('Changes that are in the draft already', renderChanges(around, draft)),
    ...renderNewer(around.own, draft.files),
    ...renderOpen(around.own, draft),
  ].join('\n\n');
}

function renderOthers(shown: readonly Workflow[], draft: OpenDraft, visit: Visit): string {
  const waiting = assignedTo(visit, draft).filter(
    (one) => !shown.includes(one) && !visit.said.has(one.name) && !isDone(one, draft),
  );
  const names = atMost(40, [...new Set(waiting.map(({ name }) => name))]).join(', ');
  return names && `\n\nAfter this, call \`start\` with each of these as \`workflow\`: ${names}`;
}

export function start(draft: OpenDraft, { workflow }: { workflow?: string }, visit: Visit): string {
  // A call without a name may come from a new conversation, which has had nothing.
  if (!workflow) visit.said.clear();
  const assigned = assignedTo(visit, draft);
  const waiting = assigned.filter((one) => !isDone(one, draft));
  const asked = workflow ? named(workflow, draft, visit) : waiting;
  if (asked.length === 0) return 'No workflow has a finding that waits for you.';
  const isSmall = (): boolean => asked.length < 12 && renderStart(asked, draft, () => true).length < MAX_TOGETHER;
  visit.current = workflow || isSmall() ? asked : asked.slice(0, 1);
  const given: string[] = visit.current.map(({ name }) => name);
  const text = renderStart(visit.current, draft, (piece) => {
    given.push(piece);
    return !visit.said.has(piece);
  });
  for (const piece of given) visit.said.add(piece);
  return (
    bounded(text, 'Mend these; `check` then gives the next.', MAX_RESULT - 2000) +
    renderOthers(visit.current, draft, visit)
  );
}

/** The old forms on lines that no finding points to, as in a test or a doc. */
function renderLeftovers(docs: readonly Document[], draft: OpenDraft): string {
  const rows = docs.flatMap((doc) => {
    const places = placesIn(doc, OLD_TEAM_FORM, draft);
    const told = places.length > 0 && doc.role === 'live' ? draft.findingsIn(doc) : [];
    const noted = draft.stored.notes.filter(({ path }) => path === draft.files.pathOf(doc));
    return places
      .filter(({ line }) => ![...told, ...noted].some((one) => one.line === line))
      .map(({ line, text }) => `${doc.path}:${line}|${text}`);
  });
  return atMost(30, rows).join('\n');
}

/** What the rules will make of the old team steps that the model has left to them. */
function renderRuleEdits(docs: readonly Document[], draft: OpenDraft): string {
  const hasStep = (doc: Document): boolean =>
    draft.findingsIn(doc).some(({ fix, rule }) => fix === 'safe' && /^team-(?:create|delete)$/.test(rule));
  const rows = docs.filter(hasStep).flatMap((doc) => {
    const text = draft.textOf(doc);
    const hunks = hunksBetween(text, draft.files.settledText(doc, text, draft.rules), 0);
    const steps = hunks.filter(({ lines }) => lines.some((line) => line.startsWith('-') && TEAM_TOOL.test(line)));
    return steps.map(({ oldStart, lines }) => [`${doc.path}:${oldStart}`, ...atMost(12, lines)].join('\n'));
  });
  return atMost(15, rows).join('\n');
}

export function check(draft: OpenDraft, { workflow }: { workflow?: string }, visit: Visit): string {
  const workflows = workflow ? named(workflow, draft, visit) : (visit.current ?? assignedTo(visit, draft));
  const around = surroundingsOf(workflows, draft);
  const open = around.own.flatMap((doc) => draft.openIn(doc));
  const failing = open.filter(isSerious).length;
  const flagged = draft.changes.filter(({ flags }) => flags.length > 0).length;
  const dropped = draft.dropped.map(({ number, why }) => `${number}: ${why}`);
  const text = [
    `Open: ${failing} failing, ${open.length - failing} stale. The draft holds ${counted(draft.changes.length, 'change')} (${flagged} flagged), and ${counted(draft.stored.notes.length, 'question or keep', 'questions and keeps')}.`,
    ...section('Dropped, as the file was edited since', bulleted(atMost(20, dropped))),
    ...section('Latest changes', renderChanges(around, draft)),
    ...renderOpen(around.own, draft),
    ...section(
      'What the rules will write: edit these yourself if that reads wrong',
      renderRuleEdits(around.own, draft),
    ),
    ...section(
      'Other lines with an old form: mend those that are untrue now',
      renderLeftovers([...around.own, ...around.others], draft),
    ),
  ].join('\n\n');
  return bounded(text, 'Mend these, then check again.', MAX_RESULT - 2000) + renderOthers(workflows, draft, visit);
}
