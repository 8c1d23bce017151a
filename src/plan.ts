import { resolve } from 'node:path';
import { compatNote, RULES, TRANSFORMS } from '../transforms/index.js';
import { type Finding, type RuleHit, toFinding, worstFirst } from './engine/finding.js';
import { inspect } from './engine/inspect.js';
import { close, type Outcome, type Rules, settle } from './engine/migration.js';
import { isChanged } from './engine/revision.js';
import { checkIds, checkRelease, type SelectionOptions, select } from './engine/selection.js';
import { causeOf, UsageError } from './errors.js';
import type { Document } from './syntax/document.js';
import { configFor } from './workspace/config.js';
import type { Skipped } from './workspace/documents.js';
import { folderOf, projectRootOf, realPathOf, userConfigFolder } from './workspace/locations.js';
import { projectAround } from './workspace/project.js';
import { scan } from './workspace/scan.js';

export interface PlanOptions extends SelectionOptions {
  /** Files and folders. Default: the working directory. */
  readonly paths?: readonly string[];
  readonly cwd?: string;
  /** The user's own configuration in place of `paths`. */
  readonly user?: boolean;
  /** Also accept the fixes graded `review`. */
  readonly unsafe?: boolean;
  /** Make the removal of every literal `model` from spawn calls safe. */
  readonly stripModels?: boolean;
  /** `false` leaves out the compatibility note. */
  readonly note?: boolean;
  readonly onProgress?: (filesScanned: number) => void;
}

/** One file with findings. */
export interface PlannedFile {
  readonly doc: Document;
  /** In the order of the file, without the compatibility note. */
  readonly hits: readonly RuleHit[];
  /** What `apply` writes. */
  readonly outcome: Outcome;
  /** With every fix, also those that were not accepted. */
  preview(): Promise<Outcome>;
  /** With exactly these of its hits, and with or without the note that they call for. */
  choose(accepted: readonly RuleHit[], note: boolean): Promise<Outcome>;
}

export interface Plan {
  readonly target: string;
  /** The project that a write is recorded under, for `undo`. */
  readonly root: string;
  readonly cwd: string;
  readonly unsafe: boolean;
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly files: readonly PlannedFile[];
  readonly remarks: readonly string[];
}

const union = (patterns: readonly (RegExp | undefined)[]): RegExp =>
  new RegExp(patterns.flatMap((pattern) => pattern?.source ?? []).join('|') || '(?!)');

async function planFile(doc: Document, rules: Rules, unsafe: boolean): Promise<PlannedFile> {
  const all = await inspect(doc, rules.transforms, rules.context);
  const hits = all.filter(rules.isShown);
  const hasFix = (found: RuleHit): boolean => found.fix.grade !== 'manual';
  const accepts = unsafe ? hasFix : (found: RuleHit): boolean => found.fix.grade === 'safe';
  const settled = await settle(doc, all, hits.filter(accepts), accepts, rules);
  const outcome = await close(settled, settled.open, rules);
  return {
    doc,
    hits,
    outcome,
    async preview() {
      if (hits.filter(hasFix).every(accepts)) return outcome;
      return close(await settle(doc, all, hits.filter(hasFix), hasFix, rules), settled.open, rules);
    },
    async choose(accepted, note) {
      const chosen = await settle(doc, all, accepted, () => false, rules);
      return close(chosen, chosen.open, { ...rules, wantsClosing: rules.wantsClosing && note });
    },
  };
}

export const hitsOf = ({ hits, outcome }: Pick<PlannedFile, 'hits' | 'outcome'>): readonly RuleHit[] =>
  outcome.closing ? [...hits, outcome.closing].sort((a, b) => a.start - b.start) : hits;

function remarksOnFiles(files: readonly PlannedFile[], gitIgnored: ReadonlySet<string>): string[] {
  const changed = files.filter((file) => isChanged(file.outcome)).map((file) => file.doc);
  const naming = (docs: Document[], remark: string): string[] =>
    docs.length === 0 ? [] : [`${docs[0]?.path}${docs.length > 1 ? ` and ${docs.length - 1} more` : ''}: ${remark}`];
  const isGenerated = (doc: Document): boolean =>
    /^\W*(?:auto-?generated|generated (?:by|from)|do not edit)/im.test(doc.text.slice(0, 1500));
  return [
    ...naming(
      changed.filter((doc) => gitIgnored.has(doc.file)),
      'ignored by git, so only `cc-migrate undo` can take a change back.',
    ),
    ...naming(changed.filter(isGenerated), 'marked as generated, so make sure that the source changes too.'),
  ];
}

/** Finds what is stale and works out the fixes. Writes nothing. */
export async function plan(options: PlanOptions = {}): Promise<Plan> {
  const cwd = realPathOf(resolve(options.cwd ?? '.'));
  if (options.user && options.paths?.length)
    throw new UsageError('--user takes the place of paths: give one or the other.');
  const paths = options.user ? [userConfigFolder()] : options.paths?.length ? options.paths : ['.'];
  const folder = folderOf(cwd, paths[0] as string);
  const config = configFor(cwd, folder);
  checkRelease(config.to, `${config.path}: "to"`);
  checkIds(config.skip, RULES, `${config.path}: "skip"`);
  const configSkips = config.skip.filter((id) => !options.only?.includes(id));
  const selection = select(RULES, {
    ...options,
    to: options.to ?? config.to,
    skip: [...configSkips, ...(options.skip ?? [])],
  });

  const transforms = TRANSFORMS.filter(selection.applies);
  const wantsNote = options.note !== false && selection.applies(compatNote) && selection.picks(compatNote.id);
  const triggers = {
    own: union([...transforms, compatNote].map((rule) => rule.trigger)),
    other: union(transforms.map((transform) => transform.triggerAnywhere)),
  };
  const found = scan({
    cwd,
    paths,
    excluded: config.excluded,
    triggers,
    followLinks: Boolean(options.user),
    onProgress: options.onProgress,
  });
  const context = {
    project: projectAround(cwd, found.documents),
    target: selection.target,
    stripModels: Boolean(options.stripModels),
  };
  const rules = { transforms, closing: compatNote, wantsClosing: wantsNote, context, isShown: selection.isShown };

  const unsafe = Boolean(options.unsafe);
  const skipped = [...found.skipped];
  const files: PlannedFile[] = [];
  for (const doc of found.documents) {
    try {
      const file = await planFile(doc, rules, unsafe);
      if (hitsOf(file).length === 0) continue;
      files.push(file);
      if (doc.locked) skipped.push({ path: doc.path, reason: `not written: ${doc.locked}`, loaded: false });
    } catch (error) {
      skipped.push({ path: doc.path, reason: causeOf(error), loaded: doc.role === 'live' });
    }
  }
  const remarks = transforms
    .filter(({ id }) => selection.picks(id))
    .flatMap((transform) => transform.remarks?.(context) ?? []);
  return {
    target: selection.target,
    root: options.user ? folder : projectRootOf(folder),
    cwd,
    unsafe,
    scanned: found.scanned,
    skipped,
    findings: files.flatMap((file) => hitsOf(file).map((one) => toFinding(file.doc, one))).sort(worstFirst),
    files,
    remarks: [...remarks, ...remarksOnFiles(files, found.gitIgnored)],
  };
}
