import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { RULES, TRANSFORMS } from '../../transforms/index.js';
import { FORMER_FORMS } from '../catalogue/calls.js';
import type { Rules } from '../engine/inspect.js';
import { checkIds, checkRelease, type Selection, type SelectionOptions, select } from '../engine/selection.js';
import type { Context, Description } from '../engine/transform.js';
import { isSerious } from '../model/finding.js';
import { option, usageError } from '../support/errors.js';
import { searchFor } from '../support/triggers.js';
import { configFor } from '../workspace/config.js';
import type { Skipped } from '../workspace/documents.js';
import { folderOf, projectRootOf, realPathOf, userConfigFolder, workingFolder } from '../workspace/locations.js';
import { projectAround } from '../workspace/project.js';
import { type Scan, scan } from '../workspace/scan.js';

export interface SurveyOptions extends SelectionOptions {
  /** Files and folders. Default: the working directory. */
  readonly paths?: readonly string[];
  readonly cwd?: string;
  /** The user's own configuration in place of `paths`. */
  readonly user?: boolean;
  /** Let only definitions choose models: remove every literal `model` from spawns, and report the rest. */
  readonly stripModels?: boolean;
  /** Leaves out the findings that are harmless today. */
  readonly failing?: boolean;
  /** As `failing`, and works out no fix, so that every finding counts as manual. */
  readonly failuresOnly?: boolean;
  /** Takes the paths for the whole project, and scans nothing around them. */
  readonly isWhole?: boolean;
  readonly onProgress?: (filesScanned: number) => void;
}

/** The files to look at, and the rules to look with. */
export interface Survey extends Rules {
  readonly cwd: string;
  /** Absolute and real. */
  readonly paths: readonly string[];
  /** The folder of the first path. */
  readonly folder: string;
  /** The project that a write is recorded under, for `undo`. */
  readonly root: string;
  readonly selection: Selection;
  /** The rules whose findings the options hide, wholly or in part. */
  readonly leftOut: readonly string[];
  /** The baseline that the configuration names. */
  readonly baseline?: string;
  readonly checkouts: Scan['checkouts'];
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
  readonly bystanders: Scan['bystanders'];
}

/** A live file with one of these may make a script live. */
const POINTERS = ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PROJECT_DIR', 'CLAUDE_SKILL_DIR', '\nhooks:'];

/** Reads the configuration and finds the files. */
export function survey(options: SurveyOptions, machine?: Context['machine']): Survey {
  const cwd = workingFolder(options.cwd);
  if (options.user && options.paths?.length)
    throw usageError`${option('user')} takes the place of paths: give one or the other.`;
  if (options.user && !existsSync(userConfigFolder()))
    throw usageError`You have no configuration of your own, as ${userConfigFolder()} does not exist. To check a project, leave out ${option('user')}.`;
  const paths = options.paths?.length ? options.paths : [options.user ? userConfigFolder() : '.'];
  const folder = folderOf(cwd, paths[0] as string);
  const root = options.user ? folder : projectRootOf(folder);
  const config = configFor(cwd, folder);
  checkRelease(config.to, `${config.path}: "to"`);
  checkIds(config.skip, RULES, `${config.path}: "skip"`);
  const skip = [...config.skip.filter((id) => !options.only?.includes(id)), ...(options.skip ?? [])];
  const selection = select(RULES, { ...options, to: options.to ?? config.to, skip });

  const transforms = TRANSFORMS.filter(selection.applies);
  const anywhere = transforms.flatMap((transform) => transform.triggersAnywhere ?? []);
  const triggersIn = searchFor([...transforms.flatMap((transform) => transform.triggers), ...anywhere, ...POINTERS]);
  const triggers = { own: triggersIn, other: searchFor(anywhere), quoted: searchFor([...anywhere, ...FORMER_FORMS]) };
  const common = { cwd, excluded: config.excluded, triggers, followLinks: Boolean(options.user) };
  const found = scan({ ...common, paths, onProgress: options.onProgress });
  // A folder with its own `.claude` is a project, also inside a larger checkout.
  const isWhole =
    options.isWhole ||
    options.user ||
    paths.some((path) => realPathOf(resolve(cwd, path)) === root || existsSync(resolve(cwd, path, '.claude')));
  const isWanted = (rule: Description): boolean =>
    selection.picks(rule.id) && selection.applies(rule) && selection.isAfterFrom(rule.release);
  return {
    cwd,
    paths: paths.map((path) => realPathOf(resolve(cwd, path))),
    folder,
    root,
    selection,
    transforms,
    triggersIn,
    leftOut: RULES.filter((rule) => !isWanted(rule)).map(({ id }) => id),
    baseline: config.baseline && join(config.path ?? '', '..', config.baseline),
    checkouts: found.checkouts,
    scanned: found.scanned,
    skipped: found.skipped,
    bystanders: found.bystanders,
    context: {
      project: projectAround(cwd, found, isWhole ? undefined : () => scan({ ...common, paths: [root] })),
      target: selection.target,
      stripModels: options.stripModels ?? config.stripModels ?? false,
      failuresOnly: options.failuresOnly,
      machine,
    },
    isShown: (finding) => selection.isShown(finding) && (!options.failing || isSerious(finding)),
  };
}
