import { OLD_TEAM_FORM } from '../catalogue/calls.js';
import type { Document } from '../model/document.js';
import type { Workflow } from '../model/workflow.js';
import { UsageError } from '../support/errors.js';
import { fewOf } from '../support/few.js';
import type { OpenDraft } from './draft.js';
import { anyOf, everyFileOf } from './excerpts.js';
import { filesOf, groupsOf, idOf, isDone, shownOf } from './jobs.js';

export const ABOUT_TEAMS = /team|SendMessage|subagent_type|チーム|팀|团队|團隊/i;

/** What a server keeps between calls. */
export interface Visit {
  readonly jobId?: string;
  /** The workflows of the last `start`. */
  current?: readonly Workflow[];
  /** The workflows, advice and facts that the model has had. */
  readonly said: Set<string>;
}

/** Where nothing fails, a session of the user's own gets the workflows with harmless findings. */
export function assignedTo({ jobId }: Visit, draft: OpenDraft): Workflow[] {
  const { files, survey } = draft;
  const groups = groupsOf(files).filter((group) => jobId === undefined || idOf(group, files) === jobId);
  if (groups.length > 0 || jobId !== undefined) return groups.flat();
  const hasOpen = (doc: Document): boolean => draft.openIn(doc).length > 0;
  return survey.context.project.workflows().filter((one) => filesOf([one], files).some(hasOpen));
}

/** Names the workflows that the model has still to ask for. */
export function renderWaiting(draft: OpenDraft, visit: Visit): string {
  const waiting = assignedTo(visit, draft).filter((one) => !visit.said.has(one.name) && !isDone(one, draft));
  const names = fewOf([...new Set(waiting.map(({ name }) => name))], 40);
  return names && `\n\nThese wait; call \`start\` with each as \`workflow\`: ${names}`;
}

export function workflowsNamed(name: string, draft: OpenDraft, visit: Visit): Workflow[] {
  const isMeant = (one: Workflow): boolean => [one.name, one.name.slice(1), one.entry?.path].includes(name);
  const found = draft.survey.context.project.workflows().filter(isMeant);
  if (found.length === 0) throw new UsageError(`There is no such workflow.${renderWaiting(draft, visit)}`);
  return found;
}

/** The files of some workflows, and the others that may have to agree with them. */
export type Surroundings = Record<'own' | 'others', Document[]>;

export function surroundingsOf(workflows: readonly Workflow[], draft: OpenDraft): Surroundings {
  const own = filesOf(workflows, draft.files);
  const shared = workflows.flatMap(({ config, setupDocs }) => [...config, ...setupDocs]);
  const names = workflows.flatMap(({ entry, name }) => (entry ? [name.replace(/.*[/:]/, '')] : []));
  const naming = new RegExp(`[/:\`"'](?:${anyOf(names).source})(?![\\w-])`);
  const failing = groupsOf(draft.files).flat();
  const taken = new Set(filesOf(failing, draft.files));
  // The docs on teams that name no workflow go with the first.
  const isFirst = !failing[0] || workflows.includes(failing[0]);
  const related = everyFileOf(draft).filter((doc) =>
    naming.test(doc.text) ? ABOUT_TEAMS.test(doc.text) : isFirst && !taken.has(doc) && OLD_TEAM_FORM.test(doc.text),
  );
  return { own, others: shownOf([...shared, ...related], draft.files).filter((doc) => !own.includes(doc)) };
}
