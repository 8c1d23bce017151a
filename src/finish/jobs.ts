import { OLD_TEAM_FORM } from '../catalogue/calls.js';
import type { Document } from '../model/document.js';
import { isSerious } from '../model/finding.js';
import type { Workflow } from '../model/workflow.js';
import { oncePer } from '../support/once.js';
import { sha256 } from '../support/sha256.js';
import type { OpenDraft } from './draft.js';
import type { DraftFiles } from './files.js';
import { newerIn } from './newer.js';

/** The work of one run of a model: workflows that share a failing file, or several small ones. */
export interface Job {
  readonly id: string;
  readonly workflows: readonly Workflow[];
  /** The paths of their files that the model may see. Of identical copies, the first. */
  readonly files: readonly string[];
  readonly characters: number;
  /** How many of their findings failed before the model's changes. */
  readonly failing: number;
  readonly isDone: boolean;
}

/** Those of the documents that a model may see, with identical copies once. */
export function shownOf(docs: readonly Document[], files: DraftFiles): Document[] {
  const visible = docs.flatMap((doc) => files.at(files.pathOf(doc)) ?? []);
  return [...new Set(visible.map(files.firstCopyOf))];
}

export const filesOf = (workflows: readonly Workflow[], files: DraftFiles): Document[] =>
  shownOf(
    workflows.flatMap((workflow) => workflow.files),
    files,
  );

function failingIn(doc: Document, files: DraftFiles): number {
  const { open, current } = files.baseOf(doc);
  return (
    open.filter(({ now }) => isSerious(now) && files.isForModel(current, now, doc)).length + newerIn(doc, files).length
  );
}

const failingOf = (workflows: readonly Workflow[], files: DraftFiles): Document[] =>
  filesOf(workflows, files).filter((doc) => failingIn(doc, files) > 0);

/** The workflows with a failing finding, grouped by the failing files that they share. Worst first. */
function sharingFiles(files: DraftFiles): Workflow[][] {
  const groupOf = new Map<Document, Workflow[]>();
  for (const workflow of files.survey.context.project.workflows()) {
    const met = new Set(failingOf([workflow], files).flatMap((doc) => groupOf.get(doc) ?? []));
    const group = [...met, workflow];
    for (const doc of failingOf(group, files)) groupOf.set(doc, group);
  }
  const weightOf = oncePer((group: Workflow[]) =>
    failingOf(group, files).reduce((sum, doc) => sum + failingIn(doc, files), 0),
  );
  const groups = [...new Set(groupOf.values())].sort((a, b) => weightOf(b) - weightOf(a));
  // A hook and the steps that it watches change together, so failing hooks and settings join the first group that runs under them.
  return groups.filter((group) => {
    const failing = group.some(({ entry }) => entry) ? [] : failingOf(group, files).map(({ file }) => file);
    const runsUnder = ({ entry, config }: Workflow) => entry && config.some(({ file }) => failing.includes(file));
    const host = groups.find((other) => other.some(runsUnder));
    host?.push(...group);
    return !host;
  });
}

/** About what a model mends within the default limit on turns, in characters of work. */
const MAX_WORK = 60_000;

/** A team's file is followed from end to end. In any other, the finding's own lines are enough. */
const workIn = ({ text }: Document): number => (OLD_TEAM_FORM.test(text) ? Math.max(text.length, 8000) : 1500);

/** Small groups share a run, so that the brief is paid for once. */
export const groupsOf: (files: DraftFiles) => Workflow[][] = oncePer((files) => {
  const packs: { workflows: Workflow[]; work: number }[] = [];
  for (const workflows of sharingFiles(files)) {
    const work = failingOf(workflows, files).reduce((sum, doc) => sum + workIn(doc), 0);
    const last = packs.at(-1);
    if (last && last.work + work <= MAX_WORK) {
      last.workflows.push(...workflows);
      last.work += work;
    } else packs.push({ workflows, work });
  }
  return packs.map(({ workflows }) => workflows);
});

/** Two plugins may each have a "/review", so the first file tells them apart. */
const keyOf = (workflow: Workflow, files: DraftFiles): string =>
  workflow.entry ? files.pathOf(workflow.entry) : workflow.name;

export const idOf = (group: readonly Workflow[], files: DraftFiles): string =>
  sha256(group.map((workflow) => keyOf(workflow, files)).join()).slice(0, 8);

export const leftIn = (workflow: Workflow, draft: OpenDraft): number =>
  filesOf([workflow], draft.files).flatMap((doc) => draft.openIn(doc).filter(isSerious)).length;

/** A model has been through it, and nothing more has failed since. */
export const isDone = (workflow: Workflow, draft: OpenDraft): boolean =>
  leftIn(workflow, draft) <= (draft.stored.done[keyOf(workflow, draft.files)] ?? -1);

export const jobsOf = (draft: OpenDraft): Job[] =>
  groupsOf(draft.files).map((workflows) => {
    const docs = filesOf(workflows, draft.files);
    return {
      id: idOf(workflows, draft.files),
      workflows,
      files: docs.map(({ path }) => path),
      characters: docs.reduce((sum, { text }) => sum + text.length, 0),
      failing: docs.reduce((sum, doc) => sum + failingIn(doc, draft.files), 0),
      isDone: workflows.every((workflow) => isDone(workflow, draft)),
    };
  });

/** Records that a model has been through a job to its end, so that no later run sends it again. */
export function markDone(draft: OpenDraft, { workflows }: Pick<Job, 'workflows'>): void {
  draft.refresh().locked(() => {
    // In a large job, a model may end before it has opened every workflow.
    const isUnseen = (doc: Document): boolean => !draft.texts.has(doc) && draft.openIn(doc).some(isSerious);
    const seen = workflows.filter((one) => workflows.length === 1 || !filesOf([one], draft.files).some(isUnseen));
    const left = seen.map((workflow) => [keyOf(workflow, draft.files), leftIn(workflow, draft)]);
    draft.save({ done: { ...draft.stored.done, ...Object.fromEntries(left) } });
  });
}
